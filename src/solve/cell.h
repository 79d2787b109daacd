/* A cell: the offsets that lie in a box and within a range of distances. */
#ifndef TNT_CELL_H
#define TNT_CELL_H

#include "model/push.h"

/* Rounding may put an offset that is on a distance limit this far past it. */
#define DISTANCE_SLACK 1e-12

typedef struct {
    box3 box;
    span distance;
    bool has_centre; /* The offset 0, which gives no push, is allowed too if the box holds it. */
} cell;

static inline bool cell_holds_centre(const cell *c)
{
    return c->has_centre && box_distance(&c->box, VEC3_ZERO) == 0;
}

/* The distances that the cell's offsets have. Empty, lo > hi, if it has none. */
static inline span cell_distances(const cell *c)
{
    return (span){greater(c->distance.lo - DISTANCE_SLACK, box_distance(&c->box, VEC3_ZERO)),
                  lesser(c->distance.hi + DISTANCE_SLACK, vec3_length(box_farthest(&c->box)))};
}

static inline bool cell_is_empty(const cell *c)
{
    span distances = cell_distances(c);
    return distances.lo > distances.hi && !cell_holds_centre(c);
}

/* An offset of the cell near a point, and how it follows that point. */
typedef struct {
    vec3 offset;
    vec3 loose;    /* 1 on the axes that the box does not hold, else 0. */
    double scale;  /* What the loose components were multiplied by. */
    bool on_limit; /* Whether a distance limit holds it. */
} projection;

/* The cell must not be empty. */
projection tnt_cell_project(const cell *c, vec3 point);

/* How the projected offset moves as the point moves by `step`. */
vec3 tnt_projection_slope(const projection *p, vec3 step);

#endif
