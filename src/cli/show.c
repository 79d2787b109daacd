#include "show.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

enum { LONGEST_FUSE = 80, TICKS_PER_SETTING = 2, LONGEST_SETTING = 4 };

const char *certainty_of(const tnt_result *result)
{
    if (!result->proven)
        return tr("the best found, not proven");
    return result->hit ? tr("proven best") : tr("none is closer");
}

cell_text miss_text(double miss)
{
    int places = 2;
    while (places < 7 && miss * pow(10, places) < 100)
        places++;
    return decimal(miss, places);
}

static void show_stacks(const tnt_shot *shot, const tnt_spec_info *spec)
{
    int places = tnt_shot_decimals(shot, spec);
    for (table t = table_start("lrlll"); table_pass(&t);) {
        TABLE_ROW(&t, tr("stack"), tr("count"), tr("feet in the world"),
                  tr("feet from the projectile's"), tr("offset"));
        for (size_t k = 0; k < shot->charge_count; k++) {
            const tnt_charge *charge = shot->charges[k];
            double relative[3];
            for (int axis = 0; axis < 3; axis++)
                relative[axis] = charge->position[axis] - shot->start[axis];
            if (charge->count == 0)
                TABLE_ROW(&t, charge->name, "0");
            else
                TABLE_ROW(&t, charge->name, whole(charge->count).text,
                          coordinates(charge->position, places).text,
                          coordinates(relative, places).text,
                          coordinates(charge->offset, places).text);
        }
    }
}

static void show_switches(const tnt_charge *charge)
{
    char list[2048] = "";
    size_t used = 0;
    for (size_t i = 0; i < charge->switch_count && used < sizeof list; i++)
        if (charge->switches[i])
            used += (size_t)snprintf(list + used, sizeof list - used, "%s#%zu (%" PRId32 ")",
                                     used > 0 ? ", " : "", i + 1, charge->switch_weights[i]);
    print_labelled(tr("switches"), tr("%s: turn on %s"), printable(charge->name).text, list);
}

static cell_text repeaters_text(int64_t delay)
{
    int64_t settings = delay / TICKS_PER_SETTING;
    if (settings == 0)
        return formatted("%s", tr("none"));
    int64_t count = (settings + LONGEST_SETTING - 1) / LONGEST_SETTING;
    cell_text list = {""};
    for (; settings > LONGEST_SETTING; settings -= LONGEST_SETTING)
        list = formatted("%s%d,", list.text, LONGEST_SETTING);
    list = formatted("%s%d", list.text, (int)settings);
    return formatted(tr("%s in a row, set to %s"), whole(count).text, list.text);
}

static void show_timing(int64_t ticks, const tnt_spec_info *spec)
{
    /* Two pistons in a row, between a repeater and a dispenser, take an odd number of ticks. */
    const int64_t two_pistons = 5;
    int64_t delay = ticks - 1;
    if (spec->projectile != TNT_PRIMED_TNT) {
        print_labelled(tr("flight"), tr_count("T = %s game tick", "T = %s game ticks", ticks),
                       whole(ticks).text);
        return;
    }
    print_labelled(tr("timing"),
                   tr_count("T = %s: light the projectile %s game tick after the charges",
                            "T = %s: light the projectile %s game ticks after the charges", delay),
                   whole(ticks).text, whole(delay).text);
    if (ticks > LONGEST_FUSE)
        return;
    if (delay % 2 == 0) {
        print_labelled(tr("repeaters"), "%s", repeaters_text(delay).text);
    } else if (delay <= two_pistons) {
        print_labelled(tr("repeaters"), "%s", tr("an even T cannot be had from repeaters alone"));
    } else {
        print_labelled(tr("repeaters"), "%s", tr("an even T cannot be had from repeaters alone;"));
        print_labelled("", tr("use %s, then two pistons in a row (5 game ticks)"),
                       repeaters_text(delay - two_pistons).text);
    }
}

static void add_effect(table *t, const char *stack, const char *change, const double move[3])
{
    double length = sqrt(move[0] * move[0] + move[1] * move[1] + move[2] * move[2]);
    TABLE_ROW(t, stack, change, padded_decimal(length, 3).text, padded_decimal(move[0], 3).text,
              padded_decimal(move[1], 3).text, padded_decimal(move[2], 3).text);
}

static void show_sensitivity(const tnt_shot *shot)
{
    static const char *const NUDGES[] = {N_("offset x + 0.01"), N_("offset y + 0.01"),
                                         N_("offset z + 0.01")};
    fputs(tr("\nHow far the landing moves:\n"), stdout);
    for (table t = table_start("llrrrr"); table_pass(&t);) {
        TABLE_ROW(&t, "", "", tr("blocks"), "x", "y", "z");
        add_effect(&t, "T", tr("one tick more"), shot->per_tick);
        for (size_t k = 0; k < shot->charge_count; k++) {
            const tnt_charge *charge = shot->charges[k];
            add_effect(&t, charge->name, tr("one charge more"), charge->per_charge);
            for (int axis = 0; axis < 3 && charge->count > 0; axis++)
                add_effect(&t, "", tr(NUDGES[axis]), charge->per_offset[axis]);
        }
    }
}

void show_shot(const tnt_shot *shot, const tnt_spec_info *spec)
{
    show_stacks(shot, spec);
    putchar('\n');
    if (shot->heading_switches)
        print_labelled(tr("heading"), tr("set its switches to %s"),
                       printable(shot->heading_switches).text);
    for (size_t k = 0; k < shot->charge_count; k++)
        if (shot->charges[k]->switch_count > 0 && shot->charges[k]->count > 0)
            show_switches(shot->charges[k]);
    print_labelled(tr("projectile"), tr("feet at %s"),
                   coordinates(shot->start, shot->mount ? 5 : ALL_PLACES).text);
    show_timing(shot->ticks, spec);
    print_labelled(tr("landing"), "%s", coordinates(shot->landing, 3).text);
    if (!isnan(shot->miss))
        print_labelled(tr("miss"), tr("%s blocks"), miss_text(shot->miss).text);
    if (!isnan(shot->miss_95))
        print_labelled("", tr("at most %s blocks, 19 times in 20"), miss_text(shot->miss_95).text);
    if (!isnan(shot->hit_chance))
        print_labelled(tr("chance"), tr("%s%% of shots hit, with loose TNT"),
                       decimal(100 * shot->hit_chance, 0).text);
    print_labelled(tr("apex"), "y = %s", decimal(shot->apex, 2).text);
    if (shot->has_sensitivity)
        show_sensitivity(shot);
}

bool is_note(const tnt_message *warning)
{
    return strcmp(warning->code, "passes_through") == 0 ||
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
        TABLE_ROW(t, charge->name, whole(charge->count).text,
                  charge->count > 0 ? coordinates(charge->position, places).text : "");
        is_first_row = false;
    }
}

void show_runners_up(const tnt_result *result, const tnt_spec_info *spec)
{
    if (result->solution_count < 2)
        return;
    fputs(tr("\nNext best:\n"), stdout);
    for (table t = table_start("rrrrrlrl"); table_pass(&t);) {
        TABLE_ROW(&t, "#", tr("charges"), "T", tr("miss"), tr("apex"), tr("stack"), tr("count"),
                  tr("feet in the world"));
        for (size_t i = 1; i < result->solution_count; i++)
            add_runner_up(&t, i + 1, result->solutions[i], spec);
    }
}

void show_states(const tnt_state *states, size_t count)
{
    for (table t = table_start("rrrrrrr"); table_pass(&t);) {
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
