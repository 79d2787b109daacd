#include "commands.h"
#include "complain.h"
#include "input.h"
#include "output.h"
#include "plot.h"
#include "show.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static void show_scene_ending(const tnt_flight *flight)
{
    static const char *const ENDINGS[] = {
        [TNT_STILL_GOING] = N_("It is still going after tick %s, with its feet at %s.\n"),
        [TNT_EXPLODED] = N_("It explodes on tick %s, with its feet at %s.\n"),
        [TNT_LANDED] = N_("It lands on tick %s, with its feet at %s.\n"),
        [TNT_HIT] = N_("It strikes on tick %s, with its feet at %s.\n"),
        [TNT_EXPIRED] = N_("It drops as an item on tick %s, with its feet at %s.\n")};
    printf(tr(ENDINGS[flight->ending]), whole(flight->last_tick).text,
           coordinates(flight->last_position, ALL_PLACES).text);
}

static const char *shot_ending(const tnt_flight *flight)
{
    int64_t count = flight->shot->total_charges;
    switch (flight->ending) {
    case TNT_EXPLODED:
        return tr_count("With %s charge, the projectile explodes on tick %s.\n\n",
                        "With %s charges, the projectile explodes on tick %s.\n\n", count);
    case TNT_LANDED:
        return tr_count("With %s charge, the projectile lands on tick %s.\n\n",
                        "With %s charges, the projectile lands on tick %s.\n\n", count);
    case TNT_HIT:
        return tr_count("With %s charge, the projectile strikes on tick %s.\n\n",
                        "With %s charges, the projectile strikes on tick %s.\n\n", count);
    case TNT_EXPIRED:
        return tr_count("With %s charge, the projectile drops as an item on tick %s.\n\n",
                        "With %s charges, the projectile drops as an item on tick %s.\n\n", count);
    default:
        return tr_count("With %s charge, the projectile is still going after tick %s.\n\n",
                        "With %s charges, the projectile is still going after tick %s.\n\n", count);
    }
}

static void add_landing(table *t, const char *title, const tnt_shot *shot)
{
    TABLE_ROW(t, title, coordinates(shot->landing, 3).text, decimal(shot->apex, 2).text,
              isnan(shot->miss) ? "" : miss_text(shot->miss).text);
}

/* Returns how many of the warnings it has shown. */
static size_t show_beside_formulas(const tnt_flight *flight)
{
    double apart = 0;
    for (int axis = 0; axis < 3; axis++)
        apart = hypot(apart, flight->shot->landing[axis] - flight->formulas->landing[axis]);
    if (!isnan(flight->shot->miss))
        puts(flight->shot->is_hit ? tr("Hit.") : tr("No hit."));
    printf(shot_ending(flight), whole(flight->shot->total_charges).text,
           whole(flight->last_tick).text);
    for (table t = table_start("llrr"); table_pass(&t);) {
        TABLE_ROW(&t, "", tr("landing"), tr("apex"), isnan(flight->shot->miss) ? "" : tr("miss"));
        add_landing(&t, tr("in the game"), flight->shot);
        add_landing(&t, tr("by the formulas"), flight->formulas);
    }
    if (apart < 0.0005 && flight->cause_count == 0)
        fputs(tr("\nThe two agree.\n"), stdout);
    else
        printf(flight->cause_count ? tr("\nThey are %s blocks apart:\n")
                                   : tr("\nThey are %s blocks apart.\n"),
               miss_text(apart).text);
    size_t shown = 0;
    for (; shown < flight->warning_count; shown++) {
        const tnt_message *warning = &flight->warnings[shown];
        if (shown >= flight->cause_count && strcmp(warning->code, "exposure_differs") != 0)
            break;
        if (shown == flight->cause_count)
            fputs(tr("Both count what the blocks shield:\n"), stdout);
        printf("  - %s\n", translated(warning).text);
    }
    return shown;
}

