/* Where a projectile ends over bare level ground, in closed form. Its height alone decides the tick
 * in which it comes down, and its level travel is in proportion to its level launch. */
#ifndef TNT_CRATERS_H
#define TNT_CRATERS_H

#include "shot/cannon.h"
#include "world/rules.h"

enum { CRATER_TICKS = 1024 };

typedef struct {
    bool holds; /* The projectile starts over a ground. */
    tnt_ending ending;
    vec3 start;
    double ground;
    double fastest_rise; /* Sand that is launched faster may leave the world. */
    flight_terms flight[CRATER_TICKS];
    double least_rise[CRATER_TICKS]; /* The upward launch that lasts out the tick. It ascends. */
    double slide[CRATER_TICKS];      /* The way that so many ticks add to a landing at speed 1. */
} crater_law;

void tnt_crater_law_init(crater_law *law, const cannon *gun, const game_rules *rules);

/* Where it is after T ticks, or where it ended before. False if that takes a replay. The game drops
 * the last thousandth of a block of a slide in some releases, and this does not. */
bool tnt_crater_find(const crater_law *law, vec3 velocity, int ticks, vec3 *end);

#endif
