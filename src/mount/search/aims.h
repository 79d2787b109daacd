/* The pushes that would carry a projectile from the site to the target. */
#ifndef TNT_MOUNT_AIMS_H
#define TNT_MOUNT_AIMS_H

#include "mount/search/search.h"

/* How far from the middle of the site its feet can be, nearly always. */
#define SEAT_LEEWAY 0.82

/* Of a target that leaves the height open. More is only a steeper way to the same place. */
#define MOST_FREE_LIFT 2.0

enum { MOST_SLICES = 16, MOST_AIMS = SEATING_TIME * MOST_SLICES };

/* A push that one T needs. */
typedef struct push_aim {
    int ticks;
    flight_terms terms;
    vec3 direction;
    double length;
    vec3 leeway;     /* What a range of targets or sites adds. */
    double shortest; /* Of the pushes from any site. */
} push_aim;

/* A range of heights is cut into slices, each narrow enough to have one direction. Returns how
 * many. */
size_t tnt_list_aims(const mount_search *s, int ticks, push_aim aims[MOST_SLICES]);

#endif
