/* A replay that ticks only where something can happen. It ends within a hundredth of a block of the
 * whole one, unless the very last of a slide goes over an edge. */
#ifndef TNT_QUICK_REPLAY_H
#define TNT_QUICK_REPLAY_H

#include "calibrate/craters.h"
#include "world/world.h"

/* Plays until tick T or the watched entity's end, and leaves only its position to be relied on. All
 * the charges must explode in tick 1. */
void tnt_play_quickly(world *w, const crater_law *craters, const flight_law *law, int ticks);

#endif
