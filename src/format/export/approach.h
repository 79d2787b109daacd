/* Charges that no block holds. Each blast throws those beside it, so they are summoned out of every
 * blast's reach, with a velocity that brings them to their place in their one move. */
#ifndef TNT_APPROACH_H
#define TNT_APPROACH_H

#include "world/world.h"

/* Whether a block of the world's, and not its ground, is right under the stack's `start`. */
bool tnt_rests_on_block(const world *w, const entity *stack);

/* Moves a stack that is about to explode to where it flies in from, and keeps its `start`. Does
 * nothing if blocks close every way. */
void tnt_fly_in(world *w, entity *stack);

#endif
