#include "page.h"

static const struct {
    unsigned picture;
    const char *part;
} PICTURES[] = {{TNT_PICTURE_SIDE, "side"},
                {TNT_PICTURE_ABOVE, "above"},
                {TNT_PICTURE_MOUNT, "mount"},
                {TNT_PICTURE_SPREAD, "spread"}};

enum { PICTURE_COUNT = sizeof PICTURES / sizeof *PICTURES, MACHINE_SHOTS = 100 };

/* The flight's, if there is one. But a mount's shot is replayed already, and knows how it is
 * loaded. One of `shot` and `flight` may be NULL. */
static bool draw(const tnt_shot *shot, const tnt_spec *design, const tnt_flight *flight, int width)
{
    for (size_t i = 0; i < PICTURE_COUNT; i++) {
        bool is_spread = PICTURES[i].picture == TNT_PICTURE_SPREAD;
        tnt_plot_options options = plot_options(width, PICTURES[i].picture);
        tnt_message error;
        char *svg = NULL;
        tnt_status status = flight && (is_spread || !shot || !shot->mount)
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
    if (design)
        send_scene("scene", design);
    tnt_flight_free(flight);
    tnt_spec_free(design);
    return drawn;
}

/* A machine that cannot be fired is the search's to explain, unless there is to be no search. */
bool page_fire_as_built(int width)
{
    const tnt_spec_info *info = tnt_spec_get_info(problem.spec);
    tnt_message error;
    tnt_flight *flight = NULL;
    tnt_status status =
        tnt_replay_spread(problem.spec, info->is_wired ? 0 : MACHINE_SHOTS, 1, &flight, &error);
    if (status != TNT_OK)
        return info->has_target || succeeded(status, &error);
    send_text("as-built", tnt_flight_json(flight));
    send_messages("fault", flight->warnings, flight->warning_count);
    bool drawn = true;
    if (!info->has_target || problem.result->solution_count == 0) {
        send_messages("assumed", info->warnings, info->has_target ? 0 : info->warning_count);
        send_scene("scene", problem.spec);
        drawn = !flight->machine->has_projectile || draw(NULL, problem.spec, flight, width);
    }
    tnt_flight_free(flight);
    return drawn;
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
    send_design(problem.spec, shot);
    if (info->is_machine && shot->radius_95 > 0)
        spread_shots = MACHINE_SHOTS;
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
