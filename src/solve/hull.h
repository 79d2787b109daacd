/* The convex hull of every push that a region can make, and its distance from a goal. */
#ifndef TNT_HULL_H
#define TNT_HULL_H

#include "solve/goal.h"
#include "solve/region.h"
#include "solve/simplex.h"
#include "solve/support.h"

typedef struct {
    size_t stack;
    span count;
    bool is_placed; /* It has one push. */
    push_set pushes;
    double exposure;
    vec3 push;    /* Its one push, or else its furthest in the direction last asked for. */
    double along; /* How far that goes. */
} hull_part;

typedef struct {
    size_t part_count;
    hull_part *parts; /* The members that may fire. */
    span spare;       /* Charges to share out beyond each part's least. */
    bool guessing;    /* Use guessed supports, which give no bounds. */
    uint64_t steps;   /* Work done since the caller last cleared this. */

    /* The last direction tried, and the hull's furthest point that way. The same plane often
     * separates the next arc's goal too, and it starts the next region's search. */
    vec3 direction;
    vec3 furthest;
    bool has_furthest;
    simplex nearest; /* Encloses the hull's nearest point, after tnt_hull_miss. */
} hull;

tnt_status tnt_hull_init(hull *h, tnt_message *error);
void tnt_hull_release(hull *h);

/* Returns false if some stack has no allowed place in the region. */
bool tnt_hull_build(hull *h, const region *g);

/* The hull's furthest point in a unit direction. */
vec3 tnt_hull_support(hull *h, vec3 direction);

/* A lower bound on the miss, in blocks; INFINITY if it is more than `allowed`. */
double tnt_hull_miss(hull *h, const aim *at, const goal *g, double allowed);

#endif
