/* Between a stack's places, which the spec limits, and its offsets, which the physics needs. */
#ifndef TNT_PLACES_H
#define TNT_PLACES_H

#include "solve/problem.h"

static inline bool places_are_one(const span places[AXES])
{
    return places[0].lo == places[0].hi && places[1].lo == places[1].hi &&
           places[2].lo == places[2].hi;
}

static inline vec3 lowest_place(const span places[AXES])
{
    return vec3_of(places[0].lo, places[1].lo, places[2].lo);
}

cell tnt_places_cell(const problem *p, size_t stack, const span places[AXES]);

/* The allowed place within `places` that is nearest to an offset, axis by axis. */
vec3 tnt_places_snap(const problem *p, size_t stack, const span places[AXES], vec3 offset);

bool tnt_place_keeps_distance(const problem *p, size_t stack, vec3 place);

/* Finds an allowed place within `places`, near the offset `wanted`. */
bool tnt_places_find(const problem *p, size_t stack, const span places[AXES], vec3 wanted,
                     vec3 *place);

#endif
