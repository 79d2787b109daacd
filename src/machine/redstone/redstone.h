/* The parts that make, carry or obey power, and the blocks that follow their neighbours. */
#ifndef TNT_REDSTONE_H
#define TNT_REDSTONE_H

#include "machine/level/level.h"

extern const mechanism TNT_REDSTONE;

/* Works out what the state of a block just put at `at`, as `written`, leaves unsaid. */
void tnt_redstone_adopt(level *l, cell at, const char *written);

#endif
