/* The system that GSL solves, and its analytic Jacobian.
 *
 * A push has three components however many offsets are free, so three unknowns are enough: each
 * offset moves from its anchor along up to three directions, those in which the push changes
 * fastest. GSL takes no bounds, so the moved offset is projected back into its cell. */
#ifndef TNT_RESIDUAL_H
#define TNT_RESIDUAL_H

#include "solve/goal.h"

typedef struct {
    size_t stack;
    cell offsets;
    double weight; /* Count times exposure. */
    vec3 offset;   /* The best yet. */
    vec3 anchor;
    vec3 directions[AXES];
    projection trial;
} mover;

typedef struct {
    mover *movers;
    size_t mover_count;
    double eye;
    vec3 fixed_push; /* Of the searched stacks that cannot move. */
    goal goal;
    size_t unknowns;
    uint64_t steps; /* Work done since the caller last cleared this. */
} push_system;

/* The total push at the movers' best offsets. */
vec3 tnt_system_push(const push_system *system);

/* Anchors the movers where they are, and sets their directions and `unknowns` for the components
 * of the push that are 1 in `rows`. A mover on a limit is freed if `descent`, the way that the push
 * should go, leads it inside. */
void tnt_system_anchor(push_system *system, vec3 rows, vec3 descent);

/* Sets each mover's trial for these unknowns, and returns the total push. */
vec3 tnt_system_try(push_system *system, const double *unknowns);

/* slopes[j] is the derivative of that push by unknown j. */
void tnt_system_slopes(push_system *system, vec3 slopes[AXES]);

#endif
