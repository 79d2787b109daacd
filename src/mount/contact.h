/* Whether a floor or a wall meets its TNT widely enough: wherever the kick leaves it, and once it
 * is seated, with the two shoves in either order. `axis` is the wall's, or y for a floor. */
#ifndef TNT_CONTACT_H
#define TNT_CONTACT_H

#include "mount/stops.h"

/* A long shove takes TNT past a narrow block, so a twin in the next cell takes over. */
typedef struct {
    placement block;
    placement twin; /* It has no piece unless it is needed. */
} holder;

bool tnt_holds_alone(const part *candidate, const stop stops[AXES], int axis);

/* Whether the part needs a twin, and holds with one. If so, `h` gets it. */
bool tnt_holds_with_twin(const part *candidate, const stop stops[AXES], int axis, holder *h);

#endif
