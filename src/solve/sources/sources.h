/* The sources of candidates that search a spec's own stacks. */
#ifndef TNT_SOURCES_H
#define TNT_SOURCES_H

#include "rank/source.h"

/* Counts, offsets and T: by the formulas in open air, or else by replay. */
source_maker tnt_stack_source;

/* The same, briefly, for the one best design that changes at most one quantity. */
source_maker tnt_single_change_source;

/* For a spec with loose TNT. */
source_maker tnt_loose_source;

/* The longest shot, if any, that ends at the height of a level target. */
source_maker tnt_reach_source;

#endif
