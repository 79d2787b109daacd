/* Levenberg-Marquardt within the spec's limits, from one start or from several. */
#ifndef TNT_DESCENT_H
#define TNT_DESCENT_H

#include "calibrate/fit.h"

/* A quick search suits a problem that differs by one shot from one already solved. */
typedef enum { SEARCH_QUICK, SEARCH_THOROUGH } search_effort;

/* Descends from one start. Replaces `*best` if it ends clearly lower. */
tnt_status tnt_fit_descend(fit *f, estimate start, estimate *best, tnt_message *error);

/* The best fit to the kept shots. `*best` is tried as a start too, unless its cost is INFINITY. */
tnt_status tnt_fit_search(fit *f, search_effort effort, estimate *best, tnt_message *error);

/* Moves each stepped or listed value to an allowed one beside it, and refits the rest. */
tnt_status tnt_fit_choose_steps(fit *f, estimate *best, tnt_message *error);

/* A descent over terrain tends to stop where a shot is a hair from landing a tick later, and then
 * rounding a value would move it by blocks. Steps back from there. */
void tnt_fit_leave_edges(fit *f, estimate *best);

/* How far the stack's distance is above its limits, or if negative below. */
double tnt_fit_excess_distance(const fit *f, size_t stack);

#endif
