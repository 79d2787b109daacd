#include "mount/search/aims.h"

/* Of a target that leaves the height open. More is only a steeper way to the same place. */
#define MOST_FREE_LIFT 2.0

static bool keeps_within_heights(const mount_search *s, vec3 start, double lift, int ticks)
{
    span heights =
        tnt_flight_heights(&s->problem->gun->law, (motion){start, vec3_of(0, lift, 0)}, ticks);
    return heights.lo >= s->heights.lo - 1 - s->window &&
           heights.hi <= s->heights.hi + 1 + s->window;
}

static bool could_be_nearer(const mount_search *s, vec3 landing, double leeway)
{
    return !s->takes_misses || s->best->count == 0 ||
           box_distance(s->target, landing) - leeway - s->window < s->best->entries[0].miss;
}

size_t tnt_list_aims(const mount_search *s, int ticks, push_aim aims[MOST_SLICES])
{
    const double widest_angle = 0.04;
    const cannon *gun = s->problem->gun;
    flight_terms terms = tnt_flight_terms(&gun->law, ticks);
    vec3 start = vec3_add(s->problem->site.cell, vec3_of(0.5, 0.5, 0.5));
    vec3 origin = vec3_add(start, vec3_of(0, terms.drop, 0));
    box3 goal = {vec3_scale(vec3_sub(s->target->lo, origin), 1 / terms.reach),
                 vec3_scale(vec3_sub(s->target->hi, origin), 1 / terms.reach)};
    double least_lift = greater(s->least_lift, (gun->spec->ground - 1 - origin.y) / terms.reach);
    if (goal.hi.y + (s->window + SEAT_LEEWAY) / terms.reach < least_lift && !s->takes_misses)
        return 0;
    span lifts = {greater(goal.lo.y, lesser(least_lift, s->takes_misses ? INFINITY : goal.hi.y)),
                  0};
    lifts.hi = clamp(goal.hi.y, lifts.lo, lifts.lo + MOST_FREE_LIFT);
    vec3 nearest = box_nearest(&goal, VEC3_ZERO);
    nearest.y = lifts.lo;
    double room = widest_angle * vec3_length(nearest);
    box3 slice = {box_nearest(&goal, vec3_sub(nearest, vec3_of(room, 0, room))),
                  box_nearest(&goal, vec3_add(nearest, vec3_of(room, 0, room)))};
    int slices = (int)clamp(ceil((lifts.hi - lifts.lo) / room), 1, MOST_SLICES);
    size_t count = 0;
    for (int i = 0; i < slices; i++) {
        slice.lo.y = lifts.lo + (lifts.hi - lifts.lo) * i / slices;
        slice.hi.y = lifts.lo + (lifts.hi - lifts.lo) * (i + 1) / slices;
        vec3 push = box_centre(&slice);
        vec3 leeway = vec3_sub(slice.hi, push);
        push = vec3_scale(push, lesser(s->longest_push / vec3_length(push), 1));
        push.y = s->takes_misses ? greater(push.y, s->least_lift) : push.y;
        if (!could_be_nearer(s, vec3_add_scaled(origin, terms.reach, push), leeway.y * terms.reach))
            continue;
        if (keeps_within_heights(s, start, push.y - leeway.y, ticks) ||
            keeps_within_heights(s, start, push.y + leeway.y, ticks))
            aims[count++] = (push_aim){ticks, terms, vec3_unit(push), vec3_length(push), leeway};
    }
    return count;
}
