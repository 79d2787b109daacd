/* How the game cuts a shape into boxes. The cuts matter: an entity inside a block stops at them,
 * and each box of a moving block shoves with its own leading face. */
#ifndef TNT_MERGE_H
#define TNT_MERGE_H

#include "world/blocks.h"

/* The same shape, with its boxes in `room`, which may be where they are already. Returns it as it
 * is if it is finer than any of the game's blocks. */
shape tnt_boxes_merged(shape s, box3 room[MAX_BLOCK_BOXES]);

#endif
