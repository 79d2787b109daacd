/* Where a projectile ends over a level, in closed form. Its height alone decides the tick in which
 * it comes down, and its level travel is in proportion to its level launch. */
#ifndef TNT_CRATERS_H
#define TNT_CRATERS_H

#include "shot/cannon.h"
#include "world/rules.h"

enum { CRATER_TICKS = 1024, RISE_BANDS = 512 };

typedef struct {
    tnt_ending ending;
    vec3 start;
    double world_bottom;
    double fastest_rise; /* Sand that is launched faster may leave the world. */
    flight_terms flight[CRATER_TICKS];
    /* The upward launch that ends a tick at some height over the start is level + height * each. */
    struct {
        double level, each;
    } rise[CRATER_TICKS];
    double slide[CRATER_TICKS]; /* The way that so many ticks add to a landing at speed 1. */
} crater_law;

/* An endless floor, which a shot passes through on its way up. */
typedef struct {
    double height; /* -INFINITY for open air. */
    /* The last tick that the weakest launch of each band ends in the air, or nearest to it. */
    uint16_t aloft[RISE_BANDS];
} crater_level;

void tnt_crater_law_init(crater_law *law, const cannon *gun, const game_rules *rules);

/* The ground, or among blocks the surface that is nearest to a crater. Its y may be NAN. */
crater_level tnt_crater_level_at(const crater_law *law, const tnt_spec *spec, vec3 crater);

/* After T ticks or where it ended before, it is `reach` times its level launch from its start, and
 * at `height`. False if that takes a replay. The game drops the last thousandth of a block of a
 * slide in some releases, and this does not. */
bool tnt_crater_find(const crater_law *law, const crater_level *level, double rise, int ticks,
                     double *reach, double *height);

#endif
