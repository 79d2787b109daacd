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

/* The game rounds each charge's place to the world's coordinates, and old releases the push to a
 * float. A design at the very edge of the tolerance would be lost to that. */
static void allow_for_figure(shortlist *list)
{
    const double least_inset = 1e-5;
    const double widest_tie = 1e-4;
    const problem *p = list->problem;
    vec3 start = spec_start(p->gun->spec);
    double rounding = 4e-16 * vec3_length(start) + (p->gun->rules.float_distances ? 4e-7 : 0);
    double inset = least_inset + list->model_error + rounding * box_distance(list->target, start);
    list->inset = p->has_mixed_group ? clamp(list->tolerance / 2, 0, inset) : 0;
    double lowest_hit = list->target->lo.y - list->tolerance + lesser(2 * list->inset, widest_tie);
    list->least_figure = p->minimize == MINIMIZE_APEX ? greater(lowest_hit - start.y, 0) : 0;
    list->margin = 0;
}

void tnt_shortlist_reset(shortlist *list, const box3 *target)
{
    list->target = target;
    list->best.count = 0;
    list->horizon = INFINITY;
    list->total_cap = INFINITY;
    list->first_place_only = false;
    list->has_unsettled = false;
    if (has_figure(list->problem->minimize))
        allow_for_figure(list);
}

static bool keeps_distances(const problem *p, const design *plan)
{
    for (size_t k = 0; k < p->stack_count; k++)
        if (!vec3_equal(plan->places[k], p->stacks[k].rest) &&
            !tnt_place_keeps_distance(p, k, plan->places[k]))
            return false;
    return true;
}

void tnt_shortlist_admit_miss(shortlist *list, const design *plan, double miss, double figure)
{
    const problem *p = list->problem;
    prospect real = {
        .total = design_total(plan, p->stack_count), .ticks = plan->ticks, .figure = figure};
    if (p->minimize == MINIMIZE_CHANGES)
        real.change_cost = tnt_change_cost(p->gun, plan);
    rank_key key = key_of(list, miss, &real);
    if (isfinite(miss) && real.total <= p->max_total &&
        real.change_cost < (p->most_changes + 1) * CHANGE_COST &&
        tnt_ranking_would_keep(&list->best, &key, plan) && keeps_distances(p, plan))
        tnt_ranking_keep(&list->best, &key, miss, plan);
}

void tnt_shortlist_admit(shortlist *list, const design *plan, vec3 landing, double figure)
{
    const cannon *gun = list->problem->gun;
    double miss = box_distance(list->target, landing);
    tnt_shortlist_admit_miss(
        list, plan,
        spec_is_fitted(gun->spec) ? tnt_cautious_miss(gun, plan, list->target, miss) : miss,
        figure);
}

static double figure_if_hit(const shortlist *list, const design *plan, vec3 landing)
{
    const problem *p = list->problem;
    if (!has_figure(p->minimize) || box_distance(list->target, landing) > list->tolerance)
        return 0;
    return tnt_figure(p->gun, p->minimize, plan,
                      p->arcs.reach[tnt_arcs_find(&p->arcs, plan->ticks)]);
}

static void offer_by_arc(shortlist *list, const design *plan, motion launch)
{
    const arc_table *arcs = &list->problem->arcs;
    size_t arc = tnt_arcs_find(arcs, plan->ticks);
    if (outside(launch.velocity.y, arcs->allowed_lift[arc].lo, arcs->allowed_lift[arc].hi) > 0)
        return;
    vec3 landing = arc_landing(arcs, arc, launch);
    tnt_shortlist_admit(list, plan, landing, figure_if_hit(list, plan, landing));
}

/* tnt_cannon_launch, to the bit, without working out again the pushes that the problem holds. */
static motion launch_of(const problem *p, const design *plan)
{
    vec3 push = VEC3_ZERO;
    for (size_t k = 0; k < p->stack_count; k++)
        if (plan->counts[k] > 0 && design_tick(plan, k) == 1)
            push = vec3_add_scaled(push, plan->counts[k], problem_push(p, k, plan->places[k]));
    return (motion){spec_start(p->gun->spec), vec3_add(push, p->gun->spec->velocity)};
}

void tnt_shortlist_offer(shortlist *list, const design *plan)
{
    const problem *p = list->problem;
    motion launch = launch_of(p, plan);
    if (p->flies_by_arcs) {
        offer_by_arc(list, plan, launch);
        return;
    }
    bool is_limited = isfinite(p->heights.lo) || isfinite(p->heights.hi);
    if (is_limited &&
        !problem_allows_heights(p, tnt_flight_heights(&p->gun->law, launch, plan->ticks)))
        return;
    vec3 landing = tnt_flight_after(&p->gun->law, launch, plan->ticks).position;
    tnt_shortlist_admit(list, plan, landing, figure_if_hit(list, plan, landing));
}
