/* A plane that once separated a region from its goal says how far one charge of each stack can push
 * its way. That holds for every count and T, so it is a linear limit on the counts ever after. */
#include "solve/bounds/bounds.h"

#define ROUNDING 1e-13

void tnt_planes_learn(plane_list *list, convex_hull *whole, vec3 direction)
{
    if (whole->part_count < 2 || whole->part_count > MAX_PLANE_STACKS)
        return;
    for (size_t i = 0; i < list->count; i++)
        if (vec3_equal(list->planes[i].direction, direction))
            return;
    plane *slot = &list->planes[list->count];
    if (list->count < MAX_PLANES) {
        list->count++;
    } else {
        slot = list->planes;
        for (plane *other = slot; other < list->planes + MAX_PLANES; other++)
            slot = other->last_used < slot->last_used ? other : slot;
    }
    tnt_convex_hull_support(whole, direction);
    slot->direction = direction;
    slot->last_used = ++list->clock;
    list->stack_count = whole->part_count;
    for (size_t i = 0; i < whole->part_count; i++) {
        size_t at = i;
        for (; at > 0 && slot->along[at - 1] < whole->parts[i].along; at--) {
            slot->along[at] = slot->along[at - 1];
            slot->stacks[at] = slot->stacks[at - 1];
        }
        slot->along[at] = whole->parts[i].along;
        slot->stacks[at] = whole->parts[i].stack;
    }
}

/* The counts that push furthest clear the plane by some slack. Each charge moved from there costs
 * the difference between its stack and the last one that got any, so only so many can move. */
static bool limit_by_plane(const plane *p, size_t stack_count, region *g, double needed)
{
    span spare = {g->total.lo - g->group->fixed_total, g->total.hi - g->group->fixed_total};
    double slack = ROUNDING * (g->total.hi + fabs(needed)) - needed;
    for (size_t i = 0; i < stack_count; i++) {
        double least = g->counts[p->stacks[i]].lo;
        spare = (span){spare.lo - least, spare.hi - least};
        slack += least * p->along[i];
    }
    double marginal = 0;
    for (size_t i = 0; i < stack_count; i++) {
        double wanted = p->along[i] > 0 ? spare.hi : spare.lo;
        double extra = clamp(wanted, 0, span_width(g->counts[p->stacks[i]]));
        marginal = wanted > 0 && extra == wanted ? p->along[i] : marginal;
        slack += extra * p->along[i];
        spare = (span){spare.lo - extra, spare.hi - extra};
    }
    if (slack < 0)
        return false;
    for (size_t i = 0; i < stack_count; i++) {
        span counts = g->counts[p->stacks[i]];
        double cost = p->along[i] - marginal;
        if (fabs(cost) * span_width(counts) <= slack)
            continue;
        double movable = floor(slack / fabs(cost));
        span limits = cost > 0 ? (span){counts.hi - movable, counts.hi}
                               : (span){counts.lo, counts.lo + movable};
        if (!tnt_region_limit_count(g, p->stacks[i], limits))
            return false;
    }
    return true;
}

bool tnt_planes_limit(plane_list *list, region *g, const box3 *wanted, double radius)
{
    size_t settled = 0;
    for (size_t i = list->count; settled < list->count; settled++) {
        i = (i > 0 ? i : list->count) - 1;
        plane *p = &list->planes[i];
        size_t before = g->trail_length;
        double needed = vec3_dot(p->direction, box_corner(wanted, vec3_scale(p->direction, -1)));
        bool alive = limit_by_plane(p, list->stack_count, g, needed - radius);
        list->steps += 2;
        if (alive && g->trail_length == before)
            continue;
        p->last_used = ++list->clock;
        if (!alive || !tnt_region_balance(g, INFINITY))
            return false;
        settled = 0;
    }
    return true;
}
