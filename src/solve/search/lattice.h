/* With their places fixed, up to three stacks with independent pushes span a lattice in push space.
 * Their counts need no branching: the lattice points near a goal can be listed directly. */
#ifndef TNT_LATTICE_H
#define TNT_LATTICE_H

#include "solve/search/search.h"

/* A family of parallel lattice planes, one for each count of a basis stack; or the one plane that
 * holds the whole lattice. */
typedef struct {
    vec3 normal;
    double spacing;
} plane_family;

typedef struct lattice {
    vec3 aimed;
    size_t rank;       /* Stacks in the basis. */
    size_t dimensions; /* Axes that are aimed at. */
    size_t basis[AXES];
    vec3 pushes[AXES];
    vec3 frame[AXES];          /* Orthonormal; the first i span the first i pushes. */
    double upper[AXES][AXES];  /* upper[i][j] = frame[i] . pushes[j], zero below the diagonal. */
    plane_family planes[AXES]; /* One for each dimension. */
} lattice;

/* The lattice, moved by the push of the other members, whose counts are fixed in the region. */
typedef struct {
    const lattice *lattice;
    vec3 fixed_velocity;
    double fixed_total;
    double size; /* The longest that the sum of all the pushes can be; it scales their rounding. */
} coset;

/* The region's places must all be settled. */
void tnt_lattice_init(lattice *l, const search *s);
coset tnt_lattice_coset(const lattice *l, const search *s);

/* For each of `count` arcs from `first`, a lower bound on the miss. Returns false, without
 * setting them, if it is plain that all are above `allowed`. */
bool tnt_coset_screen(const coset *c, const search *s, size_t first, size_t count, double allowed,
                      double *misses);

/* Offers the point found by rounding one count after another. */
void tnt_coset_round(const coset *c, search *s, size_t arc);

/* Offers every point that could rank. Returns false, having offered none, if there are too many. */
bool tnt_coset_enumerate(const coset *c, search *s, size_t arc);

#endif
