/* The pictures of one shot. Each adds itself to the bottom of a canvas. */
#ifndef TNT_PICTURES_H
#define TNT_PICTURES_H

#include "format/plot/drawing/drawing.h"

typedef struct {
    size_t count; /* 0 if there is no such path. */
    vec3 *places; /* The feet, after each tick from `first_tick`. */
    size_t first_tick;
} trail;

typedef struct {
    const tnt_spec *spec; /* This and the shot are NULL for a scene. */
    const tnt_shot *shot;
    trail flown;
    bool is_replay;
    trail formulas; /* Beside a replay. */
} flight_view;

void tnt_picture_side(canvas *c, const flight_view *view);
void tnt_picture_above(canvas *c, const flight_view *view);

/* Draws nothing unless the spec has blocks near its projectile. */
void tnt_picture_mount(canvas *c, const tnt_spec *spec, const tnt_shot *shot);

/* Rather than of a wired cannon's feed or wiring. */
static inline bool is_of_mount(const tnt_block *b)
{
    return b->role < TNT_ROLE_DISPENSER;
}

void tnt_picture_wired(canvas *c, const tnt_mount *mount);

void tnt_picture_spread(canvas *c, const tnt_spec *spec, const tnt_spread *spread);

#endif
