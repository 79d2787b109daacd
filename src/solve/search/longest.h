/* The longest shot of TNT whose offsets are free within boxes. */
#ifndef TNT_LONGEST_H
#define TNT_LONGEST_H

#include "solve/search/search.h"

/* In blocks: a longest shot is proven if none is longer by this much. */
#define RANGE_RESOLUTION 1e-3

/* Leaves in the shortlist the longest shot that keeps to its arc's lift, with what it falls short
 * of `far` as its miss. `proven` with an empty shortlist means that there is no such shot. */
tnt_status tnt_search_longest(search *s, double far, bool *proven, tnt_message *error);

#endif
