/* Counts, offsets and T for a spec's own stacks. docs/solver.md has the method. */
#ifndef TNT_SOLVE_H
#define TNT_SOLVE_H

#include "solve/problem/problem.h"
#include "solve/sources/sources.h"
#include "solve/staged/staged.h"
#include "solve/table/table.h"

#endif
