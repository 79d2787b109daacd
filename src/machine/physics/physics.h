/* A machine's entities, water and blasts. */
#ifndef TNT_PHYSICS_H
#define TNT_PHYSICS_H

#include "machine/level/level.h"

extern const mechanism TNT_PHYSICS;

/* Blocks that do more to an entity than stop it. */
typedef enum {
    SLIME,
    HONEY,
    SOUL_SAND,
    BED,
    COBWEB,
    PLATE,
    REDSTONE_ORE,
    LAVA,
    NOT_MODELLED,
    MATERIALS,
    PLAIN = MATERIALS,
} material;

extern const part TNT_MATERIALS[MATERIALS];
#define TNT_SLIME (TNT_MATERIALS[SLIME])
#define TNT_HONEY (TNT_MATERIALS[HONEY])

static inline material material_of(const state *s)
{
    uintptr_t offset = (uintptr_t)s->part - (uintptr_t)TNT_MATERIALS;
    return offset < sizeof TNT_MATERIALS ? (material)(s->part - TNT_MATERIALS) : PLAIN;
}

/* A TNT or a falling block, while it lasts. */
typedef struct {
    tnt_projectile type;
    vec3 position, velocity;
    box3 box;
    bool on_ground;
    bool has_support; /* Worked out only beside blocks to which it matters. */
    bool hangs;       /* Its last move ended on the ground, yet over no block. */
    bool is_in_web;   /* Which slows its next move. */
    bool is_gone;     /* Only during the entities' part of a tick. */
    cell support;     /* The nearest of the blocks that it stands on. */
    int age;          /* Its ticks so far. */
    const state *was; /* A falling block's block. */
    size_t index;     /* Among the run's entities. */

    vec3 shoved; /* How far pistons have moved it in `shoved_tick`. */
    int shoved_tick;
} body;

/* Oldest first. They move in memory when one is added, which any change of a block may cause. */
body *tnt_bodies(level *l, size_t *count);

/* Makes lit TNT in a cell, with the next kick. `source` is its dispenser, or that same cell. */
void tnt_prime_tnt(level *l, cell at, cell source);

/* A piston's move of it along one axis, which may be by nothing. Changes no block: call
 * tnt_press_plates once done with the bodies. */
void tnt_shove(level *l, body *b, vec3 by);

/* Presses the plates that bodies have touched, and lights the redstone ore. */
void tnt_press_plates(level *l);

#endif
