#include "solve/ranker.h"

#include "shot/changes.h"
#include "shot/uncertainty.h"
#include "solve/places.h"

#include <stdlib.h>
#include <string.h>

tnt_status tnt_ranker_init(ranker *r, const problem *p, size_t top, tnt_message *error)
{
    *r = (ranker){.problem = p,
                  .tolerance = p->gun->spec->info.tolerance,
                  .entries = calloc(top, sizeof *r->entries)};
    if (!r->entries)
        return OUT_OF_MEMORY(error);
    r->capacity = r->top = top;
    for (size_t i = 0; i < top; i++)
        TRY(tnt_design_init(&r->entries[i].plan, p->stack_count, error));
    return tnt_design_init(&r->doubt.plan, p->stack_count, error);
}

void tnt_ranker_release(ranker *r)
{
    for (size_t i = 0; i < r->capacity; i++)
        tnt_design_release(&r->entries[i].plan);
    free(r->entries);
    tnt_design_release(&r->doubt.plan);
}

void tnt_ranker_reset(ranker *r, const box3 *target)
{
    r->target = *target;
    r->count = 0;
    r->horizon = INFINITY;
    r->total_cap = INFINITY;
    r->first_place_only = false;
    r->has_doubt = false;
}

static double cost_of(const ranker *r, const prospect *hope)
{
    switch (r->problem->minimize) {
    case MINIMIZE_CHARGES:
        return hope->total;
    case MINIMIZE_TICKS:
        return hope->ticks;
    case MINIMIZE_CHANGES:
        return hope->change_cost;
    default:
        return 0;
    }
}

static rank_key key_of(const ranker *r, double miss, const prospect *hope)
{
    bool missed = !(miss <= r->tolerance);
    return (rank_key){missed, missed ? 0 : cost_of(r, hope), floor(miss / MISS_RESOLUTION + 0.5),
                      hope->total, hope->ticks};
}

static int order(double a, double b)
{
    return (a > b) - (a < b);
}

static int compare_keys(const rank_key *a, const rank_key *b)
{
    if (a->missed != b->missed)
        return a->missed ? 1 : -1;
    if (a->cost != b->cost)
        return order(a->cost, b->cost);
    if (a->miss_steps != b->miss_steps)
        return order(a->miss_steps, b->miss_steps);
    return a->total != b->total ? order(a->total, b->total) : order(a->ticks, b->ticks);
}

static int compare_counts(const ranker *r, const double *a, const double *b)
{
    for (size_t k = 0; k < r->problem->stack_count; k++)
        if (a[k] != b[k])
            return order(b[k], a[k]);
    return 0;
}

/* The same, for the largest counts that a prospect allows. */
static int compare_hoped_counts(const ranker *r, const span *a, const double *b)
{
    if (!a)
        return -1;
    for (size_t k = 0; k < r->problem->stack_count; k++)
        if (a[k].hi != b[k])
            return order(b[k], a[k].hi);
    return 0;
}

static bool is_ahead(const ranker *r, const rank_key *key, const design *plan,
                     const ranked_design *other)
{
    int by_key = compare_keys(key, &other->key);
    return (by_key ? by_key : compare_counts(r, plan->counts, other->plan.counts)) < 0;
}

/* Solutions differ in their counts or, when all counts are fixed, in T. */
static bool ticks_tell_apart(const ranker *r, double ticks, const ranked_design *other)
{
    return r->problem->counts_are_fixed && ticks != other->key.ticks;
}

static bool keeps_distances(const problem *p, const design *plan)
{
    for (size_t k = 0; k < p->stack_count; k++)
        if (!vec3_equal(plan->places[k], p->stacks[k].rest) &&
            !tnt_place_keeps_distance(p, k, plan->places[k]))
            return false;
    return true;
}

/* The entry that a candidate would displace: the same solution, else the last, else a free one. */
static size_t slot_for(const ranker *r, const design *plan)
{
    for (size_t i = 0; i < r->count; i++)
        if (compare_counts(r, plan->counts, r->entries[i].plan.counts) == 0 &&
            !ticks_tell_apart(r, plan->ticks, &r->entries[i]))
            return i;
    return r->count < r->top ? r->count : r->top - 1;
}

void tnt_ranker_admit_miss(ranker *r, const design *plan, double miss)
{
    const problem *p = r->problem;
    prospect real = {.ticks = plan->ticks};
    for (size_t k = 0; k < p->stack_count; k++)
        real.total += plan->counts[k];
    if (p->minimize == MINIMIZE_CHANGES)
        real.change_cost = tnt_change_cost(p->gun, plan);
    rank_key key = key_of(r, miss, &real);
    if (!isfinite(miss) || real.total > p->max_total ||
        real.change_cost >= (p->most_changes + 1) * CHANGE_COST ||
        (key.missed && ranker_has_hit(r)))
        return;
    size_t slot = slot_for(r, plan);
    if ((slot < r->count && !is_ahead(r, &key, plan, &r->entries[slot])) ||
        !keeps_distances(p, plan))
        return;

    if (!key.missed && !ranker_has_hit(r))
        slot = r->count = 0;
    r->count += slot == r->count;
    ranked_design entry = {key, miss, r->entries[slot].plan};
    tnt_design_copy(&entry.plan, plan, p->stack_count);
    for (; slot > 0 && is_ahead(r, &key, plan, &r->entries[slot - 1]); slot--)
        r->entries[slot] = r->entries[slot - 1];
    r->entries[slot] = entry;
    r->revision++;
}

