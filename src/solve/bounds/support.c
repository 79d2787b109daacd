#include "solve/bounds/bounds.h"

/* The push has no direction at the centre itself, so the centre is left out. */
#define SHORTEST 1e-100
/* At the eye, a lag is the root of a difference that cancels, and is good only to this. */
#define LAG_NOISE 1e-7

/* Maximises (w . e)(1/|e| - 1/reach) over a box and a range of lengths. */
typedef struct {
    const box3 *box;
    span length;
    vec3 direction;
    double fading; /* 1/reach */
    double best;
    vec3 best_point;
} maximiser;

static void consider(maximiser *m, vec3 point)
{
    double value = vec3_dot(m->direction, point) * (1 / vec3_length(point) - m->fading);
    if (value > m->best) {
        m->best = value;
        m->best_point = point;
    }
}

/* On the line foot + t * along, where foot is at right angles to the unit `along`, the function is
 * (c + p t)(1/R - fading) with R^2 = s^2 + t^2. Its slope has the sign of
 *     g(t) = p s^2 - c t - p fading R^3.
 * For p > 0, g is concave, so the only local maximum is its larger root, and Newton's method from
 * the right descends to it without overshooting. Returns NAN if it is not within `range`. */
static double peak_on_line(double c, double p, double s2, double fading, span range)
{
    double t = range.hi;
    for (int i = 0; i < 60; i++) {
        double r = sqrt(s2 + t * t);
        double g = p * s2 - c * t - p * fading * r * r * r;
        double slope = -c - 3 * p * fading * r * t;
        if (g >= 0)
            return i > 0 ? t : NAN;
        if (slope >= 0)
            return NAN;
        double step = g / slope;
        t -= step;
        if (t <= range.lo)
            return NAN;
        if (step < 1e-8 * r)
            break;
    }
    return t;
}

static void consider_segment(maximiser *m, vec3 foot, vec3 along, span range)
{
    if (range.lo > range.hi)
        return;
    double p = vec3_dot(m->direction, along);
    if (p < 0) {
        p = -p;
        along = vec3_scale(along, -1);
        range = (span){-range.hi, -range.lo};
    }
    consider(m, vec3_add_scaled(foot, range.lo, along));
    consider(m, vec3_add_scaled(foot, range.hi, along));
    double peak =
        peak_on_line(vec3_dot(m->direction, foot), p, vec3_dot(foot, foot), m->fading, range);
    if (!isnan(peak))
        consider(m, vec3_add_scaled(foot, peak, along));
}

/* The part of a line within `range` and at an allowed length. */
static void consider_line(maximiser *m, vec3 foot, vec3 along, span range)
{
    double s2 = vec3_dot(foot, foot);
    if (range.lo > range.hi || s2 > square(m->length.hi))
        return;
    double outer = sqrt(square(m->length.hi) - s2);
    range = (span){greater(range.lo, -outer), lesser(range.hi, outer)};
    if (s2 >= square(m->length.lo)) {
        consider_segment(m, foot, along, range);
        return;
    }
    double inner = sqrt(square(m->length.lo) - s2);
    consider_segment(m, foot, along, (span){range.lo, lesser(range.hi, -inner)});
    consider_segment(m, foot, along, (span){greater(range.lo, inner), range.hi});
}

/* At any one length the best point of a plane, or of space, lies along the direction's part within
 * it. So inside a face, or inside the box, only that ray can hold the maximum. */
static void consider_ray(maximiser *m, vec3 foot, int held_axis)
{
    vec3 along = m->direction;
    if (held_axis < AXES)
        along.axis[held_axis] = 0;
    if (vec3_dot(along, along) < 1e-200)
        along.axis[(held_axis + 1) % AXES] = 1;
    along = vec3_unit(along);
    span range = {0, INFINITY};
    for (int i = 0; i < AXES; i++) {
        double lo = m->box->lo.axis[i];
        double hi = m->box->hi.axis[i];
        if (i == held_axis)
            continue;
        if (along.axis[i] == 0) {
            if (lo > 0 || hi < 0)
                return;
            continue;
        }
        double a = lo / along.axis[i];
        double b = hi / along.axis[i];
        range = (span){greater(range.lo, lesser(a, b)), lesser(range.hi, greater(a, b))};
    }
    consider_line(m, foot, along, range);
}

static int sides_on(const box3 *box, int axis)
{
    return box->lo.axis[axis] < box->hi.axis[axis] ? 2 : 1;
}

static double side(const box3 *box, int axis, int which)
{
    return (which ? box->hi : box->lo).axis[axis];
}

