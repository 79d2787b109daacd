#include "replay/firing.h"

static vec3 landing_of(const cannon *gun, firing *f, const design *plan)
{
    if (!f)
        return tnt_flight_after(&gun->law, tnt_cannon_launch(gun, plan), plan->ticks).position;
    span heights = {INFINITY, -INFINITY};
    vec3 at_last_tick = tnt_firing_fly(f, plan, &heights).position;
    return tnt_firing_finish(f) ? f->world.watched->position : at_last_tick;
}

static vec3 nudged_landing(const cannon *gun, firing *f, design *plan, size_t k, int axis,
                           double by)
{
    vec3 place = plan->places[k];
    plan->places[k].axis[axis] += gun->spec->stacks[k].by_position ? -by : by;
    vec3 landing = landing_of(gun, f, plan);
    plan->places[k] = place;
    return landing;
}

static bool enters_block(firing *f, const design *plan, size_t k, int axis)
{
    vec3 feet = tnt_firing_feet(f, k, plan->places[k]);
    entity probe = {.position = feet, .box = tnt_entity_box(TNT_PRIMED_TNT, feet)};
    probe.velocity.axis[axis] = -TNT_OFFSET_NUDGE;
    tnt_entity_move(&f->world, &probe);
    return probe.velocity.axis[axis] == 0;
}

double tnt_sensitivity(const cannon *gun, firing *f, design *plan, tnt_charge *charges)
{
    /* A nudged stack would leave its floor, so the blocks are taken to move with it. */
    bool held = f && f->holds_all;
    if (f)
        f->holds_all = true;
    vec3 landing = landing_of(gun, f, plan);
    double sum = 0;
    for (size_t k = 0; k < gun->spec->stack_count; k++) {
        for (int axis = 0; axis < AXES; axis++) {
            vec3 move = vec3_sub(nudged_landing(gun, f, plan, k, axis, TNT_OFFSET_NUDGE), landing);
            /* Nothing holds a stage, so one that would enter a block is nudged the other way. */
            if (f && gun->spec->info.is_staged && enters_block(f, plan, k, axis))
                move = vec3_sub(landing, nudged_landing(gun, f, plan, k, axis, -TNT_OFFSET_NUDGE));
            sum += vec3_dot(move, move);
            if (charges)
                vec3_store(move, charges[k].per_offset[axis]);
        }
    }
    if (f)
        f->holds_all = held;
    return sqrt(sum);
}

void tnt_report_sensitivity(shot_report *report, const cannon *gun, firing *f, design *plan)
{
    vec3 landing = landing_of(gun, f, plan);
    report->shot.has_sensitivity = true;
    design later = design_at(plan, plan->ticks + 1);
    vec3_store(vec3_sub(landing_of(gun, f, &later), landing), report->shot.per_tick);
    for (size_t k = 0; k < gun->spec->stack_count; k++) {
        plan->counts[k]++;
        vec3_store(vec3_sub(landing_of(gun, f, plan), landing), report->charges[k].per_charge);
        plan->counts[k]--;
    }
    report->shot.sensitivity = tnt_sensitivity(gun, f, plan, report->charges);
}
