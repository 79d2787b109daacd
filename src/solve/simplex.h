/* The point of a segment, triangle or tetrahedron that is nearest to the origin: the inner step of
 * the Gilbert-Johnson-Keerthi distance algorithm. */
#ifndef TNT_SIMPLEX_H
#define TNT_SIMPLEX_H

#include "model/vec3.h"

typedef struct {
    vec3 point;
    vec3 direction; /* The one in which this point was the furthest. */
    double weight;  /* Its share of the nearest point. */
} simplex_vertex;

typedef struct {
    int count;
    simplex_vertex vertices[4];
} simplex;

/* Adds a vertex to a simplex of at most three, drops those that the nearest point does not need,
 * and returns that point. It is zero if four remain. */
vec3 tnt_simplex_add(simplex *s, vec3 point, vec3 direction);

#endif
