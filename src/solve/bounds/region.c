#include "solve/bounds/bounds.h"

#include "shot/changes.h"

#include <stdlib.h>
#include <string.h>

tnt_status tnt_region_init(region *g, const problem *p, tnt_message *error)
{
    *g = (region){.problem = p,
                  .counts = calloc(p->stack_count, sizeof *g->counts),
                  .places = calloc(p->stack_count, sizeof *g->places)};
    return g->counts && g->places ? TNT_OK : OUT_OF_MEMORY(error);
}

void tnt_region_release(region *g)
{
    free(g->counts);
    free(g->places);
    free(g->trail);
}

void tnt_region_reset(region *g, const stack_group *s)
{
    const problem *p = g->problem;
    for (size_t k = 0; k < p->stack_count; k++) {
        g->counts[k] = (span){0, 0};
        for (int axis = 0; axis < AXES; axis++)
            g->places[k][axis] = (span){p->stacks[k].rest.axis[axis], p->stacks[k].rest.axis[axis]};
    }
    g->total = (span){0, 0};
    for (size_t i = 0; i < s->stack_count; i++) {
        size_t k = s->stacks[i];
        g->counts[k] = p->stacks[k].counts;
        memcpy(g->places[k], p->stacks[k].places, sizeof g->places[k]);
        g->total = (span){g->total.lo + g->counts[k].lo, g->total.hi + g->counts[k].hi};
    }
    g->group = s;
    g->has_change_set = false;
    g->settled_cost = 0;
    g->arcs = (span){0, (double)p->arcs.count - 1};
    g->trail_length = 0;
}

void tnt_region_set(region *g, span *variable, span value)
{
    if (value.lo == variable->lo && value.hi == variable->hi)
        return;
    if (g->trail_length == g->trail_capacity) {
        size_t capacity = 2 * g->trail_capacity + 256;
        trail_entry *trail = realloc(g->trail, capacity * sizeof *trail);
        if (!trail) {
            g->out_of_memory = true;
            return;
        }
        g->trail = trail;
        g->trail_capacity = capacity;
    }
    g->trail[g->trail_length++] = (trail_entry){variable, *variable};
    *variable = value;
}

void tnt_region_undo(region *g, size_t trail_length)
{
    while (g->trail_length > trail_length) {
        const trail_entry *entry = &g->trail[--g->trail_length];
        *entry->variable = entry->old;
    }
}

bool tnt_region_limit_count(region *g, size_t stack, span limits)
{
    const quantity *allowed = &g->problem->stacks[stack].count;
    span counts = g->counts[stack];
    if (limits.lo > counts.lo)
        counts.lo = tnt_quantity_at_least(allowed, limits.lo);
    if (limits.hi < counts.hi)
        counts.hi = tnt_quantity_at_most(allowed, limits.hi);
    if (counts.lo > counts.hi)
        return false;
    tnt_region_set(g, &g->counts[stack], counts);
    return true;
}

static span sum_of_counts(const region *g)
{
    span sum = {g->group->fixed_total, g->group->fixed_total};
    for (size_t i = 0; i < g->group->member_count; i++) {
        sum.lo += g->counts[g->group->stacks[i]].lo;
        sum.hi += g->counts[g->group->stacks[i]].hi;
    }
    return sum;
}

bool tnt_region_balance(region *g, double max_total)
{
    for (;;) {
        span sum = sum_of_counts(g);
        span total = {greater(g->total.lo, sum.lo), lesser(lesser(g->total.hi, sum.hi), max_total)};
        if (total.lo > total.hi)
            return false;
        tnt_region_set(g, &g->total, total);
        if (total.lo == sum.lo && total.hi == sum.hi)
            return true;

        size_t before = g->trail_length;
        for (size_t i = 0; i < g->group->member_count; i++) {
            size_t k = g->group->stacks[i];
            span own = g->counts[k];
            span left = {total.lo - (sum.hi - own.hi), total.hi - (sum.lo - own.lo)};
            if (!tnt_region_limit_count(g, k, left))
                return false;
        }
        if (g->trail_length == before)
            return true;
    }
}

static double least_move(double now, span values)
{
    return isnan(now) ? 0 : outside(now, values.lo, values.hi);
}

static span ticks_from(const region *g, size_t arc)
{
    const double *ticks = g->problem->arcs.ticks;
    return (span){ticks[arc], ticks[(size_t)g->arcs.hi]};
}

bool tnt_region_limit_moves(region *g, double spare)
{
    const cannon *gun = g->problem->gun;
    for (size_t i = 0; i < g->group->member_count; i++) {
        size_t k = g->group->stacks[i];
        double now = gun->now.counts[k];
        double most = least_move(now, g->counts[k]) + spare;
        if (!isnan(now) && !tnt_region_limit_count(g, k, (span){now - most, now + most}))
            return false;
    }
    const double *ticks = g->problem->arcs.ticks;
    double now = ticks_now(gun);
    double most = least_move(now, ticks_from(g, (size_t)g->arcs.lo)) + spare;
    span arcs = g->arcs;
    while (arcs.lo < arcs.hi && ticks[(size_t)arcs.lo] < now - most)
        arcs.lo++;
    while (arcs.lo < arcs.hi && ticks[(size_t)arcs.hi] > now + most)
        arcs.hi--;
    tnt_region_set(g, &g->arcs, arcs);
    return true;
}

static double least_change_cost(const region *g, size_t arc)
{
    const cannon *gun = g->problem->gun;
    double cost = g->settled_cost + least_move(ticks_now(gun), ticks_from(g, arc));
    for (const size_t *k = g->group->stacks; k < g->group->stacks + g->group->member_count; k++)
        cost += least_move(gun->now.counts[*k], g->counts[*k]);
    return cost;
}

prospect tnt_region_prospect(const region *g, size_t arc)
{
    /* With fixed counts, each arc is a solution of its own. */
    bool known = !g->problem->counts_are_fixed || g->arcs.lo == g->arcs.hi;
    for (size_t i = 0; known && i < g->group->member_count; i++)
        known = span_width(g->counts[g->group->stacks[i]]) == 0;
    return (prospect){g->total.lo,
                      g->problem->arcs.ticks[arc],
                      g->counts,
                      known,
                      g->has_change_set ? least_change_cost(g, arc) : 0,
                      0};
}

vec3 tnt_region_push(const region *g, size_t stack)
{
    return problem_push(g->problem, stack, lowest_place(g->places[stack]));
}

void tnt_region_design(const region *g, size_t arc, design *plan)
{
    for (size_t k = 0; k < g->problem->stack_count; k++) {
        plan->counts[k] = g->counts[k].lo;
        plan->places[k] =
            g->counts[k].hi > 0 ? lowest_place(g->places[k]) : g->problem->stacks[k].rest;
    }
    plan->ticks = (int)g->problem->arcs.ticks[arc];
}
