/* In the upright plane of a bearing the convex hull is a convex figure, and what is sought is its
 * edge at one height. Each tangent bounds that from outside. The chord between a point on either
 * side of the height bounds it from inside, and gives the next tangent's direction. */
#include "solve/bounds/bounds.h"

enum { MAX_TANGENTS = 40 };

#define ROUNDING 1e-14

hull_slice tnt_convex_hull_slice(convex_hull *h, vec3 bearing, const goal *g, double enough)
{
    vec3 ends[2] = {tnt_convex_hull_support(h, bearing)};
    double margin = ROUNDING * (1 + vec3_length(ends[0]));
    hull_slice slice = {.along = vec3_dot(bearing, ends[0]) + margin,
                        .lift = clamp(ends[0].y, g->aimed_lift.lo, g->aimed_lift.hi),
                        .directions = {bearing, bearing}};
    if (slice.along < enough || slice.lift == ends[0].y)
        return slice;

    /* Heights are counted the way that the push has to go. */
    double up = slice.lift > ends[0].y ? 1 : -1;
    double least = up > 0 ? g->allowed_lift.lo : -g->allowed_lift.hi;
    slice.directions[1] = vec3_of(0, up, 0);
    ends[1] = tnt_convex_hull_support(h, slice.directions[1]);
    margin += ROUNDING * vec3_length(ends[1]);
    if (up * ends[1].y < least - margin)
        return (hull_slice){.along = -INFINITY};
    slice.lift = up * lesser(up * slice.lift, up * ends[1].y);

    for (int i = 0;; i++) {
        double rise = up * (ends[1].y - ends[0].y);
        double loss = greater(vec3_dot(bearing, vec3_sub(ends[0], ends[1])), 0);
        if (!(rise > 0))
            return slice;
        slice.share = up * (slice.lift - ends[0].y) / rise;
        double gap = slice.along - (vec3_dot(bearing, ends[0]) - slice.share * loss);
        /* A bound that is far from ruling the region out need not be exact. */
        if (i == MAX_TANGENTS || gap <= 1e-3 * (slice.along - enough) + 4 * margin)
            return slice;

        double slope = loss / rise;
        vec3 direction = vec3_unit(vec3_of(bearing.x, up * slope, bearing.z));
        vec3 point = tnt_convex_hull_support(h, direction);
        slice.along = lesser(slice.along, vec3_dot(bearing, point) +
                                              slope * (up * point.y - least + margin) + margin);
        double beyond = vec3_dot(direction, vec3_sub(point, ends[0]));
        if (slice.along < enough || beyond <= margin)
            return slice;
        int end = up * point.y >= up * slice.lift;
        ends[end] = point;
        slice.directions[end] = direction;
    }
}
