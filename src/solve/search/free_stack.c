/* One stack that can go anywhere. It can push in any direction, with any strength in a range, so
 * its pushes fill a spherical shell. For each arc the best push for any count has a closed form,
 * and the miss falls and then rises with the count, so the answer is exact and needs no iteration.
 */
#include "solve/search/methods.h"

enum { STEPS_PER_TRY = 4, STEPS_PER_OFFER = 12 };

static double other_side(double hypotenuse, double side)
{
    return sqrt(greater(square(hypotenuse) - square(side), 0));
}

/* The level vector of a given length that is nearest to a level box. */
static vec3 level_vector(vec3 nearest, vec3 farthest, double length)
{
    double near = vec3_length(nearest);
    double far = vec3_length(farthest);
    if (far == 0)
        return vec3_of(length, 0, 0);
    if (length >= far)
        return vec3_scale(farthest, length / far);
    if (length <= near)
        return near > 0 ? vec3_scale(nearest, length / near) : VEC3_ZERO;
    vec3 way = vec3_sub(farthest, nearest);
    double a = vec3_dot(way, way);
    double b = vec3_dot(way, nearest);
    double c = square(near) - square(length);
    return vec3_add_scaled(nearest, (sqrt(b * b - a * c) - b) / a, way);
}

/* The spherical shell and the lift are symmetric about the vertical, so only a push's height and
 * its level length matter. In that plane the goal is a rectangle, and the best height is one of a
 * few: where a limit, an edge of the rectangle or the ray through a corner meets one of the two
 * circles. */
static double nearest_by_heights(const goal *g, span radius, vec3 *push)
{
    span lift = {greater(g->aimed_lift.lo, -radius.hi), lesser(g->aimed_lift.hi, radius.hi)};
    if (lift.lo > lift.hi)
        return INFINITY;
    span y = {g->box.lo.y, g->box.hi.y};
    vec3 closest = box_nearest(&g->box, VEC3_ZERO);
    vec3 nearest = vec3_of(closest.x, 0, closest.z);
    vec3 farthest = vec3_mul(box_farthest(&g->box), vec3_of(1, 0, 1));
    span level = {vec3_length(nearest), vec3_length(farthest)};
    const double heights[] = {
        closest.y,
        other_side(radius.lo, level.hi),
        -other_side(radius.lo, level.hi),
        other_side(radius.hi, level.lo),
        -other_side(radius.hi, level.lo),
        radius.hi * vec3_unit(closest).y,
        radius.lo * vec3_unit(vec3_of(level.hi, y.lo, 0)).y,
        radius.lo * vec3_unit(vec3_of(level.hi, y.hi, 0)).y,
        y.lo,
        y.hi,
        0,
        lift.lo,
        lift.hi,
    };
    double least = INFINITY;
    for (size_t i = 0; i < sizeof heights / sizeof *heights; i++) {
        double height = clamp(heights[i], lift.lo, lift.hi);
        double length =
            clamp(level.lo, other_side(radius.lo, height), other_side(radius.hi, height));
        double miss = g->reach * sqrt(square(outside(length, level.lo, level.hi)) +
                                      square(outside(height, y.lo, y.hi)));
        if (miss < least - 1e-11) {
            least = miss;
            *push = level_vector(nearest, farthest, length);
            push->y = height;
        }
    }
    return least;
}

/* Finds the push within the spherical shell and the aimed lift that misses least, and the shortest
 * such. Returns the miss in blocks, or INFINITY if there is no push within both. */
static double nearest_push(const goal *g, span radius, vec3 *push)
{
    *push = box_nearest(&g->box, VEC3_ZERO);
    double length = vec3_length(*push);
    if (length > radius.hi)
        *push = vec3_scale(*push, radius.hi / length);
    if (length >= radius.lo && outside(push->y, g->aimed_lift.lo, g->aimed_lift.hi) == 0)
        return greater(length - radius.hi, 0) * g->reach;
    return nearest_by_heights(g, radius, push);
}

typedef struct {
    search *search;
    size_t stack;
    const stack_limits *limits;
    double exposure;
    span strength; /* Of one charge. */
    double most;   /* The largest count allowed. */
    size_t arc;
    goal goal;
} free_stack;

static double miss_with(const free_stack *l, double count, vec3 *push)
{
    search_spend(l->search, STEPS_PER_TRY);
    return nearest_push(&l->goal, (span){count * l->strength.lo, count * l->strength.hi}, push);
}

static prospect prospect_with(const free_stack *l, double count)
{
    const search *s = l->search;
    return (prospect){.total = s->region.group->fixed_total + count,
                      .ticks = s->problem->arcs.ticks[l->arc]};
}

static double allowed_with(const free_stack *l, double count)
{
    prospect hope = prospect_with(l, count);
    return tnt_shortlist_cutoff(&l->search->shortlist, &hope).miss;
}

