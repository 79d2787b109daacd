#include "commands.h"
#include "complain.h"
#include "input.h"
#include "output.h"
#include "show.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>

static cell_text ending_text(const tnt_flight *flight)
{
    static const char *const ENDINGS[] = {[TNT_STILL_GOING] = "is still going after",
                                          [TNT_EXPLODED] = "explodes on",
                                          [TNT_LANDED] = "lands on",
                                          [TNT_HIT] = "strikes on",
                                          [TNT_EXPIRED] = "drops as an item on"};
    cell_text text;
    snprintf(text.text, sizeof text.text, "%s tick %" PRId64, ENDINGS[flight->ending],
             flight->last_tick);
    return text;
}

static void add_landing(table *t, const char *title, const tnt_shot *shot)
{
    TABLE_ROW(t, title, coordinates(shot->landing, 3).text, decimal(shot->apex, 2).text,
              isnan(shot->miss) ? "" : miss_text(shot->miss).text);
}

static void show_beside_formulas(const tnt_flight *flight)
{
    double apart = 0;
    for (int axis = 0; axis < 3; axis++)
        apart = hypot(apart, flight->shot->landing[axis] - flight->formulas->landing[axis]);
    printf("With %" PRId64 " charge%s, the projectile %s.\n\n", flight->shot->total_charges,
           plural(flight->shot->total_charges), ending_text(flight).text);
    for (table t = table_start("llrr"); table_pass(&t);) {
        TABLE_ROW(&t, "", "landing", "apex", isnan(flight->shot->miss) ? "" : "miss");
        add_landing(&t, "in the game", flight->shot);
        add_landing(&t, "formulas, in open air", flight->formulas);
    }
    if (apart < 0.0005 && flight->cause_count == 0)
        printf("\nThe two agree.\n");
    else
        printf("\nThey are %s blocks apart%s\n", miss_text(apart).text,
               flight->cause_count ? ":" : ".");
    for (size_t i = 0; i < flight->cause_count; i++)
        printf("  - %s\n", flight->warnings[i].text);
}

static void show_spread(const tnt_spread *spread)
{
    printf("\nOver %" PRId64 " shot%s with random kicks:\n", spread->shots, plural(spread->shots));
    printf("  mean landing     %s\n", coordinates(spread->mean, 3).text);
    printf("  95%% land within  %s blocks of that\n", miss_text(spread->radius_95).text);
    if (!isnan(spread->hit_chance))
        printf("  chance of a hit  %s%%\n", decimal(100 * spread->hit_chance, 1).text);
}

static int present(const arguments *args, tnt_flight *flight)
{
    int code = EXIT_DONE;
    size_t shown = 0;
    if (args->values[FLAG_JSON]) {
        code = print_text(tnt_flight_json(flight));
    } else {
        show_states(flight->states, flight->state_count);
        putchar('\n');
        if (flight->shot)
            show_beside_formulas(flight);
        else
            printf("It %s, with its feet at %s.\n", ending_text(flight).text,
                   coordinates(flight->last_position, ALL_PLACES).text);
        if (flight->spread)
            show_spread(flight->spread);
        printf("\nBlocks do not break in a replay.\n");
        shown = flight->cause_count;
    }
    warn_of(flight->warnings + shown, flight->warning_count - shown);
    tnt_flight_free(flight);
    return code;
}

static int replay_scene(const arguments *args, const tnt_scene *scene)
{
    for (flag f = 0; f < FLAG_COUNT; f++)
        if (args->values[f] && f != FLAG_JSON)
            return complain_usage("--%s is for a design, and %s is a scene", FLAGS[f].name,
                                  args->files[0]);
    tnt_message error;
    tnt_flight *flight = NULL;
    CHECK(complain(tnt_scene_replay(scene, &flight, &error), &error, args->files[0]));
    return present(args, flight);
}

static int replay_design(const arguments *args, tnt_spec *spec)
{
    uint64_t shots = 0;
    uint64_t seed = 1;
    CHECK(apply_spec_flags(args, spec));
    CHECK(whole_flag(args, FLAG_SHOTS, 1, TNT_MAX_SHOTS, &shots));
    CHECK(whole_flag(args, FLAG_SEED, 0, UINT64_C(1) << 53, &seed));
    if (!shots && (args->values[FLAG_SEED] || args->values[FLAG_LOOSE]))
        return complain_usage("--seed and --loose are for random kicks; give --shots too");
    tnt_message error;
    tnt_flight *flight = NULL;
    tnt_status status = shots ? tnt_replay_spread(spec, (int64_t)shots, seed, &flight, &error)
                              : tnt_replay(spec, &flight, &error);
    CHECK(complain(status, &error, args->files[0]));
    return present(args, flight);
}

static int replay(const arguments *args, const char *text, size_t length)
{
    tnt_message error;
    tnt_scene *scene = NULL;
    tnt_spec *spec = NULL;
    CHECK(complain(tnt_scene_parse(text, length, &scene, &error), &error, args->files[0]));
    if (!scene)
        CHECK(complain(tnt_spec_parse(text, length, &spec, &error), &error, args->files[0]));
    int code = scene ? replay_scene(args, scene) : replay_design(args, spec);
    tnt_scene_free(scene);
    tnt_spec_free(spec);
    return code;
}

static int run(const arguments *args)
{
    return with_file(args, replay);
}

const command REPLAY_COMMAND = {
    .name = "replay",
    .files = "FILE",
    .least_files = 1,
    .most_files = 1,
    .flags = DESIGN_FLAGS | FLAG_BIT(FLAG_LOOSE) | FLAG_BIT(FLAG_SHOTS) | FLAG_BIT(FLAG_SEED) |
             FLAG_BIT(FLAG_JSON),
    .summary = "fire a design, or play a scene, exactly as the game does",
    .examples = "  tntsolve replay configs/mount.json\n"
                "  tntsolve replay configs/mount.json --shots 1000 --seed 7 --loose z\n",
    .run = run,
};
