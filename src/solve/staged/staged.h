/* The sources of candidates for a spec whose stacks explode in different ticks. */
#ifndef TNT_STAGED_H
#define TNT_STAGED_H

#include "rank/source.h"

source_maker tnt_staged_source;

/* The same, briefly, for the one best design that changes at most one quantity. */
source_maker tnt_staged_change_source;

#endif
