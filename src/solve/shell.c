#include "solve/shell.h"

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

/* The shell and the lift are symmetric about the vertical, so only a push's height and its level
 * length matter. In that plane the goal is a rectangle, and the best height is one of a few: where
 * a limit, an edge of the rectangle or the ray through a corner meets one of the two circles. */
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

double tnt_shell_nearest(const goal *g, span radius, vec3 *push)
{
    *push = box_nearest(&g->box, VEC3_ZERO);
    double length = vec3_length(*push);
    if (length > radius.hi)
        *push = vec3_scale(*push, radius.hi / length);
    if (length >= radius.lo && outside(push->y, g->aimed_lift.lo, g->aimed_lift.hi) == 0)
        return greater(length - radius.hi, 0) * g->reach;
    return nearest_by_heights(g, radius, push);
}
