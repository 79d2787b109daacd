/* Pistons, the blocks that they move, and what those do to entities. */
#ifndef TNT_PISTONS_H
#define TNT_PISTONS_H

#include "machine/level/level.h"

extern const mechanism TNT_PISTONS;

#endif
