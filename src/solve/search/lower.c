/* With the counts and T chosen, the offsets that hit with the least apex or sensitivity. */
#include "solve/search/methods.h"

#include "shot/uncertainty.h"

#define PRECISION 1e-8
/* In blocks. */
#define ROOT_FOUND 1e-8
#define FIRST_RETREAT 1e-5

/* The greatest lift whose apex is at most `climb` above the start. */
static double lift_under(const search *s, size_t arc, double climb)
{
    const problem *p = s->problem;
    return tnt_flight_lift_under(&p->gun->law, climb, (int)p->arcs.ticks[arc]) -
           s->region.group->fixed_velocity.y;
}

void tnt_keep_under_apex(const search *s, size_t arc, goal *g)
{
    double most = search_cutoff(s, arc).figure;
    if (isinf(most))
        return;
    double lift = lift_under(s, arc, most);
    g->allowed_lift.hi = lesser(g->allowed_lift.hi, lift);
    g->aimed_lift.hi = clamp(lift - HEIGHT_SLACK, g->aimed_lift.lo, g->aimed_lift.hi);
}

lagrangian tnt_region_lagrangian(const search *s, const goal *wanted)
{
    const shortlist *list = &s->shortlist;
    return (lagrangian){.minimize = s->problem->minimize,
                        .stacks = s->varied,
                        .eye = s->problem->gun->physics.eye_height,
                        .goal = *wanted,
                        .radius = greater(list->tolerance - list->inset, 0) / wanted->reach,
                        .most_charges = INFINITY};
}

/* Moves the push into `box`, if it can, and offers the design. Returns how far it stayed outside.
 */
static double offer_within(search *s, push_system *system, box3 box, span lift)
{
    goal wanted = system->goal;
    system->goal.box = box;
    system->goal.aimed_lift = lift;
    double gap = tnt_refine_offsets(s->refiner, system, INFINITY);
    system->goal = wanted;
    tnt_offer_system(s, system);
    return gap;
}

/* The lifts at which the apex can get no better: all that tie, or else the lowest that hits. */
static span flattest_lifts(const search *s, const lagrangian *l)
{
    span lift = l->goal.aimed_lift;
    double ties = lift_under(s, (size_t)s->region.arcs.lo, s->shortlist.least_figure);
    lift.hi = clamp(greater(ties, l->goal.box.lo.y - l->radius), lift.lo, lift.hi);
    return lift;
}

/* Offsets that reach the bottom of the tolerance need no minimizer: finding them is finding a root.
 */
static bool offer_flattest(search *s, push_system *system, const lagrangian *l)
{
    span lift = flattest_lifts(s, l);
    return offer_within(s, system, goal_within_lift(&l->goal, lift), lift) <= ROOT_FOUND;
}

static void minimize_movers(search *s, push_system *system, lagrangian *l)
{
    l->fixed_push = system->fixed_push;
    l->stack_count = system->mover_count;
    for (size_t i = 0; i < system->mover_count; i++) {
        const mover *m = &system->movers[i];
        double count = s->region.counts[m->stack].lo;
        l->stacks[i] = (varied_stack){.offsets = m->offsets,
                                      .counts = {count, count},
                                      .exposure = m->weight / count,
                                      .offset = m->offset,
                                      .count = count};
    }
    tnt_minimize(s->minimizer, l, PRECISION);
    search_spend(s, l->steps);
    for (size_t i = 0; i < system->mover_count; i++)
        system->movers[i].offset = l->stacks[i].offset;
}

/* A minimum keeps to its limits only nearly, so it is drawn towards the target until it hits. */
static void offer_as_hit(search *s, push_system *system, const lagrangian *l)
{
    const goal *g = &l->goal;
    double enough = l->radius + s->shortlist.inset / 2 / g->reach;
    double retreat = 0;
    for (;;) {
        vec3 push = tnt_system_push(system);
        if (box_distance(&g->box, push) <= enough &&
            outside(push.y, g->allowed_lift.lo, g->allowed_lift.hi) == 0) {
            tnt_offer_system(s, system);
            return;
        }
        if (retreat > 10 * l->radius + FIRST_RETREAT)
            return;
        vec3 nearest = box_nearest(&g->box, push);
        vec3 gap = vec3_sub(push, nearest);
        vec3 point = vec3_add_scaled(nearest, clamp(l->radius - retreat, 0, vec3_length(gap)),
                                     vec3_unit(gap));
        point.y = clamp(point.y, g->aimed_lift.lo, g->aimed_lift.hi);
        offer_within(s, system, (box3){point, point}, g->aimed_lift);
        retreat = greater(10 * retreat, FIRST_RETREAT / g->reach);
    }
}

void tnt_lower_figure(search *s, push_system *system)
{
    const problem *p = s->problem;
    size_t arc = (size_t)s->region.arcs.lo;
    if (system->mover_count == 0)
        return;
    goal unbeaten = goal_of(p, &s->aim, s->region.group->fixed_velocity, arc);
    lagrangian l = tnt_region_lagrangian(s, &unbeaten);
    if (spec_is_fitted(p->gun->spec)) {
        double doubt = tnt_landing_uncertainty(p->gun, &s->candidate, s->shortlist.target);
        l.radius = greater(l.radius - 1.01 * doubt / unbeaten.reach, 0);
    }
    bool by_apex = p->minimize == MINIMIZE_APEX;
    if (by_apex && (offer_flattest(s, system, &l) ||
                    search_cutoff(s, arc).figure <= s->shortlist.least_figure + HEIGHT_SLACK))
        return;
    minimize_movers(s, system, &l);
    offer_as_hit(s, system, &l);
    /* Among apexes that tie, the miss decides. */
    if (by_apex && tnt_system_push(system).y < flattest_lifts(s, &l).hi)
        offer_within(s, system, l.goal.box, flattest_lifts(s, &l));
}
