/* The objectives that vary smoothly with the offsets. A design's figure is how far its apex is
 * above its start, or its sensitivity: in blocks, and never negative. */
#ifndef TNT_FIGURE_H
#define TNT_FIGURE_H

#include "shot/cannon.h"

#include <tntsolve/shot.h>

#define FIGURE_RESOLUTION 1e-6

static inline bool has_figure(objective minimize)
{
    return minimize == MINIMIZE_APEX || minimize == MINIMIZE_SENSITIVITY;
}

/* In whole units of the resolution, so that near ties are ties. */
static inline double figure_cost(double figure)
{
    return ceil((figure - HEIGHT_SLACK) / FIGURE_RESOLUTION);
}

/* The place whose offset is TNT_OFFSET_NUDGE more on one axis. */
static inline vec3 nudged_place(const stack_spec *stack, vec3 place, int axis)
{
    place.axis[axis] += stack->by_position ? -TNT_OFFSET_NUDGE : TNT_OFFSET_NUDGE;
    return place;
}

/* As tnt_push_wobble, for one of a stack's charges and with its exposure. */
double tnt_stack_wobble(const cannon *gun, size_t stack, vec3 place);

/* By the formulas. `reach` is how far the landing moves for each unit of push. */
double tnt_figure(const cannon *gun, objective minimize, const design *plan, double reach);

#endif
