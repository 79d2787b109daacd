/* Arcs that come down on level ground. The upward launch velocity alone decides the tick in which
 * the projectile lands. For any one such tick the landing is still affine in the push, so the same
 * searches serve: only the reach differs, and the lift is kept to a narrow band. */
#ifndef TNT_LANDING_H
#define TNT_LANDING_H

#include "solve/arcs.h"

/* Refills `arcs`, which has room for all of `allowed`, with the flights that land in tick `tick`.
 * `aloft` has an arc for every tick, as long as a flight can keep above the ground.
 * `allowed` is an arc for each allowed T. The projectile must start at or above the ground. */
void tnt_arcs_landing_in(arc_table *arcs, int tick, const cannon *gun, const arc_table *aloft,
                         const arc_table *allowed);

#endif
