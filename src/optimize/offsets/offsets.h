/* Chooses the stacks' offsets, within the spec's limits. docs/optimize.md has the method. */
#ifndef TNT_OPTIMIZE_OFFSETS_H
#define TNT_OPTIMIZE_OFFSETS_H

#include "optimize/method/method.h"

cannon_method tnt_choose_offsets;

#endif
