/* Where a descent may begin. The landing is linear in the stacks' pushes, so the best pushes can be
 * found without a guess, and then turned into places. */
#ifndef TNT_STARTS_H
#define TNT_STARTS_H

#include "calibrate/fit.h"

/* Each value's `now`, or else the middle of its range, or full exposure. */
estimate tnt_start_as_built(const fit *f);

estimate tnt_start_at_random(fit *f);

/* At random too, but as likely near the projectile as far from it. */
estimate tnt_start_in_reach(fit *f);

/* As if in open air, where no values have a lower cost than the one that this sets. */
estimate tnt_start_from_bursts(fit *f);

/* Over level ground. The upward pushes decide when each shot lands, so they are searched for. */
estimate tnt_start_from_craters(fit *f);

#endif
