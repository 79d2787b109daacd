/* The points that stand for an area. A height that is free stays free. */
#ifndef TNT_OPTIMIZE_AREA_H
#define TNT_OPTIMIZE_AREA_H

#include "spec/spec.h"

enum { AREA_SIDE = 32, AREA_POINTS = AREA_SIDE * AREA_SIDE };

tnt_status tnt_area_check(const tnt_target *area, tnt_message *error);

/* Evenly spread, however many are taken: for the search. */
tnt_target tnt_area_fitting_point(const tnt_target *area, size_t index);

/* At random in one of the AREA_POINTS cells of a grid: for measuring the share covered. */
tnt_target tnt_area_measuring_point(const tnt_target *area, size_t index, uint64_t *random);

#endif
