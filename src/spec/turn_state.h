/* A block's state, turned. */
#ifndef TNT_TURN_STATE_H
#define TNT_TURN_STATE_H

#include "model/turning.h"

/* The state of the true mirror image, even where the game's own mirror leaves a block as it was.
 * Text that is no state, or that does not change, is copied. NULL if memory ran out. */
char *tnt_state_turned(const char *written, turning how);

#endif
