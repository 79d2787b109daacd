#include "show/parts.h"

#include <string.h>

const char *certainty_of(const tnt_result *result)
{
    if (!result->proven)
        return tr("the best found, not proven");
    return result->hit ? tr("proven best") : tr("none is closer");
}

void show_reason(const tnt_result *result)
{
    if (result->reason)
        printf(tr("No hit: %s.\n"), translated(result->reason).text);
}

bool is_note(const tnt_message *warning)
{
    return strcmp(warning->code, "passes_through") == 0 ||
           strcmp(warning->code, "sand_passes_through") == 0 ||
           strcmp(warning->code, "charges_held") == 0;
}

void show_notes(const tnt_result *result)
{
    for (size_t i = 0; i < result->warning_count; i++)
        if (is_note(&result->warnings[i]))
            printf(tr("\nNote: %s.\n"), translated(&result->warnings[i]).text);
}

static void add_runner_up(table *t, size_t rank, const tnt_shot *shot, const tnt_spec_info *spec)
{
    const cell_text lead[] = {whole((int64_t)rank), whole(shot->total_charges), whole(shot->ticks),
                              miss_text(shot->miss), decimal(shot->apex, 2)};
    int places = tnt_shot_decimals(shot, spec);
    bool is_first_row = true;
    for (size_t k = 0; k < shot->charge_count; k++) {
        const tnt_charge *charge = shot->charges[k];
        if (charge->count == 0 && (shot->total_charges > 0 || k > 0))
            continue;
        for (size_t i = 0; i < sizeof lead / sizeof *lead; i++)
            table_cell(t, is_first_row ? lead[i].text : "");
        cell_text count = whole(charge->count);
        if (spec->is_staged && charge->count > 0)
            count = formatted(tr("%s in tick %s"), count.text, whole(charge->tick).text);
        TABLE_ROW(t, charge->name, count.text,
                  charge->count > 0 ? coordinates(charge->position, places).text : "",
                  is_first_row && shot->has_sensitivity ? decimal(shot->sensitivity, 4).text : "");
        is_first_row = false;
    }
}

static void show_runners_up(const tnt_result *result, const tnt_spec_info *spec)
{
    if (result->solution_count < 2)
        return;
    fputs(tr("\nNext best:\n"), stdout);
    for (table t = table_start("rrrrrlrlr"); table_pass(&t);) {
        TABLE_ROW(&t, "#", tr("charges"), "T", tr("miss"), tr("apex"), tr("stack"), tr("count"),
                  tr("feet in the world"),
                  result->solutions[0]->has_sensitivity ? tr("sensitivity") : "");
        for (size_t i = 1; i < result->solution_count; i++)
            add_runner_up(&t, i + 1, result->solutions[i], spec);
    }
}

static void show_verdict(const tnt_result *result)
{
    show_reason(result);
    if (result->solution_count == 0)
        return;
    const tnt_shot *best = result->solutions[0];
    int64_t count = best->total_charges;
    printf(result->hit ? tr_count("Hit with %s charge at T = %s (%s).\n\n",
                                  "Hit with %s charges at T = %s (%s).\n\n", count)
                       : tr_count("The closest design has %s charge at T = %s (%s).\n\n",
                                  "The closest design has %s charges at T = %s (%s).\n\n", count),
           whole(count).text, whole(best->ticks).text, certainty_of(result));
}

void show_designs(const tnt_result *result, const tnt_spec *spec)
{
    show_verdict(result);
    if (result->solution_count == 0)
        return;
    const tnt_shot *best = result->solutions[0];
    show_shot(best, tnt_spec_get_info(spec));
    show_notes(result);
    if (best->mount) {
        show_mount(best);
        show_other_mounts(result);
    } else {
        show_runners_up(result, tnt_spec_get_info(spec));
    }
}

void show_longest(const tnt_result *result, const tnt_spec *spec)
{
    if (result->solution_count == 0) {
        show_reason(result);
        return;
    }
    const tnt_shot *best = result->solutions[0];
    if (result->hit)
        printf(tr_count("The longest shot carries %s blocks, with %s charge at T = %s (%s).\n\n",
                        "The longest shot carries %s blocks, with %s charges at T = %s (%s).\n\n",
                        best->total_charges),
               decimal(best->range, 2).text, whole(best->total_charges).text,
               whole(best->ticks).text,
               result->proven ? tr("proven longest") : tr("the best found, not proven"));
    else
        show_verdict(result);
    show_shot(best, tnt_spec_get_info(spec));
    show_notes(result);
}
