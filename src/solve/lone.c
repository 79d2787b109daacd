/* One stack that can go anywhere. For each arc the best push for any count has a closed form, and
 * the miss falls and then rises with the count, so the answer is exact and needs no iteration. */
#include "solve/places.h"
#include "solve/search.h"
#include "solve/shell.h"

enum { STEPS_PER_TRY = 4, STEPS_PER_OFFER = 12 };

typedef struct {
    search *search;
    size_t stack;
    const stack_limits *limits;
    double exposure;
    span strength; /* Of one charge. */
    double most;   /* The largest count allowed. */
    size_t arc;
    goal goal;
} lone_stack;

static double miss_with(const lone_stack *l, double count, vec3 *push)
{
    search_spend(l->search, STEPS_PER_TRY);
    return tnt_shell_nearest(&l->goal, (span){count * l->strength.lo, count * l->strength.hi},
                             push);
}

static prospect prospect_with(const lone_stack *l, double count)
{
    const search *s = l->search;
    return (prospect){.total = s->region.salvo->fixed_total + count,
                      .ticks = s->problem->arcs.ticks[l->arc]};
}

static double allowed_with(const lone_stack *l, double count)
{
    prospect hope = prospect_with(l, count);
    return tnt_ranker_opening(&l->search->ranker, &hope).miss;
}

static vec3 place_for(const lone_stack *l, double count, vec3 push)
{
    const problem *p = l->search->problem;
    span limits = l->limits->distance;
    double distance = BLAST_REACH * (1 - vec3_length(push) / (count * l->exposure));
    distance = clamp(distance, limits.lo * (1 + 1e-15), limits.hi * (1 - 1e-15));
    vec3 offset = tnt_push_offset(vec3_unit(push), distance, p->gun->physics.eye_height);
    return tnt_places_snap(p, l->stack, l->limits->places, offset);
}

/* Returns false if this count cannot rank at this arc. */
static bool try_count(const lone_stack *l, double count)
{
    search *s = l->search;
    double allowed = allowed_with(l, count);
    vec3 push;
    double miss = allowed < 0 ? INFINITY : miss_with(l, count, &push);
    if (isinf(miss) || miss > allowed + s->aim.slack)
        return false;
    tnt_region_design(&s->region, l->arc, &s->candidate);
    s->candidate.counts[l->stack] = count;
    s->candidate.places[l->stack] = count > 0 ? place_for(l, count, push) : l->limits->rest;
    tnt_ranker_offer(&s->ranker, &s->candidate);
    search_spend(s, STEPS_PER_OFFER);
    /* Far from the origin a position is too coarse to land where the closed form says, and the
     * closed form knows nothing of a fit's uncertainty. */
    if (s->problem->gun->spec->stacks[l->stack].by_position ||
        spec_is_fitted(s->problem->gun->spec)) {
        prospect hope = prospect_with(l, count);
        hope.counts = s->region.counts;
        span all_counts = s->region.counts[l->stack];
        s->region.counts[l->stack] = (span){count, count};
        tnt_ranker_doubt(&s->ranker, &hope, miss);
        s->region.counts[l->stack] = all_counts;
    }
    return true;
}

static double count_at_least(const lone_stack *l, double count)
{
    return lesser(tnt_quantity_at_least(&l->limits->count, count), l->most);
}

/* The fewest charges that hit, given a count that does and a bound below. */
static double fewest_that_hit(const lone_stack *l, span counts)
{
    vec3 push;
    double tolerance = l->search->ranker.tolerance;
    if (miss_with(l, counts.lo, &push) <= tolerance)
        return counts.lo;
    while (counts.lo < counts.hi) {
        span halves[2];
        tnt_quantity_halve(&l->limits->count, counts, halves);
        counts = halves[miss_with(l, halves[0].hi, &push) > tolerance];
    }
    return counts.lo;
}

