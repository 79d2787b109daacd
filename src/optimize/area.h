/* The points that stand for an area. A height that is free stays free. */
#ifndef TNT_OPTIMIZE_AREA_H
#define TNT_OPTIMIZE_AREA_H

#include "spec/spec.h"

enum { AREA_SIDE = 32, AREA_POINTS = AREA_SIDE * AREA_SIDE };

tnt_status tnt_area_check(const tnt_target *area, tnt_message *error);

/* At random in one of the cells of a square grid. Points in any even pattern would let a cannon's
 * lattice be fitted to that, and not to the area. */
tnt_target tnt_area_point(const tnt_target *area, size_t index, size_t side, uint64_t *random);

#endif
