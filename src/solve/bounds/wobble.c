/* A push is a strength s times a direction u, so a nudge of h changes it by (ds)^2 + s s' |du|^2,
 * squared. Over the three axes, with R the distance and L that to the eye, this comes to at least
 *     h^2 (2 swing^2 + fading),   swing = (s - h/8)/(L + h),   fading = ((R - 0.87 h)/(8 R + 4
 * h))^2, unless a nudge takes the charge out of reach. */
#include "solve/bounds/bounds.h"

#define NUDGE TNT_OFFSET_NUDGE
#define RIM (BLAST_REACH - NUDGE)

/* Beyond the rim, some nudge still changes the push by this share of itself. */
#define RIM_SHARE 0.57

static double fading_from(double distance)
{
    return square(greater(distance - 0.87 * NUDGE, 0) / (BLAST_REACH * (distance + NUDGE / 2)));
}

double tnt_least_wobble(const push_set *set)
{
    span distance = cell_distances(&set->offsets);
    if (distance.hi > RIM || distance.lo > distance.hi)
        return 0;
    double swing = push_strength(distance.hi + NUDGE) / (distance.hi + set->lag.hi + NUDGE);
    return square(NUDGE) * (2 * square(swing) + fading_from(distance.lo));
}

/* The best distance is near 4.5, where the bound's root is (1 + cbrt 2)^1.5 h/8 of the strength. */
double tnt_steadiest_push(const push_set *set)
{
    return (BLAST_REACH + set->lag.hi) / (3.389 * NUDGE) + 1.01;
}

/* Any nearer, and a charge of the set wobbles by more than `most`. */
static double nearest_within(const push_set *set, double most)
{
    double distance = cell_distances(&set->offsets).lo;
    for (int round = 0; round < 2; round++) {
        double room = most / square(NUDGE) - fading_from(distance);
        if (room < 0)
            return greater(distance, greater(RIM, BLAST_REACH * (1 - sqrt(most) / RIM_SHARE)));
        double swing = BLAST_REACH * sqrt(room / 2);
        distance = greater(distance, (RIM - swing * (set->lag.hi + NUDGE)) / (1 + swing));
    }
    return distance;
}

static double fixed_wobble(const region *g)
{
    double sum = 0;
    for (size_t i = g->group->member_count; i < g->group->stack_count; i++) {
        const stack_limits *limits = &g->problem->stacks[g->group->stacks[i]];
        sum += square(limits->counts.lo) * limits->wobble;
    }
    return sum;
}

static double least_wobble_of(const convex_hull_part *part, const region *g)
{
    const stack_limits *limits = &g->problem->stacks[part->stack];
    if (!part->is_placed && part->cell->scanned_count > 0) {
        double least = INFINITY;
        for (size_t i = 0; i < part->cell->scanned_count; i++)
            least = lesser(least, part->cell->scanned[i]->wobble);
        return least;
    }
    if (!part->is_placed)
        return square(part->exposure) * tnt_least_wobble(&part->cell->pushes);
    vec3 place = lowest_place(g->places[part->stack]);
    return vec3_equal(place, limits->rest) ? limits->wobble
                                           : tnt_stack_wobble(g->problem->gun, part->stack, place);
}

bool tnt_convex_hull_limit_wobble(convex_hull *h, const region *g, double most)
{
    double spare = most * (1 + 1e-12) - fixed_wobble(g);
    for (convex_hull_part *part = h->parts; part < h->parts + h->part_count; part++) {
        part->least_wobble = least_wobble_of(part, g);
        spare -= square(part->count.lo) * part->least_wobble;
    }
    h->has_furthest = false;
    h->steps += 6 * h->part_count;
    if (spare < 0)
        return false;
    for (convex_hull_part *part = h->parts; part < h->parts + h->part_count; part++) {
        double own = spare + square(part->count.lo) * part->least_wobble;
        if (part->least_wobble > 0)
            part->count.hi =
                clamp(floor(sqrt(own / part->least_wobble)), part->count.lo, part->count.hi);
        double weight = part->count.lo * part->exposure;
        if (part->is_placed || weight == 0)
            continue;
        cell offsets = part->cell->pushes.offsets;
        offsets.distance.lo = nearest_within(&part->cell->pushes, own / square(weight));
        if (!tnt_remember_cell(part->cell, part->cell->limits, &offsets, part->cell->pushes.eye))
            return false;
    }
    return true;
}

/* Along the way to the box, each stack gives at most some push for each unit of its wobble's root.
 * The Cauchy-Schwarz inequality then bounds their sum, whatever the counts. */
bool tnt_convex_hull_is_steady_enough(convex_hull *h, const region *g, const box3 *box,
                                      double radius, double most)
{
    vec3 nearest = box_nearest(box, VEC3_ZERO);
    double needed = vec3_length(nearest) - radius;
    if (needed <= 0)
        return true;
    tnt_convex_hull_support(h, vec3_unit(nearest));
    double sum = 0;
    for (const convex_hull_part *part = h->parts; part < h->parts + h->part_count; part++) {
        double steadiest =
            part->is_placed ? INFINITY : square(tnt_steadiest_push(&part->cell->pushes));
        if (part->along > 0)
            sum += lesser(steadiest, square(part->along) / part->least_wobble);
    }
    return isinf(sum) || square(needed) <= sum * (most * (1 + 1e-12) - fixed_wobble(g));
}
