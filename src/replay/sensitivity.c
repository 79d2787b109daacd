#include "replay/firing.h"

static vec3 landing_of(const cannon *gun, firing *f, const design *plan)
{
    if (!f)
        return tnt_flight_after(&gun->law, tnt_cannon_launch(gun, plan), plan->ticks).position;
    span heights = {INFINITY, -INFINITY};
    vec3 at_last_tick = tnt_firing_fly(f, plan, &heights).position;
    return tnt_firing_finish(f) ? f->world.watched->position : at_last_tick;
}

static void nudge_offsets(shot_report *report, const cannon *gun, firing *f, design *plan)
{
    vec3 landing = landing_of(gun, f, plan);
    for (size_t k = 0; k < gun->spec->stack_count; k++) {
        vec3 place = plan->places[k];
        for (int axis = 0; axis < AXES; axis++) {
            plan->places[k].axis[axis] +=
                gun->spec->stacks[k].by_position ? -TNT_OFFSET_NUDGE : TNT_OFFSET_NUDGE;
            vec3_store(vec3_sub(landing_of(gun, f, plan), landing),
                       report->charges[k].per_offset[axis]);
            plan->places[k] = place;
        }
    }
}

void tnt_report_sensitivity(shot_report *report, const cannon *gun, firing *f, design *plan)
{
    vec3 landing = landing_of(gun, f, plan);
    report->shot.has_sensitivity = true;
    design later = {plan->counts, plan->places, plan->ticks + 1};
    vec3_store(vec3_sub(landing_of(gun, f, &later), landing), report->shot.per_tick);
    for (size_t k = 0; k < gun->spec->stack_count; k++) {
        plan->counts[k]++;
        vec3_store(vec3_sub(landing_of(gun, f, plan), landing), report->charges[k].per_charge);
        plan->counts[k]--;
    }
    /* A nudged stack would leave its floor, so the blocks are taken to move with it. */
    bool held = f && f->holds_all;
    if (f)
        f->holds_all = true;
    nudge_offsets(report, gun, f, plan);
    if (f)
        f->holds_all = held;
}
