/* Arcs that come down on a level surface. The upward launch velocity alone decides the tick in
 * which the projectile lands. For any one such tick the landing is still affine in the push, so the
 * same searches serve: only the reach differs, and the lift is kept to a narrow band. */
#ifndef TNT_LANDING_H
#define TNT_LANDING_H

#include "solve/problem.h"

typedef struct {
    int tick;
    double level; /* NAN for a pearl that strikes a wall, at whatever height. */
} impact;

/* Refills `arcs`, which has room for all of the problem's, with at most `most` flights that end
 * their fall as `at` says. `aloft` has an arc for every tick, as long as a flight can keep within
 * the heights and above the ground. */
void tnt_arcs_landing_in(arc_table *arcs, impact at, const problem *p, const arc_table *aloft,
                         size_t most);

#endif
