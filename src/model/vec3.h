/* Vectors, intervals and boxes. Sums run x, y, z, which is the game's order. */
#ifndef TNT_VEC3_H
#define TNT_VEC3_H

#include <math.h>
#include <stdbool.h>
#include <stdint.h>

enum { AXIS_X, AXIS_Y, AXIS_Z, AXES };

typedef union {
    struct {
        double x, y, z;
    };
    double axis[AXES];
} vec3;

typedef struct {
    double lo, hi;
} span;

typedef struct {
    vec3 lo, hi;
} box3;

/* Unlike fmin and fmax, these compile to one instruction. */
static inline double lesser(double a, double b)
{
    return a < b ? a : b;
}

static inline double greater(double a, double b)
{
    return a > b ? a : b;
}

static inline double clamp(double value, double lo, double hi)
{
    return lesser(greater(value, lo), hi);
}

static inline double square(double value)
{
    return value * value;
}

/* How far `value` lies outside [lo, hi]. */
static inline double outside(double value, double lo, double hi)
{
    return greater(greater(lo - value, value - hi), 0);
}

static inline span span_including(span s, double value)
{
    return (span){lesser(s.lo, value), greater(s.hi, value)};
}

static inline vec3 vec3_of(double x, double y, double z)
{
    return (vec3){{x, y, z}};
}

static inline vec3 vec3_load(const double from[AXES])
{
    return vec3_of(from[0], from[1], from[2]);
}

static inline vec3 vec3_of_cell(const int32_t cell[AXES])
{
    return vec3_of(cell[AXIS_X], cell[AXIS_Y], cell[AXIS_Z]);
}

static inline void vec3_store(vec3 v, double to[AXES])
{
    to[0] = v.x;
    to[1] = v.y;
    to[2] = v.z;
}

static inline vec3 vec3_add(vec3 a, vec3 b)
{
    return vec3_of(a.x + b.x, a.y + b.y, a.z + b.z);
}

static inline vec3 vec3_sub(vec3 a, vec3 b)
{
    return vec3_of(a.x - b.x, a.y - b.y, a.z - b.z);
}

static inline vec3 vec3_scale(vec3 v, double factor)
{
    return vec3_of(v.x * factor, v.y * factor, v.z * factor);
}

static inline vec3 vec3_add_scaled(vec3 a, double factor, vec3 b)
{
    return vec3_add(a, vec3_scale(b, factor));
}

/* Component by component. */
static inline vec3 vec3_mul(vec3 a, vec3 b)
{
    return vec3_of(a.x * b.x, a.y * b.y, a.z * b.z);
}

static inline vec3 vec3_abs(vec3 v)
{
    return vec3_of(fabs(v.x), fabs(v.y), fabs(v.z));
}

static inline vec3 vec3_floor(vec3 v)
{
    return vec3_of(floor(v.x), floor(v.y), floor(v.z));
}

static inline double vec3_dot(vec3 a, vec3 b)
{
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static inline vec3 vec3_cross(vec3 a, vec3 b)
{
    return vec3_of(a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x);
}

static inline double vec3_length(vec3 v)
{
    return sqrt(vec3_dot(v, v));
}

static inline double level_distance(vec3 a, vec3 b)
{
    return sqrt(square(a.x - b.x) + square(a.z - b.z));
}

/* Straight up for a vector that has no direction. */
static inline vec3 vec3_unit(vec3 v)
{
    double length = vec3_length(v);
    return length > 0 ? vec3_scale(v, 1 / length) : vec3_of(0, 1, 0);
}

static inline bool vec3_equal(vec3 a, vec3 b)
{
    return a.x == b.x && a.y == b.y && a.z == b.z;
}

#define VEC3_ZERO vec3_of(0, 0, 0)

static inline box3 box_of_cell(vec3 cell)
{
    return (box3){cell, vec3_add(cell, vec3_of(1, 1, 1))};
}

static inline box3 box_moved(const box3 *box, vec3 by)
{
    return (box3){vec3_add(box->lo, by), vec3_add(box->hi, by)};
}

static inline box3 box_grown(const box3 *box, double by)
{
    return (box3){vec3_sub(box->lo, vec3_of(by, by, by)), vec3_add(box->hi, vec3_of(by, by, by))};
}

/* The space that a box sweeps, roughly, as it moves. */
static inline box3 box_stretched(const box3 *box, vec3 move)
{
    box3 swept;
    for (int i = 0; i < AXES; i++) {
        swept.lo.axis[i] = box->lo.axis[i] + lesser(move.axis[i], 0);
        swept.hi.axis[i] = box->hi.axis[i] + greater(move.axis[i], 0);
    }
    return swept;
}

static inline bool boxes_overlap(const box3 *a, const box3 *b)
{
    return a->lo.x < b->hi.x && a->hi.x > b->lo.x && a->lo.y < b->hi.y && a->hi.y > b->lo.y &&
           a->lo.z < b->hi.z && a->hi.z > b->lo.z;
}

/* Its faces count as inside. */
static inline bool box_holds(const box3 *box, vec3 at)
{
    return greater(greater(greater(box->lo.x - at.x, at.x - box->hi.x),
                           greater(box->lo.y - at.y, at.y - box->hi.y)),
                   greater(box->lo.z - at.z, at.z - box->hi.z)) <= 0;
}

static inline double gap_on_axis(const box3 *a, const box3 *b, int axis)
{
    return greater(
        greater(a->lo.axis[axis] - b->hi.axis[axis], b->lo.axis[axis] - a->hi.axis[axis]), 0);
}

static inline void box_include(box3 *box, vec3 place)
{
    for (int axis = 0; axis < AXES; axis++) {
        box->lo.axis[axis] = lesser(box->lo.axis[axis], place.axis[axis]);
        box->hi.axis[axis] = greater(box->hi.axis[axis], place.axis[axis]);
    }
}

static inline vec3 box_nearest(const box3 *box, vec3 to)
{
    return vec3_of(clamp(to.x, box->lo.x, box->hi.x), clamp(to.y, box->lo.y, box->hi.y),
                   clamp(to.z, box->lo.z, box->hi.z));
}

static inline double box_distance(const box3 *box, vec3 to)
{
    return vec3_length(vec3_sub(to, box_nearest(box, to)));
}

/* The corner that lies furthest in a direction. */
static inline vec3 box_corner(const box3 *box, vec3 direction)
{
    return vec3_of(direction.x > 0 ? box->hi.x : box->lo.x, direction.y > 0 ? box->hi.y : box->lo.y,
                   direction.z > 0 ? box->hi.z : box->lo.z);
}

static inline vec3 box_centre(const box3 *box)
{
    return vec3_scale(vec3_add(box->lo, box->hi), 0.5);
}

/* The corner furthest from the origin. */
static inline vec3 box_farthest(const box3 *box)
{
    return box_corner(box, box_centre(box));
}

#endif
