#include "page.h"

#include <stdio.h>
#include <string.h>

static const struct {
    unsigned picture;
    const char *part;
} PICTURES[] = {{TNT_PICTURE_SIDE, "side"},
                {TNT_PICTURE_ABOVE, "above"},
                {TNT_PICTURE_MOUNT, "mount"},
                {TNT_PICTURE_SPREAD, "spread"}};

enum { PICTURE_COUNT = sizeof PICTURES / sizeof *PICTURES };

/* The flight's, if there is one. But a mount's shot is replayed already, and knows how it is
 * loaded. */
static bool draw(const tnt_shot *shot, const tnt_spec *design, const tnt_flight *flight, int width)
{
    for (size_t i = 0; i < PICTURE_COUNT; i++) {
        bool is_spread = PICTURES[i].picture == TNT_PICTURE_SPREAD;
        tnt_plot_options options = plot_options(width, PICTURES[i].picture);
        tnt_message error;
        char *svg = NULL;
        tnt_status status = flight && (is_spread || !shot->mount)
                                ? tnt_plot_flight(design, flight, &options, &svg, &error)
                                : tnt_plot_shot(problem.spec, shot, &options, &svg, &error);
        send_text(PICTURES[i].part, svg);
        if (!succeeded(status, &error))
            return false;
    }
    return true;
}

static bool replay_and_draw(const tnt_shot *shot, int width, int spread_shots)
{
    tnt_message error;
    tnt_spec *design = NULL;
    tnt_flight *flight = NULL;
    tnt_status status = tnt_spec_of_shot(problem.spec, shot, &design, &error);
    if (status == TNT_OK)
        status = spread_shots ? tnt_replay_spread(design, spread_shots, 1, &flight, &error)
                              : tnt_replay(design, &flight, &error);
    if (status == TNT_OK) {
        send_text("replay", tnt_flight_json(flight));
        /* A mount is made to differ from open air. */
        size_t expected = shot->mount ? flight->cause_count : 0;
        send_messages("replay-note", flight->warnings + expected, flight->warning_count - expected);
    } else {
        send_messages("replay-note", &error, 1);
    }
    bool drawn = draw(shot, design, flight, width);
    tnt_flight_free(flight);
    tnt_spec_free(design);
    return drawn;
}

/* What the library knows of the shot that its JSON leaves out. */
static void send_outline(const tnt_shot *shot, const tnt_spec_info *info)
{
    static const char *const TIMINGS[] = {[TNT_TIMING_UNLIT] = "unlit",
                                          [TNT_TIMING_REPEATERS] = "repeaters",
                                          [TNT_TIMING_PISTONS] = "pistons",
                                          [TNT_TIMING_TOO_SHORT] = "too_short",
                                          [TNT_TIMING_TOO_LONG] = "too_long"};
    char text[128];
    int length = snprintf(
        text, sizeof text,
        "{\"decimals\": %d, \"timing\": \"%s\", \"rays\": %d, \"pistonPulse\": %d}",
        tnt_shot_decimals(shot, info), TIMINGS[shot->timing], TNT_EXPOSURE_RAYS, TNT_PISTON_PULSE);
    host_send("outline", text, (size_t)length);
    host_send("repeaters", (const char *)shot->repeaters, shot->repeater_count);
}

static void send_block_name(const char *state)
{
    if (!state)
        return;
    char name[TNT_BLOCK_NAME_SIZE];
    tnt_block_name(state, name);
    host_send(state, name, strlen(name));
}

/* Each is a part named after its state. `shot` may be NULL. */
static void send_block_names(const tnt_shot *shot)
{
    for (size_t i = 0; shot && i < shot->change_count; i++) {
        send_block_name(shot->changes[i]->from_block);
        send_block_name(shot->changes[i]->to_block);
    }
}

bool page_present(size_t rank, int width, bool wants_replay, int spread_shots)
{
    const tnt_result *result = problem.result;
    const tnt_spec_info *info = tnt_spec_get_info(problem.spec);
    send_text("result", tnt_result_json(result));
    send_messages("reason", result->reason, result->reason != NULL);
    send_messages("warning", info->warnings, info->warning_count);
    send_messages("warning", result->warnings, result->warning_count);
    if (result->solution_count == 0)
        return true;
    const tnt_shot *shot = result->solutions[rank < result->solution_count ? rank : 0];
    send_outline(shot, info);
    for (size_t i = 0; i < result->solution_count; i++)
        send_block_names(result->solutions[i]);
    send_block_names(result->single_change);
    send_design(problem.spec, shot);
    bool replays = wants_replay || spread_shots || shot->mount || info->has_blocks;
    return replays ? replay_and_draw(shot, width, spread_shots) : draw(shot, NULL, NULL, width);
}

/* A cannon whose offsets are free has no map, which is no fault. */
bool page_draw_reach(int width)
{
    tnt_plot_options options = plot_options(width, 0);
    tnt_message error;
    char *svg = NULL;
    tnt_status status = tnt_plot_reach(problem.spec, &options, &svg, &error);
    send_text("reach", svg);
    return status == TNT_ERR_INPUT || succeeded(status, &error);
}
