/* Blocks by state, such as "minecraft:oak_slab[type=top]". */
#ifndef TNT_CATALOGUE_H
#define TNT_CATALOGUE_H

#include "world/blocks.h"

/* Fills in what the block's state tells: its shapes, unless it has its own, and how it behaves.
 * Refuses a block whose effect is not modelled. */
tnt_status tnt_catalogue_describe(block *b, const char *path, tnt_message *error);

#endif