void tnt_ranker_admit(ranker *r, const design *plan, vec3 landing)
{
    const cannon *gun = r->problem->gun;
    double miss = box_distance(&r->target, landing);
    tnt_ranker_admit_miss(
        r, plan, spec_is_fitted(gun->spec) ? tnt_cautious_miss(gun, plan, &r->target, miss) : miss);
}

static void offer_by_arc(ranker *r, const design *plan, motion launch)
{
    const arc_table *arcs = &r->problem->arcs;
    size_t arc = tnt_arcs_find(arcs, plan->ticks);
    if (outside(launch.velocity.y, arcs->allowed_lift[arc].lo, arcs->allowed_lift[arc].hi) > 0)
        return;
    tnt_ranker_admit(r, plan, arc_landing(arcs, arc, launch));
}

void tnt_ranker_offer(ranker *r, const design *plan)
{
    const problem *p = r->problem;
    motion launch = tnt_cannon_launch(p->gun, plan);
    if (p->flies_by_arcs) {
        offer_by_arc(r, plan, launch);
        return;
    }
    bool is_limited = isfinite(p->heights.lo) || isfinite(p->heights.hi);
    if (!is_limited ||
        problem_allows_heights(p, tnt_flight_heights(&p->gun->law, launch, plan->ticks)))
        tnt_ranker_admit(r, plan, tnt_flight_after(&p->gun->law, launch, plan->ticks).position);
}

static const ranked_design *entry_to_beat(const ranker *r, const prospect *hope)
{
    if (r->count > 0 && r->first_place_only)
        return &r->entries[0];
    for (size_t i = 0; hope->counts_are_known && i < r->count; i++)
        if (compare_hoped_counts(r, hope->counts, r->entries[i].plan.counts) == 0 &&
            !ticks_tell_apart(r, hope->ticks, &r->entries[i]))
            return &r->entries[i];
    return r->count == r->top ? &r->entries[r->top - 1] : NULL;
}

static bool could_win_tie(const ranker *r, const prospect *hope, const ranked_design *rival)
{
    if (hope->total != rival->key.total)
        return hope->total < rival->key.total;
    if (hope->ticks != rival->key.ticks)
        return hope->ticks < rival->key.ticks;
    return compare_hoped_counts(r, hope->counts, rival->plan.counts) < 0;
}

opening tnt_ranker_opening(const ranker *r, const prospect *hope)
{
    opening open = {ranker_has_hit(r) ? r->tolerance : INFINITY, r->problem->max_total, INFINITY};
    const ranked_design *rival = entry_to_beat(r, hope);
    if (rival) {
        const rank_key *key = &rival->key;
        double steps = key->miss_steps + (could_win_tie(r, hope, rival) ? 0.5 : -0.5);
        double to_beat = steps * MISS_RESOLUTION;
        double cost = cost_of(r, hope);
        if (key->missed)
            open.miss = greater(to_beat, r->tolerance);
        else if (cost >= key->cost)
            open.miss = cost > key->cost ? -1 : lesser(to_beat, r->tolerance);
        bool total_decides =
            r->problem->minimize == MINIMIZE_CHARGES || (cost == key->cost && key->miss_steps == 0);
        if (!key->missed && total_decides)
            open.total = key->total;
        if (!key->missed && r->problem->minimize == MINIMIZE_CHANGES)
            open.change_cost = key->cost;
    }
    open.total = lesser(open.total, r->total_cap);
    open.miss = hope->total > open.total ? -1 : lesser(open.miss, r->horizon);
    return open;
}

void tnt_ranker_doubt(ranker *r, const prospect *hope, double least_miss)
{
    rank_key key = key_of(r, least_miss, hope);
    if (r->has_doubt) {
        int by_key = compare_keys(&key, &r->doubt.key);
        if ((by_key ? by_key : compare_hoped_counts(r, hope->counts, r->doubt.plan.counts)) >= 0)
            return;
    }
    r->has_doubt = true;
    r->doubt.key = key;
    r->doubt.miss = least_miss;
    for (size_t k = 0; k < r->problem->stack_count; k++)
        r->doubt.plan.counts[k] = hope->counts ? hope->counts[k].hi : INFINITY;
}

void tnt_ranker_doubt_design(ranker *r, const ranked_design *like, double least_miss)
{
    const design *plan = &like->plan;
    prospect hope = prospect_of(like);
    rank_key key = key_of(r, least_miss, &hope);
    if (r->has_doubt && !is_ahead(r, &key, plan, &r->doubt))
        return;
    r->has_doubt = true;
    r->doubt.key = key;
    r->doubt.miss = least_miss;
    tnt_design_copy(&r->doubt.plan, plan, r->problem->stack_count);
}

bool tnt_ranker_is_certain(const ranker *r)
{
    return !r->has_doubt ||
           (r->count > 0 && !is_ahead(r, &r->doubt.key, &r->doubt.plan, &r->entries[0]));
}
