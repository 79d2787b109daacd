#include "shot/changes.h"

#include <stdio.h>

double tnt_change_cost(const cannon *gun, const design *plan)
{
    double cost = move_cost(ticks_now(gun), plan->ticks);
    for (size_t k = 0; k < gun->spec->stack_count; k++) {
        cost += move_cost(gun->now.counts[k], plan->counts[k]);
        cost += move_cost(gun->now.delays[k] + 1, design_tick(plan, k));
        for (int axis = 0; axis < AXES; axis++)
            if (move_cost(gun->now.places[k].axis[axis], plan->places[k].axis[axis]) > 0)
                cost += CHANGE_COST;
    }
    return cost;
}

static tnt_change *add(tnt_change *next, tnt_change change, const char *path)
{
    *next = change;
    snprintf(next->path, sizeof next->path, "%s", path);
    return next + 1;
}

size_t tnt_list_changes(const cannon *gun, const design *plan, tnt_change *changes)
{
    const tnt_spec *spec = gun->spec;
    tnt_change *next = changes;
    for (size_t k = 0; k < spec->stack_count; k++) {
        tnt_change change = {.kind = TNT_CHANGE_COUNT,
                             .stack = k,
                             .from = gun->now.counts[k],
                             .to = plan->counts[k]};
        if (move_cost(change.from, change.to) > 0)
            next = add(next, change, tnt_stack_path(k, "count").text);
        change.kind = TNT_CHANGE_STAGE;
        change.from = gun->now.delays[k] + 1;
        change.to = design_tick(plan, k);
        if (move_cost(change.from, change.to) > 0)
            next = add(next, change, tnt_stack_path(k, "tick").text);
        change.kind = spec->stacks[k].by_position ? TNT_CHANGE_POSITION : TNT_CHANGE_OFFSET;
        for (; change.axis < AXES; change.axis++) {
            change.from = gun->now.places[k].axis[change.axis];
            change.to = plan->places[k].axis[change.axis];
            if (move_cost(change.from, change.to) > 0)
                next = add(next, change, tnt_place_path(spec, k, change.axis).text);
        }
    }
    tnt_change timing = {.kind = TNT_CHANGE_TICKS, .from = ticks_now(gun), .to = plan->ticks};
    if (move_cost(timing.from, timing.to) > 0)
        next = add(next, timing, "ticks");
    return (size_t)(next - changes);
}
