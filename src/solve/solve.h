/* Counts, offsets and T for a spec's own stacks. docs/solver.md has the method. */
#ifndef TNT_SOLVE_AREA_H
#define TNT_SOLVE_AREA_H

#include "solve/table/table.h"

#endif
