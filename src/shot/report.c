#include "shot/report.h"

#include "shot/changes.h"
#include "shot/uncertainty.h"

#include <stdlib.h>
#include <string.h>

static tnt_status make_room_for_changes(shot_report *report, size_t count, tnt_message *error)
{
    report->changes = calloc(count, sizeof(tnt_change));
    report->shot.changes = report->change_list = calloc(count, sizeof(tnt_change *));
    if (!report->changes || !report->change_list)
        return OUT_OF_MEMORY(error);
    for (size_t i = 0; i < count; i++)
        report->change_list[i] = &report->changes[i];
    return TNT_OK;
}

tnt_status tnt_report_init(shot_report *report, const tnt_spec *spec, tnt_message *error)
{
    size_t switch_count = 0;
    for (size_t k = 0; k < spec->stack_count; k++)
        switch_count += spec->stacks[k].switch_count;
    *report = (shot_report){
        .charges = calloc(spec->stack_count + 1, sizeof(tnt_charge)),
        .charge_list = calloc(spec->stack_count + 1, sizeof(tnt_charge *)),
        .switches = calloc(switch_count + 1, sizeof(bool)),
    };
    if (!report->charges || !report->charge_list || !report->switches)
        return OUT_OF_MEMORY(error);
    for (size_t k = 0; k < spec->stack_count; k++)
        report->charge_list[k] = &report->charges[k];
    report->shot.charge_count = spec->stack_count;
    report->shot.charges = report->charge_list;
    return spec->minimize == MINIMIZE_CHANGES
               ? make_room_for_changes(report, most_changes(spec), error)
               : TNT_OK;
}

void tnt_report_release(shot_report *report)
{
    free(report->charges);
    free(report->charge_list);
    free(report->switches);
    free(report->changes);
    free(report->change_list);
}

static void fill_charges(shot_report *report, const cannon *gun, const design *plan)
{
    const tnt_spec *spec = gun->spec;
    bool *switches = report->switches;
    report->shot.total_charges = 0;
    report->shot.heading_switches = NULL;
    for (size_t k = 0; k < spec->stack_count; k++) {
        const stack_spec *stack = &spec->stacks[k];
        tnt_charge *charge = &report->charges[k];
        vec3 place = plan->places[k];
        charge->name = stack->name;
        charge->count = (int64_t)plan->counts[k];
        charge->tick = design_tick(plan, k);
        vec3_store(tnt_place_to_offset(spec, stack, place), charge->offset);
        vec3_store(stack->by_position ? place : tnt_offset_to_feet(spec, place), charge->position);
        charge->switch_count = stack->switch_count;
        charge->switches = switches;
        charge->switch_weights = stack->switches;
        tnt_switch_bank_set(&gun->banks[k], charge->count, switches);
        switches += stack->switch_count;
        report->shot.total_charges += charge->count;
        if (charge->count > 0 && !report->shot.heading_switches)
            report->shot.heading_switches = stack->heading_switches;
    }
}

static void fill_timing(tnt_shot *shot, const cannon *gun)
{
    const repeater_row *given = &gun->spec->repeaters;
    repeater_row row = {0};
    repeater_row built = {0};
    bool is_lit = gun->spec->info.projectile == TNT_PRIMED_TNT;
    shot->timing = is_lit ? tnt_time_row(given, shot->ticks, &row) : TNT_TIMING_UNLIT;
    shot->built_timing = is_lit && shot->change_count > 0 && gun->now.ticks > 0
                             ? tnt_time_row(given, gun->now.ticks, &built)
                             : TNT_TIMING_UNLIT;
    shot->repeater_count = row.count;
    memcpy(shot->repeaters, row.settings, sizeof shot->repeaters);
    shot->built_repeater_count = built.count;
    memcpy(shot->built_repeaters, built.settings, sizeof shot->built_repeaters);
}

static void fill_verdict(tnt_shot *shot, const cannon *gun, const design *plan, const box3 *target)
{
    shot->miss = target ? box_distance(target, vec3_load(shot->landing)) : NAN;
    double radius = target ? tnt_landing_uncertainty(gun, plan, target) : 0;
    shot->miss_95 = radius > 0 ? shot->miss + radius : NAN;
    shot->hit_chance = NAN;
    shot->is_hit =
        shot->miss + radius <= gun->spec->info.tolerance && shot->timing != TNT_TIMING_TOO_LONG;
}

static void fill_flight(shot_report *report, const cannon *gun, const design *plan, motion end,
                        span heights, const box3 *target)
{
    fill_charges(report, gun, plan);
    report->heights = heights;
    tnt_shot *shot = &report->shot;
    shot->ticks = plan->ticks;
    vec3_store(spec_start(gun->spec), shot->start);
    vec3_store(end.position, shot->landing);
    vec3_store(end.velocity, shot->velocity);
    shot->apex = greater(heights.hi, spec_start(gun->spec).y);
    shot->range = level_distance(spec_start(gun->spec), end.position);
    shot->change_count = report->changes ? tnt_list_changes(gun, plan, report->changes) : 0;
    fill_timing(shot, gun);
    fill_verdict(shot, gun, plan, target);
}

void tnt_report_flight(shot_report *report, const cannon *gun, const design *plan, motion end,
                       span heights, const box3 *target)
{
    report->launch = tnt_cannon_launch(gun, plan);
    fill_flight(report, gun, plan, end, heights, target);
}

void tnt_report_fill(shot_report *report, const cannon *gun, const design *plan, const box3 *target)
{
    if (gun->spec->info.is_staged) {
        motion now = {spec_start(gun->spec), gun->spec->velocity};
        span heights = {INFINITY, -INFINITY};
        for (int tick = 1; tick <= plan->ticks; tick++) {
            now = tnt_cannon_stage(gun, plan, now, tick);
            heights = span_including(heights, now.position.y);
        }
        tnt_report_flight(report, gun, plan, now, heights, target);
        return;
    }
    motion launch = report->launch = tnt_cannon_launch(gun, plan);
    fill_flight(report, gun, plan, tnt_flight_after(&gun->law, launch, plan->ticks),
                tnt_flight_heights(&gun->law, launch, plan->ticks), target);
}
