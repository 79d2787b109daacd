/* The target in push space. For one arc the landing is affine in the push, so the target is a box
 * that the searched stacks' push has to reach, and a miss is `reach` times the distance from it. */
#ifndef TNT_GOAL_H
#define TNT_GOAL_H

#include "solve/problem.h"

/* The target as seen from the projectile's start. */
typedef struct {
    box3 box;     /* Finite: cut off where no shot can land. */
    vec3 aimed;   /* 1 on the axes that matter, 0 on the free ones. */
    double slack; /* Blocks by which rounding may move a landing at these coordinates. */
} aim;

typedef struct {
    box3 box;
    span allowed_lift; /* Of the push's y. */
    span aimed_lift;
    double reach;
} goal;

aim tnt_aim_at(const problem *p, const box3 *target);

static inline goal goal_of(const problem *p, const aim *at, vec3 fixed_velocity, size_t arc)
{
    const arc_table *arcs = &p->arcs;
    double own = fixed_velocity.y;
    vec3 shift = vec3_of(-fixed_velocity.x, arcs->rise[arc] - own, -fixed_velocity.z);
    return (goal){
        .box = {vec3_add_scaled(shift, arcs->inverse[arc], at->box.lo),
                vec3_add_scaled(shift, arcs->inverse[arc], at->box.hi)},
        .allowed_lift = {arcs->allowed_lift[arc].lo - own, arcs->allowed_lift[arc].hi - own},
        .aimed_lift = {arcs->aimed_lift[arc].lo - own, arcs->aimed_lift[arc].hi - own},
        .reach = arcs->reach[arc],
    };
}

/* The pushes within `lift` that miss least. */
static inline box3 goal_within_lift(const goal *g, span lift)
{
    box3 box = g->box;
    box.lo.y = clamp(box.lo.y, lift.lo, lift.hi);
    box.hi.y = clamp(box.hi.y, lift.lo, lift.hi);
    return box;
}

/* The push-space distance from those pushes to the target: 0 unless the lift rules the target out.
 */
static inline double goal_lift_gap(const goal *g, span lift)
{
    return greater(greater(lift.lo - g->box.hi.y, g->box.lo.y - lift.hi), 0);
}

static inline bool goal_limits_lift(const goal *g)
{
    return isfinite(g->allowed_lift.lo) || isfinite(g->allowed_lift.hi);
}

#endif