static vec3 place_for(const free_stack *l, double count, vec3 push)
{
    const problem *p = l->search->problem;
    span limits = l->limits->distance;
    double distance = BLAST_REACH * (1 - vec3_length(push) / (count * l->exposure));
    distance = clamp(distance, limits.lo * (1 + 1e-15), limits.hi * (1 - 1e-15));
    vec3 offset = tnt_push_offset(vec3_unit(push), distance, p->gun->physics.eye_height);
    return tnt_places_snap(p, l->stack, l->limits->places, offset);
}

/* Returns false if this count cannot rank at this arc. */
static bool try_count(const free_stack *l, double count)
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
    tnt_shortlist_offer(&s->shortlist, &s->candidate);
    search_spend(s, STEPS_PER_OFFER);
    /* Far from the origin a position is too coarse to land where the closed form says, and the
     * closed form knows nothing of a fit's uncertainty. */
    if (s->problem->gun->spec->stacks[l->stack].by_position ||
        spec_is_fitted(s->problem->gun->spec)) {
        prospect hope = prospect_with(l, count);
        hope.counts = s->region.counts;
        span all_counts = s->region.counts[l->stack];
        s->region.counts[l->stack] = (span){count, count};
        tnt_leave_unsettled(&s->shortlist, &hope, miss);
        s->region.counts[l->stack] = all_counts;
    }
    return true;
}

static double count_at_least(const free_stack *l, double count)
{
    return lesser(tnt_quantity_at_least(&l->limits->count, count), l->most);
}

/* The fewest charges that hit, given a count that does and a bound below. */
static double fewest_that_hit(const free_stack *l, span counts)
{
    vec3 push;
    double tolerance = l->search->shortlist.tolerance;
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
static void search_arc(free_stack *l, size_t arc, double fewest)
{
    search *s = l->search;
    l->arc = arc;
    fewest = count_at_least(l, fewest);
    double allowed =
        allowed_with(l, shortlist_has_hit(&s->shortlist) ? fewest : l->limits->counts.lo);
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
        if (miss_with(l, below, &push) <= s->shortlist.tolerance)
            start = fewest_that_hit(l, (span){fewest, below});
    }

    double count = start;
    for (size_t i = 0; i < s->shortlist.best.top && count <= l->most && try_count(l, count); i++)
        count = tnt_quantity_at_least(&l->limits->count, count + 1);
    count = tnt_quantity_at_most(&l->limits->count, start - 1);
    for (size_t i = 0; i < s->shortlist.best.top && count >= 0 && try_count(l, count); i++)
        count = tnt_quantity_at_most(&l->limits->count, count - 1);
}

/* For every arc, a bound on the count of a hit. The loop runs in vector instructions. */
static void bound_counts(const free_stack *l, double *restrict fewest)
{
    const search *s = l->search;
    const double *restrict inverse = s->problem->arcs.inverse;
    const double *restrict rise = s->problem->arcs.rise;
    box3 box = s->aim.box;
    vec3 own = s->region.group->fixed_velocity;
    double tolerance = s->shortlist.tolerance + s->aim.slack;
    double per_push = (1 - 1e-14) / l->strength.hi;
    for (size_t i = 0, count = s->problem->arcs.count; i < count; i++) {
        double x = outside(own.x, box.lo.x * inverse[i], box.hi.x * inverse[i]);
        double y = outside(own.y - rise[i], box.lo.y * inverse[i], box.hi.y * inverse[i]);
        double z = outside(own.z, box.lo.z * inverse[i], box.hi.z * inverse[i]);
        fewest[i] = (sqrt(x * x + y * y + z * z) - tolerance * inverse[i]) * per_push;
    }
}

/* No arc that needs more charges than this can rank. */
static double most_worth_trying(const free_stack *l, size_t arc)
{
    const search *s = l->search;
    double fixed_total = s->region.group->fixed_total;
    prospect hope = {.total = fixed_total, .ticks = s->problem->arcs.ticks[arc]};
    if (!shortlist_has_hit(&s->shortlist))
        return INFINITY;
    return lesser(tnt_shortlist_cutoff(&s->shortlist, &hope).total - fixed_total, l->most);
}

void tnt_search_free_stack(search *s)
{
    const problem *p = s->problem;
    free_stack l = {.search = s, .stack = s->region.group->stacks[0]};
    l.limits = &p->stacks[l.stack];
    l.exposure = stack_exposure(&p->gun->spec->stacks[l.stack]);
    l.strength = (span){l.exposure * push_strength(lesser(l.limits->distance.hi, BLAST_REACH)),
                        l.exposure * push_strength(l.limits->distance.lo)};
    l.most = tnt_quantity_at_most(&l.limits->count, p->max_total - s->region.group->fixed_total);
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
