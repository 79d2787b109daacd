#include "show/parts.h"

#include <math.h>
#include <string.h>

static void show_states(const tnt_state *states, size_t count)
{
    for (table t = table_start("r"); table_pass(&t);) {
        TABLE_ROW(&t, tr("tick"), "x", "y", "z", "vx", "vy", "vz");
        for (size_t i = 0; i < count; i++) {
            table_cell(&t, whole(states[i].tick).text);
            for (int column = 0; column < 6; column++)
                table_cell(
                    &t, padded_decimal(
                            (column < 3 ? states[i].position : states[i].velocity)[column % 3], 4)
                            .text);
            table_end_row(&t);
        }
    }
}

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
    for (table t = table_start("llr"); table_pass(&t);) {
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
        cell_text chance = formatted("%s%%", decimal(100 * spread->hit_chance, 1).text);
        if (!isnan(spread->hit_chance_error))
            chance =
                formatted("%s ± %s", chance.text, decimal(100 * spread->hit_chance_error, 1).text);
        if (!isnan(spread->hit_chance))
            TABLE_ROW(&t, tr("chance of a hit"), chance.text);
    }
}

size_t show_flight(const tnt_flight *flight, const tnt_spec *design)
{
    size_t shown = 0;
    if (flight->machine) {
        show_machine(flight);
        if (flight->spread && flight->spread->sample_count > 0)
            show_spread(flight->spread);
        return shown;
    }
    show_states(flight->states, flight->state_count);
    putchar('\n');
    if (!flight->is_replay) {
        show_shot(flight->shot, tnt_spec_get_info(design));
        print_labelled(tr("velocity"), tr("%s at the end"),
                       coordinates(flight->shot->velocity, 4).text);
        return shown;
    }
    if (flight->shot)
        shown = show_beside_formulas(flight);
    else
        show_scene_ending(flight);
    if (flight->spread)
        show_spread(flight->spread);
    fputs(tr("\nBlocks do not break in a replay.\n"), stdout);
    return shown;
}