static void consider_faces_and_edges(maximiser *m)
{
    const box3 *box = m->box;
    for (int a = 0; a < AXES; a++) {
        int b = (a + 1) % AXES;
        int c = (a + 2) % AXES;
        for (int i = 0; i < sides_on(box, a) && sides_on(box, b) + sides_on(box, c) == 4; i++) {
            vec3 foot = VEC3_ZERO;
            foot.axis[a] = side(box, a, i);
            consider_ray(m, foot, a);
        }
        vec3 along = VEC3_ZERO;
        along.axis[a] = 1;
        for (int i = 0; i < sides_on(box, b) && sides_on(box, a) == 2; i++) {
            for (int j = 0; j < sides_on(box, c); j++) {
                vec3 foot = VEC3_ZERO;
                foot.axis[b] = side(box, b, i);
                foot.axis[c] = side(box, c, j);
                consider_line(m, foot, along, (span){box->lo.axis[a], box->hi.axis[a]});
            }
        }
    }
}

/* Of the box's points no longer than some length, the one furthest along w is clamp(t w) for some
 * t. So if that path ends at an allowed length and the maximum is positive, the maximum is on it.
 */
static bool consider_path(maximiser *m)
{
    const box3 *box = m->box;
    vec3 w = m->direction;
    vec3 enters = VEC3_ZERO;
    vec3 leaves = VEC3_ZERO;
    vec3 point = box_nearest(box, VEC3_ZERO);
    vec3 end = point;
    for (int i = 0; i < AXES; i++) {
        if (fabs(w.axis[i]) < 1e-100)
            continue;
        double a = box->lo.axis[i] / w.axis[i];
        double b = box->hi.axis[i] / w.axis[i];
        enters.axis[i] = lesser(a, b);
        leaves.axis[i] = greater(a, b);
        end.axis[i] = leaves.axis[i] > 0 ? side(box, i, w.axis[i] > 0) : point.axis[i];
    }
    if (vec3_dot(end, end) < square(m->length.lo))
        return false;
    if (vec3_dot(point, point) >= square(m->length.lo))
        consider(m, point);

    double t = 0;
    while (isfinite(t)) {
        vec3 along = VEC3_ZERO;
        vec3 foot = point;
        double next = INFINITY;
        for (int i = 0; i < AXES; i++) {
            if (leaves.axis[i] <= t) {
                foot.axis[i] = end.axis[i];
            } else if (enters.axis[i] <= t) {
                foot.axis[i] = 0;
                along.axis[i] = w.axis[i];
                next = lesser(next, leaves.axis[i]);
            } else {
                next = lesser(next, enters.axis[i]);
            }
        }
        double speed = vec3_length(along);
        if (speed > 0)
            consider_line(m, foot, vec3_scale(along, 1 / speed), (span){t * speed, next * speed});
        t = next;
    }
    return m->best > 0;
}

/* Where every push points backwards the function is quasiconvex, so the maximum is at a corner,
 * unless a limit on the length cuts that corner off. */
static bool consider_corners(maximiser *m)
{
    vec3 farthest = box_farthest(m->box);
    if (vec3_dot(farthest, farthest) > square(m->length.hi) || box_distance(m->box, VEC3_ZERO) == 0)
        return false;
    maximiser corners = *m;
    for (int i = 0; i < 8; i++)
        consider(&corners,
                 vec3_of(side(m->box, 0, i & 1), side(m->box, 1, i & 2), side(m->box, 2, i & 4)));
    if (vec3_dot(corners.best_point, corners.best_point) < square(m->length.lo))
        return false;
    *m = corners;
    return true;
}

/* The best e for one value of the lag. */
static vec3 best_line_to_eye(const push_set *set, vec3 direction, double lag)
{
    double reach = BLAST_REACH + lag;
    vec3 straight = vec3_scale(direction, set->length.lo);
    if (vec3_equal(box_nearest(&set->box, straight), straight))
        return straight;
    /* Widened a little, so that rounding cannot lose a cell that only touches a limit. */
    span length = {set->length.lo * (1 - 4e-15), lesser(set->length.hi, reach) * (1 + 4e-15)};
    maximiser m = {&set->box, length, direction, 1 / reach, -INFINITY, box_farthest(&set->box)};
    bool faces_away = vec3_dot(direction, box_corner(&set->box, direction)) < 0;
    if (!(faces_away ? consider_corners(&m) : consider_path(&m))) {
        consider_ray(&m, VEC3_ZERO, AXES);
        consider_faces_and_edges(&m);
    }
    return m.best_point;
}

static vec3 push_with_lag(vec3 line, double lag)
{
    return vec3_scale(vec3_unit(line), greater(push_strength(vec3_length(line) - lag), 0));
}

static double lag_at(double distance, double height, double eye)
{
    height = clamp(height, -distance, distance);
    return sqrt(greater(square(distance) + eye * (2 * height + eye), 0)) - distance;
}

/* The lag grows with the offset's height, and at one height is monotonic in the distance. */
static span lag_range(const box3 *box, span distance, double eye)
{
    double straight_down = clamp(-box->lo.y, distance.lo, distance.hi);
    double least = lesser(lag_at(distance.lo, box->lo.y, eye), lag_at(distance.hi, box->lo.y, eye));
    return (span){
        lesser(least, lag_at(straight_down, box->lo.y, eye)),
        greater(lag_at(distance.lo, box->hi.y, eye), lag_at(distance.hi, box->hi.y, eye))};
}

