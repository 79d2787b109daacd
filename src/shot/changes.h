/* How a design differs from the cannon as built. */
#ifndef TNT_CHANGES_H
#define TNT_CHANGES_H

#include "shot/cannon.h"

/* A design's cost is this for each change, plus the moves of its counts and ticks, which sum to
 * less. */
#define CHANGE_COST 2e11

static inline double move_cost(double from, double to)
{
    return isnan(from) || from == to ? 0 : CHANGE_COST + fabs(to - from);
}

static inline double ticks_now(const cannon *gun)
{
    return gun->now.ticks > 0 ? (double)gun->now.ticks : NAN;
}

double tnt_change_cost(const cannon *gun, const design *plan);

static inline size_t most_changes(const tnt_spec *spec)
{
    return (2 + AXES) * spec->stack_count + 1;
}

/* Returns how many there are. */
size_t tnt_list_changes(const cannon *gun, const design *plan, tnt_change *changes);

#endif
