/* When the pistons fire, and whether they are out of the way by the blast. */
#ifndef TNT_TIMING_H
#define TNT_TIMING_H

#include "mount/assemble.h"

/* The spaces that the projectile sweeps in its first move: up, along the faster level axis, and
 * along the other. */
void tnt_first_legs(const proposal *p, box3 legs[AXES]);

/* Whether the projectile may be lit before the charges' pistons are at rest. */
bool tnt_seats_move_together(const proposal *p);

/* The most game ticks from priming the projectile to powering its first piston; it may be negative.
 * The second piston may still be retracting at the blast, unless that would change the shot: a
 * block in motion is not where the replay has it. */
int tnt_latest_shove(const proposal *p, const sight *rays);

/* Once the TNT has landed, if there is time. */
int tnt_first_shove(const proposal *p, const layout *mount, int seat);

#endif
