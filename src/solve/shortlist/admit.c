/* Flies each candidate again, checks its limits, and ranks it. */
#include "solve/shortlist/keys.h"

#include "shot/changes.h"
#include "shot/uncertainty.h"

tnt_status tnt_shortlist_init(shortlist *list, const problem *p, size_t top, tnt_message *error)
{
    *list = (shortlist){.problem = p, .tolerance = p->gun->spec->info.tolerance};
    TRY(tnt_ranking_init(&list->best, top, p->stack_count, p->counts_are_fixed, 0, error));
    return tnt_design_init(&list->unsettled.plan, p->stack_count, error);
}

void tnt_shortlist_release(shortlist *list)
{
    tnt_ranking_release(&list->best);
    tnt_design_release(&list->unsettled.plan);
}

void tnt_shortlist_reset(shortlist *list, const box3 *target)
{
    list->target = target;
    list->best.count = 0;
    list->horizon = INFINITY;
    list->total_cap = INFINITY;
    list->first_place_only = false;
    list->has_unsettled = false;
}

static bool keeps_distances(const problem *p, const design *plan)
{
    for (size_t k = 0; k < p->stack_count; k++)
        if (!vec3_equal(plan->places[k], p->stacks[k].rest) &&
            !tnt_place_keeps_distance(p, k, plan->places[k]))
            return false;
    return true;
}

void tnt_shortlist_admit_miss(shortlist *list, const design *plan, double miss)
{
    const problem *p = list->problem;
    prospect real = {.ticks = plan->ticks};
    for (size_t k = 0; k < p->stack_count; k++)
        real.total += plan->counts[k];
    if (p->minimize == MINIMIZE_CHANGES)
        real.change_cost = tnt_change_cost(p->gun, plan);
    rank_key key = key_of(list, miss, &real);
    if (isfinite(miss) && real.total <= p->max_total &&
        real.change_cost < (p->most_changes + 1) * CHANGE_COST &&
        tnt_ranking_would_keep(&list->best, &key, plan) && keeps_distances(p, plan))
        tnt_ranking_keep(&list->best, &key, miss, plan);
}

void tnt_shortlist_admit(shortlist *list, const design *plan, vec3 landing)
{
    const cannon *gun = list->problem->gun;
    double miss = box_distance(list->target, landing);
    tnt_shortlist_admit_miss(
        list, plan,
        spec_is_fitted(gun->spec) ? tnt_cautious_miss(gun, plan, list->target, miss) : miss);
}

static void offer_by_arc(shortlist *list, const design *plan, motion launch)
{
    const arc_table *arcs = &list->problem->arcs;
    size_t arc = tnt_arcs_find(arcs, plan->ticks);
    if (outside(launch.velocity.y, arcs->allowed_lift[arc].lo, arcs->allowed_lift[arc].hi) > 0)
        return;
    tnt_shortlist_admit(list, plan, arc_landing(arcs, arc, launch));
}

void tnt_shortlist_offer(shortlist *list, const design *plan)
{
    const problem *p = list->problem;
    motion launch = tnt_cannon_launch(p->gun, plan);
    if (p->flies_by_arcs) {
        offer_by_arc(list, plan, launch);
        return;
    }
    bool is_limited = isfinite(p->heights.lo) || isfinite(p->heights.hi);
    if (!is_limited ||
        problem_allows_heights(p, tnt_flight_heights(&p->gun->law, launch, plan->ticks)))
        tnt_shortlist_admit(list, plan,
                            tnt_flight_after(&p->gun->law, launch, plan->ticks).position);
}
