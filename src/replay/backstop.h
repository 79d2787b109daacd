/* Where a block has to be, to stop sand or a pearl that would fly on through its target. */
#ifndef TNT_BACKSTOP_H
#define TNT_BACKSTOP_H

#include "model/flight.h"

/* The first cell that is wholly ahead of a projectile at `now`, and that it goes on to meet. */
vec3 tnt_backstop_cell(tnt_projectile type, const flight_law *law, motion now);

#endif
