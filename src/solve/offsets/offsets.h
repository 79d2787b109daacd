/* The continuous work: with the counts and T chosen, GSL moves offsets until the push meets its
 * goal. */
#ifndef TNT_OFFSETS_H
#define TNT_OFFSETS_H

#include "solve/problem/problem.h"

/* residual.c: the system that GSL solves, and its analytic Jacobian.
 *
 * A push has three components however many offsets are free, so three unknowns are enough: each
 * offset moves from its anchor along up to three directions, those in which the push changes
 * fastest. GSL takes no bounds, so the moved offset is projected back into its cell. */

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

/* refine.c: the calls to GSL. */

typedef struct refiner refiner;

/* NULL if memory ran out. */
refiner *tnt_refiner_create(void);
void tnt_refiner_free(refiner *p);

/* Moves each mover's offset from where it is to a local optimum, giving up early on one that
 * plainly misses by more than `allowed`. Returns the miss in blocks. */
double tnt_refine_offsets(refiner *p, push_system *system, double allowed);

/* lagrangian.c: the function that GSL minimizes in order to lower a figure, and its analytic
 * gradient.
 *
 * Every limit says that some quantity lies in a convex set. The augmented Lagrangian adds to the
 * objective that quantity's squared distance from the set, after a shift which stands for its
 * multiplier. Counts may be unknowns too, and are then not whole. */

enum { UNKNOWNS_PER_STACK = AXES + 1 }; /* Its offset, and then its count. */

typedef struct {
    size_t stack;
    cell offsets;
    span counts;
    double exposure;
    vec3 offset;
    double count;

    double offset_unit; /* Blocks for each unit of an unknown. */
    vec3 box_shift;
    double distance_shift, count_shift;
} varied_stack;

typedef struct {
    objective minimize;
    varied_stack *stacks;
    size_t stack_count;
    double eye;
    vec3 fixed_push;
    goal goal;
    double radius; /* How far from the goal's box the push may be. */
    double most_charges;

    double push_unit, count_unit, wobble_unit;
    double penalty;
    vec3 goal_shift;
    double lift_shift, total_shift;
    uint64_t steps; /* Work done since the caller last cleared this. */
} lagrangian;

/* Chooses units in which all terms are of a size, clears the shifts, and gives the unknowns of the
 * stacks as they are. */
void tnt_lagrangian_begin(lagrangian *l, double *unknowns);

/* Moves the stacks to these unknowns. `gradient` may be NULL. */
double tnt_lagrangian_value(lagrangian *l, const double *unknowns, double *gradient);

/* Updates the multipliers for the stacks as they are, and multiplies the penalty by `growth`.
 * Returns the largest change in a shift, which is 0 at a constrained minimum. */
double tnt_lagrangian_update(lagrangian *l, double growth);

/* minimize.c: the calls to gsl_multimin. */

typedef struct minimizer minimizer;

/* NULL if memory ran out. */
minimizer *tnt_minimizer_create(size_t most_stacks);
void tnt_minimizer_free(minimizer *m);

/* Moves the stacks from where they are to a local minimum, until the limits hold to `precision`,
 * relative. They are left within their own limits. Returns false if the goal was not met. */
bool tnt_minimize(minimizer *m, lagrangian *l, double precision);

#endif
