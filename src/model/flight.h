/* Flight through open air in closed form. docs/model.md derives it. */
#ifndef TNT_FLIGHT_H
#define TNT_FLIGHT_H

#include "model/game.h"
#include "model/vec3.h"

typedef struct {
    double drag;
    double full_reach; /* Blocks covered in endless time for each block per tick at launch. */
    double terminal;   /* The downward velocity that the projectile tends to. */
    double sink;       /* How far it drops in a tick at that velocity. */
} flight_law;

/* A flight of T ticks moves the projectile by reach * launch + (0, drop, 0). */
typedef struct {
    double decay; /* drag^T */
    double reach;
    double drop;
} flight_terms;

typedef struct {
    vec3 position;
    vec3 velocity;
} motion;

flight_law tnt_flight_law(body_physics physics);
flight_terms tnt_flight_terms(const flight_law *law, int ticks);
motion tnt_flight_after(const flight_law *law, motion launch, int ticks);

/* The lowest and highest that the feet are at the end of ticks 1 to T. */
span tnt_flight_heights(const flight_law *law, motion launch, int ticks);

/* The greatest upward launch velocity that keeps the feet within `climb` of their start for T
 * ticks. */
double tnt_flight_lift_under(const flight_law *law, double climb, int ticks);

#endif
