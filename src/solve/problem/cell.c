#include "solve/problem/problem.h"

/* Keeps a rounded length on the allowed side of its limit. */
#define INSIDE 1e-15

static vec3 loose_axes(const box3 *box, vec3 point)
{
    vec3 loose;
    for (int i = 0; i < AXES; i++)
        loose.axis[i] = box->lo.axis[i] < box->hi.axis[i] &&
                        outside(point.axis[i], box->lo.axis[i], box->hi.axis[i]) == 0;
    return loose;
}

static vec3 scaled_into(const box3 *box, vec3 point, double scale)
{
    return box_nearest(box, vec3_scale(point, scale));
}

/* The length of scaled_into never falls as the scale grows, and changes its formula only where an
 * axis meets a face. Returns a scale on the piece where the length passes `radius`. */
static double scale_near_radius(const box3 *box, vec3 point, double radius)
{
    span piece = {0, INFINITY};
    for (int face = 0; face < 2 * AXES; face++) {
        double along = point.axis[face / 2];
        double scale = along != 0 ? (face % 2 ? box->hi : box->lo).axis[face / 2] / along : 0;
        if (scale <= piece.lo || scale >= piece.hi)
            continue;
        if (vec3_length(scaled_into(box, point, scale)) < radius)
            piece.lo = scale;
        else
            piece.hi = scale;
    }
    return isinf(piece.hi) ? 2 * piece.lo + 1 : (piece.lo + piece.hi) / 2;
}

/* Where the way from a point inside `radius` to the box's farthest corner crosses it. */
static vec3 walk_outwards(const box3 *box, vec3 from, double radius)
{
    vec3 way = vec3_sub(box_farthest(box), from);
    double a = vec3_dot(way, way);
    double b = vec3_dot(way, from);
    double c = lesser(vec3_dot(from, from) - square(radius), 0);
    double share = a > 0 ? (sqrt(b * b - a * c) - b) / a : 0;
    return box_nearest(box, vec3_add_scaled(from, share, way));
}

projection tnt_cell_project(const cell *c, vec3 point)
{
    const box3 *box = &c->box;
    vec3 clamped = box_nearest(box, point);
    double length = vec3_length(clamped);
    if (length >= c->distance.lo && length <= c->distance.hi)
        return (projection){clamped, loose_axes(box, point), 1, false};

    double radius =
        length < c->distance.lo ? c->distance.lo * (1 + INSIDE) : c->distance.hi * (1 - INSIDE);
    double scale = scale_near_radius(box, point, radius);
    vec3 loose = loose_axes(box, vec3_scale(point, scale));
    vec3 moving = vec3_mul(point, loose);
    clamped = scaled_into(box, point, scale);
    if (vec3_dot(moving, moving) < 1e-200) {
        bool too_near = vec3_length(clamped) < c->distance.lo;
        return (projection){too_near ? walk_outwards(box, clamped, radius) : clamped, VEC3_ZERO, 0,
                            false};
    }
    vec3 held = vec3_sub(clamped, vec3_mul(clamped, loose));
    scale = sqrt(greater(square(radius) - vec3_dot(held, held), 0) / vec3_dot(moving, moving));
    return (projection){scaled_into(box, point, scale), loose, scale, true};
}

vec3 tnt_projection_slope(const projection *p, vec3 step)
{
    step = vec3_mul(step, p->loose);
    if (!p->on_limit)
        return step;
    vec3 outward = vec3_unit(vec3_mul(p->offset, p->loose));
    return vec3_scale(vec3_add_scaled(step, -vec3_dot(outward, step), outward), p->scale);
}
