#include "show/parts.h"

#include <inttypes.h>
#include <math.h>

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

cell_text settings_text(const uint8_t *settings, size_t count)
{
    cell_text list = count > 0 ? whole(settings[0]) : formatted("%s", tr("none"));
    for (size_t i = 1; i < count; i++)
        list = formatted("%s,%d", list.text, settings[i]);
    return list;
}

static cell_text repeaters_text(const tnt_shot *shot)
{
    cell_text list = settings_text(shot->repeaters, shot->repeater_count);
    if (shot->repeater_count == 0)
        return list;
    return formatted(tr("%s in a row, set to %s"), whole((int64_t)shot->repeater_count).text,
                     list.text);
}

static void show_stage(const char *label, const tnt_charge *charge)
{
    int64_t delay = charge->tick - 1;
    cell_text name = printable(charge->name);
    if (delay == 0)
        print_labelled(label, tr("tick 1: light %s first"), name.text);
    else
        print_labelled(label,
                       tr_count("tick %s: light %s %s game tick after the first",
                                "tick %s: light %s %s game ticks after the first", delay),
                       whole(charge->tick).text, name.text, whole(delay).text);
}

/* In the order of lighting. */
static void show_stages(const tnt_shot *shot)
{
    const char *label = tr("stages");
    bool has_odd_delay = false;
    for (int64_t tick = 1; tick <= shot->ticks; tick++) {
        for (size_t k = 0; k < shot->charge_count; k++) {
            if (shot->charges[k]->count == 0 || shot->charges[k]->tick != tick)
                continue;
            show_stage(label, shot->charges[k]);
            label = "";
            has_odd_delay |= tick % 2 == 0;
        }
    }
    if (has_odd_delay)
        print_labelled("", "%s", tr("an odd delay cannot be had from repeaters alone"));
}

static void show_timing(const tnt_shot *shot, const tnt_spec_info *spec)
{
    int64_t ticks = shot->ticks;
    if (spec->is_staged)
        show_stages(shot);
    if (shot->timing == TNT_TIMING_UNLIT)
        print_labelled(tr("flight"), tr_count("T = %s game tick", "T = %s game ticks", ticks),
                       whole(ticks).text);
    else if (spec->is_staged)
        print_labelled(tr("timing"),
                       tr_count("T = %s: light the projectile %s game tick after the first stage",
                                "T = %s: light the projectile %s game ticks after the first stage",
                                ticks - 1),
                       whole(ticks).text, whole(ticks - 1).text);
    else
        print_labelled(tr("timing"),
                       tr_count("T = %s: light the projectile %s game tick after the charges",
                                "T = %s: light the projectile %s game ticks after the charges",
                                ticks - 1),
                       whole(ticks).text, whole(ticks - 1).text);
    if (shot->timing == TNT_TIMING_REPEATERS) {
        print_labelled(tr("repeaters"), "%s", repeaters_text(shot).text);
    } else if (shot->timing == TNT_TIMING_TOO_SHORT) {
        print_labelled(tr("repeaters"), "%s", tr("an even T cannot be had from repeaters alone"));
    } else if (shot->timing == TNT_TIMING_PISTONS) {
        print_labelled(tr("repeaters"), "%s", tr("an even T cannot be had from repeaters alone;"));
        print_labelled("", tr("use %s, then two pistons in a row (5 game ticks)"),
                       repeaters_text(shot).text);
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
    for (table t = table_start("llr"); table_pass(&t);) {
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
    if (shot->mount && shot->mount->site_was_chosen)
        print_labelled(tr("site"), "%s", cell_coordinates(shot->mount->site).text);
    print_labelled(tr("projectile"), tr("feet at %s"),
                   coordinates(shot->start, shot->mount ? 5 : ALL_PLACES).text);
    show_timing(shot, spec);
    print_labelled(tr("landing"), "%s", coordinates(shot->landing, 3).text);
    if (!isnan(shot->miss))
        print_labelled(tr("miss"), tr("%s blocks"), miss_text(shot->miss).text);
    if (!isnan(shot->miss_95))
        print_labelled("", tr("at most %s blocks, 19 times in 20"), miss_text(shot->miss_95).text);
    if (!isnan(shot->hit_chance))
        print_labelled(tr("chance"), tr("%s%% of shots hit, with loose TNT"),
                       decimal(100 * shot->hit_chance, 0).text);
    print_labelled(tr("apex"), "y = %s", decimal(shot->apex, 2).text);
    if (shot->has_sensitivity) {
        print_labelled(tr("sensitivity"), tr("%s blocks for 0.01 in each offset"),
                       decimal(shot->sensitivity, 4).text);
        show_sensitivity(shot);
    }
}