static void show_spread(const tnt_spread *spread)
{
    printf(tr_count("\nOver %s shot with random kicks:\n", "\nOver %s shots with random kicks:\n",
                    spread->shots),
           whole(spread->shots).text);
    for (table t = table_start("ll"); table_pass(&t);) {
        TABLE_ROW(&t, tr("mean landing"), coordinates(spread->mean, 3).text);
        /* xgettext:no-c-format */
        const char *most = tr("95% land within");
        TABLE_ROW(&t, most,
                  formatted(tr("%s blocks of that"), miss_text(spread->radius_95).text).text);
        if (!isnan(spread->hit_chance))
            TABLE_ROW(&t, tr("chance of a hit"),
                      formatted("%s%%", decimal(100 * spread->hit_chance, 1).text).text);
    }
}

static int present(const arguments *args, const tnt_spec *design, tnt_flight *flight)
{
    int code = EXIT_DONE;
    size_t shown = 0;
    if (args->values[FLAG_JSON]) {
        code = print_text(tnt_flight_json(flight));
    } else {
        show_states(flight->states, flight->state_count);
        putchar('\n');
        if (flight->shot)
            shown = show_beside_formulas(flight);
        else
            show_scene_ending(flight);
        if (flight->spread)
            show_spread(flight->spread);
        fputs(tr("\nBlocks do not break in a replay.\n"), stdout);
    }
    warn_of(flight->warnings + shown, flight->warning_count - shown);
    code = code == EXIT_DONE ? plot_flight(args, design, flight) : code;
    tnt_flight_free(flight);
    return code;
}

static int replay_scene(const arguments *args, const tnt_scene *scene)
{
    for (flag f = 0; f < FLAG_COUNT; f++)
        if (args->values[f] && f != FLAG_JSON && f != FLAG_PLOT && f != FLAG_ENCODING)
            return complain_usage("--%s is for a design, and %s is a scene", FLAGS[f].name,
                                  args->files[0]);
    tnt_message error;
    tnt_flight *flight = NULL;
    CHECK(complain(tnt_scene_replay(scene, &flight, &error), &error, args->files[0]));
    return present(args, NULL, flight);
}

static int replay_design(const arguments *args, tnt_spec *spec)
{
    uint64_t shots = 0;
    uint64_t seed = 1;
    CHECK(apply_spec_flags(args, spec));
    CHECK(whole_flag(args, FLAG_SHOTS, 1, TNT_MAX_SPREAD_SHOTS, &shots));
    CHECK(whole_flag(args, FLAG_SEED, 0, UINT64_C(1) << 53, &seed));
    if (!shots && (args->values[FLAG_SEED] || args->values[FLAG_LOOSE]))
        return complain_usage("--seed and --loose are for random kicks; give --shots too");
    tnt_message error;
    tnt_flight *flight = NULL;
    tnt_status status = shots ? tnt_replay_spread(spec, (int64_t)shots, seed, &flight, &error)
                              : tnt_replay(spec, &flight, &error);
    CHECK(complain(status, &error, args->files[0]));
    return present(args, spec, flight);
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
    CHECK(check_one_flight_time(args));
    return with_file(args, replay);
}

const command REPLAY_COMMAND = {
    .name = "replay",
    .files = "FILE",
    .least_files = 1,
    .most_files = 1,
    .flags = DESIGN_FLAGS | FLAG_BIT(FLAG_LOOSE) | FLAG_BIT(FLAG_SHOTS) | FLAG_BIT(FLAG_SEED) |
             FLAG_BIT(FLAG_PLOT) | FLAG_BIT(FLAG_JSON),
    .summary = N_("fire a design, or play a scene, exactly as the game does"),
    .examples = "  tntsolve replay configs/mount.json --target 90,64,0.5\n"
                "  tntsolve replay configs/mount.json --target 90,64,0.5 --shots 1000 --loose z\n",
    .run = run,
};