/* Taking the lag as constant costs in proportion to the cell's width, and the tangent map only to
 * its square. With L the length to the eye, no second derivative of the push is longer than
 *     (2/sqrt 3) strength/L^2 + 2/(8 L) + 1/(8 R). */
static void flatten_if_small(push_set *set)
{
    const cell *offsets = &set->offsets;
    double nearest = box_distance(&offsets->box, VEC3_ZERO);
    double farthest = vec3_length(box_farthest(&offsets->box));
    if (!(nearest > offsets->distance.lo && farthest < lesser(offsets->distance.hi, BLAST_REACH)))
        return;
    double to_eye = box_distance(&set->box, VEC3_ZERO);
    double curvature = 1.155 * set->strongest / square(to_eye) + 2 / (BLAST_REACH * to_eye) +
                       1 / (BLAST_REACH * nearest);
    vec3 middle = box_centre(&offsets->box);
    vec3 half = vec3_sub(offsets->box.hi, middle);
    set->bend = curvature * vec3_dot(half, half) / 2 + 1e-15;
    set->is_flat = set->bend < span_width(set->lag) / (2 * BLAST_REACH);
    if (set->is_flat) {
        set->middle_push = tnt_push(middle, set->eye);
        set->slopes = tnt_push_jacobian(middle, set->eye);
    }
}

static vec3 flat_corner(const push_set *set, vec3 direction)
{
    return box_corner(&set->offsets.box, mat3_apply_transposed(&set->slopes, direction));
}

static vec3 flat_support(const push_set *set, vec3 direction)
{
    vec3 step = vec3_sub(flat_corner(set, direction), box_centre(&set->offsets.box));
    return vec3_add_scaled(vec3_add(set->middle_push, mat3_apply(&set->slopes, step)), set->bend,
                           direction);
}

bool tnt_push_set_init(push_set *set, const cell *offsets, double eye)
{
    if (cell_is_empty(offsets))
        return false;
    span distance = cell_distances(offsets);
    *set = (push_set){.offsets = *offsets, .eye = eye, .box = offsets->box};
    set->can_idle = distance.hi >= BLAST_REACH || cell_holds_centre(offsets);
    set->can_push = distance.lo < BLAST_REACH && distance.lo <= distance.hi;
    set->strongest = push_strength(distance.lo);
    distance.hi = lesser(distance.hi, BLAST_REACH);
    set->length = distance;
    if (eye > 0 && set->can_push) {
        set->box.lo.y += eye;
        set->box.hi.y += eye;
        set->lag = lag_range(&offsets->box, distance, eye);
        double shortest = distance.lo + set->lag.lo;
        set->length.lo =
            greater(shortest > LAG_NOISE ? shortest : 0, box_distance(&set->box, VEC3_ZERO));
        set->length.hi = greater(distance.hi + set->lag.hi, LAG_NOISE);
        flatten_if_small(set);
    }
    set->can_idle |= set->length.lo <= 0;
    set->length.lo = greater(set->length.lo, SHORTEST);
    return true;
}

static vec3 or_idle(const push_set *set, vec3 direction, vec3 push)
{
    return set->can_idle && vec3_dot(direction, push) < 0 ? VEC3_ZERO : push;
}

static bool is_best_idle(const push_set *set, vec3 direction)
{
    return !set->can_push ||
           (set->can_idle && vec3_dot(direction, box_corner(&set->box, direction)) < 0);
}

vec3 tnt_push_set_support(const push_set *set, vec3 direction)
{
    if (is_best_idle(set, direction))
        return VEC3_ZERO;
    if (set->is_flat)
        return flat_support(set, direction);
    /* The largest lag gives the strongest pushes, and the smallest the weakest. */
    vec3 push = push_with_lag(best_line_to_eye(set, direction, set->lag.hi), set->lag.hi);
    double along = vec3_dot(direction, push);
    if (set->eye > 0 && along > set->strongest)
        return vec3_scale(direction, set->strongest);
    if (set->eye > 0 && along < 0) {
        if (set->length.hi >= BLAST_REACH + set->lag.lo)
            return VEC3_ZERO;
        push = push_with_lag(best_line_to_eye(set, direction, set->lag.lo), set->lag.lo);
    }
    return or_idle(set, direction, push);
}

vec3 tnt_push_set_guess(const push_set *set, vec3 direction)
{
    if (is_best_idle(set, direction))
        return VEC3_ZERO;
    if (set->is_flat)
        return tnt_push(flat_corner(set, direction), set->eye);
    vec3 offset = best_line_to_eye(set, direction, set->lag.hi);
    offset.y -= set->eye;
    vec3 first = tnt_push(tnt_cell_project(&set->offsets, offset).offset, set->eye);
    offset = tnt_push_offset(direction, BLAST_REACH * (1 - set->strongest), set->eye);
    vec3 second = tnt_push(tnt_cell_project(&set->offsets, offset).offset, set->eye);
    return or_idle(set, direction,
                   vec3_dot(direction, first) > vec3_dot(direction, second) ? first : second);
}