/* `fewest` is a bound on the count of a hit. */
static void search_arc(lone_stack *l, size_t arc, double fewest)
{
    search *s = l->search;
    l->arc = arc;
    fewest = count_at_least(l, fewest);
    double allowed = allowed_with(l, ranker_has_hit(&s->ranker) ? fewest : l->limits->counts.lo);
    if (allowed < 0)
        return;
    l->goal = search_goal(s, arc);
    if (goal_lift_gap(&l->goal, l->goal.allowed_lift) * l->goal.reach > allowed + s->aim.slack)
        return;

    /* Fewer charges than this fall short, and only more can overshoot. */
    box3 best = goal_within_lift(&l->goal, l->goal.aimed_lift);
    double start = count_at_least(l, box_distance(&best, VEC3_ZERO) / l->strength.hi);
    vec3 push;
    if (s->problem->minimize == MINIMIZE_CHARGES && fewest < start) {
        double below = tnt_quantity_at_most(&l->limits->count, start - 1);
        if (miss_with(l, below, &push) <= s->ranker.tolerance)
            start = fewest_that_hit(l, (span){fewest, below});
    }

    double count = start;
    for (size_t i = 0; i < s->ranker.top && count <= l->most && try_count(l, count); i++)
        count = tnt_quantity_at_least(&l->limits->count, count + 1);
    count = tnt_quantity_at_most(&l->limits->count, start - 1);
    for (size_t i = 0; i < s->ranker.top && count >= 0 && try_count(l, count); i++)
        count = tnt_quantity_at_most(&l->limits->count, count - 1);
}

/* For every arc, a bound on the count of a hit. The loop runs in vector instructions. */
static void bound_counts(const lone_stack *l, double *restrict fewest)
{
    const search *s = l->search;
    const double *restrict inverse = s->problem->arcs.inverse;
    const double *restrict rise = s->problem->arcs.rise;
    box3 box = s->aim.box;
    vec3 own = s->region.salvo->fixed_velocity;
    double tolerance = s->ranker.tolerance + s->aim.slack;
    double per_push = (1 - 1e-14) / l->strength.hi;
    for (size_t i = 0, count = s->problem->arcs.count; i < count; i++) {
        double x = outside(own.x, box.lo.x * inverse[i], box.hi.x * inverse[i]);
        double y = outside(own.y - rise[i], box.lo.y * inverse[i], box.hi.y * inverse[i]);
        double z = outside(own.z, box.lo.z * inverse[i], box.hi.z * inverse[i]);
        fewest[i] = (sqrt(x * x + y * y + z * z) - tolerance * inverse[i]) * per_push;
    }
}

/* No arc that needs more charges than this can rank. */
static double most_worth_trying(const lone_stack *l, size_t arc)
{
    const search *s = l->search;
    double fixed_total = s->region.salvo->fixed_total;
    prospect hope = {.total = fixed_total, .ticks = s->problem->arcs.ticks[arc]};
    if (!ranker_has_hit(&s->ranker))
        return INFINITY;
    return lesser(tnt_ranker_opening(&s->ranker, &hope).total - fixed_total, l->most);
}

void tnt_search_lone(search *s)
{
    const problem *p = s->problem;
    lone_stack l = {.search = s, .stack = s->region.salvo->stacks[0]};
    l.limits = &p->stacks[l.stack];
    l.exposure = stack_exposure(&p->gun->spec->stacks[l.stack]);
    l.strength = (span){l.exposure * push_strength(lesser(l.limits->distance.hi, BLAST_REACH)),
                        l.exposure * push_strength(l.limits->distance.lo)};
    l.most = tnt_quantity_at_most(&l.limits->count, p->max_total - s->region.salvo->fixed_total);
    if (l.most < 0)
        return;

    double *fewest = s->scratch;
    bound_counts(&l, fewest);
    size_t easiest = 0;
    for (size_t arc = 1; arc < p->arcs.count; arc++)
        easiest = fewest[arc] < fewest[easiest] ? arc : easiest;
    search_arc(&l, easiest, fewest[easiest]);

    double most = most_worth_trying(&l, 0);
    for (size_t arc = 0; arc < p->arcs.count; arc++) {
        if (arc == easiest || fewest[arc] > most)
            continue;
        search_arc(&l, arc, fewest[arc]);
        most = most_worth_trying(&l, arc);
    }
    search_spend(s, p->arcs.count / 2);
}
