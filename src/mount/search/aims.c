#include "mount/search/aims.h"

static bool keeps_within_heights(const mount_search *s, vec3 start, double lift, int ticks)
{
    span heights =
        tnt_flight_heights(&s->problem->gun->law, (motion){start, vec3_of(0, lift, 0)}, ticks);
    return heights.lo + s->moves.hi.y >= s->heights.lo - 1 - s->window &&
           heights.hi + s->moves.lo.y <= s->heights.hi + 1 + s->window;
}

static bool could_be_nearer(const mount_search *s, vec3 landing, double leeway)
{
    box3 landings = tnt_mount_landings(s);
    return !s->takes_misses || s->best->count == 0 ||
           box_distance(&landings, landing) - leeway - s->window < s->best->entries[0].miss;
}

/* The pushes to aim for. Of a wide target only the nearest part is, but from every site. Returns
 * how many slices of height they take, or 0 if the target is too low. */
static int find_pushes(const mount_search *s, flight_terms terms, vec3 origin, box3 *pushes)
{
    const double widest_angle = 0.04;
    box3 landings = tnt_mount_landings(s);
    box3 goal = {vec3_scale(vec3_sub(landings.lo, origin), 1 / terms.reach),
                 vec3_scale(vec3_sub(landings.hi, origin), 1 / terms.reach)};
    vec3 range = vec3_scale(vec3_sub(s->moves.hi, s->moves.lo), 1 / terms.reach);
    double ground = s->problem->gun->spec->ground - s->moves.hi.y;
    double least_lift = greater(s->least_lift, (ground - 1 - origin.y) / terms.reach);
    if (goal.hi.y + (s->window + SEAT_LEEWAY) / terms.reach < least_lift && !s->takes_misses)
        return 0;
    vec3 nearest = box_nearest(&goal, VEC3_ZERO);
    nearest.y = greater(goal.lo.y, lesser(least_lift, s->takes_misses ? INFINITY : goal.hi.y));
    double room = widest_angle * vec3_length(nearest);
    vec3 sideways =
        s->takes_misses ? vec3_of(room, 0, room) : vec3_of(room + range.x, 0, room + range.z);
    *pushes = (box3){box_nearest(&goal, vec3_sub(nearest, sideways)),
                     box_nearest(&goal, vec3_add(nearest, sideways))};
    pushes->lo.y = nearest.y;
    double from_lowest_site = greater(nearest.y, goal.lo.y + range.y);
    pushes->hi.y = clamp(goal.hi.y, nearest.y, from_lowest_site + MOST_FREE_LIFT);
    return (int)clamp(ceil((pushes->hi.y - pushes->lo.y) / room), 1, MOST_SLICES);
}

size_t tnt_list_aims(const mount_search *s, int ticks, push_aim aims[MOST_SLICES])
{
    flight_terms terms = tnt_flight_terms(&s->problem->gun->law, ticks);
    vec3 start = vec3_add(s->home, vec3_of(0.5, 0.5, 0.5));
    vec3 origin = vec3_add(start, vec3_of(0, terms.drop, 0));
    box3 pushes;
    int slices = find_pushes(s, terms, origin, &pushes);
    size_t count = 0;
    for (int i = 0; i < slices; i++) {
        box3 slice = pushes;
        slice.lo.y = pushes.lo.y + (pushes.hi.y - pushes.lo.y) * i / slices;
        slice.hi.y = pushes.lo.y + (pushes.hi.y - pushes.lo.y) * (i + 1) / slices;
        vec3 push = box_centre(&slice);
        vec3 leeway = vec3_sub(slice.hi, push);
        push = vec3_scale(push, lesser(s->longest_push / vec3_length(push), 1));
        push.y = s->takes_misses ? greater(push.y, s->least_lift) : push.y;
        if (!could_be_nearer(s, vec3_add_scaled(origin, terms.reach, push), leeway.y * terms.reach))
            continue;
        double length = vec3_length(push);
        double shortest = has_range(s) ? lesser(box_distance(&slice, VEC3_ZERO), length) : length;
        if (keeps_within_heights(s, start, push.y - leeway.y, ticks) ||
            keeps_within_heights(s, start, push.y + leeway.y, ticks))
            aims[count++] = (push_aim){ticks, terms, vec3_unit(push), length, leeway, shortest};
    }
    return count;
}
