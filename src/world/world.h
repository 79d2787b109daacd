/* The game's world, tick by tick and bit for bit: primed TNT, falling blocks and ender pearls among
 * blocks that never change. The order of every operation here is the game's, and matters. */
#ifndef TNT_WORLD_H
#define TNT_WORLD_H

#include "model/flight.h"
#include "world/move.h"

/* What stopped or turned an entity. */
typedef struct {
    int tick;           /* 0 if nothing has. */
    const block *block; /* NULL for the ground or another entity. */
    bool is_entity;
    bool is_floor;
    vec3 cell; /* The block's. */
} contact;

/* Any number of entities in one state, next to each other in the tick order. They stay alike until
 * they explode one by one, so a stack costs little more than a single charge. */
typedef struct {
    tnt_projectile type;
    int64_t count; /* 0 once all are gone. */
    vec3 position, velocity;
    box3 box;
    int fuse;
    bool on_ground;
    bool is_held;    /* Something that the scene does not show keeps it where it is. */
    double exposure; /* Of its blasts, if that is stated; else NAN. */

    /* The last push that it took. A stack gives the same one many times over. */
    vec3 last_centre, last_push;
    double last_exposure;

    /* What became of it. */
    contact first_contact;
    tnt_ending ending;
    int ending_tick;
    vec3 start;
    vec3 first_centre;     /* Of its blasts. */
    double furthest_blast; /* From `start`. */
    bool was_pushed;       /* By another's blast. */
    double
        seen_exposure; /* The watched entity's, to its first blast; NAN if that was out of reach. */
} entity;

typedef struct {
    game_rules rules;
    const block_set *blocks;
    double ground; /* A level plane that stops what falls onto it; -INFINITY if there is none. */
    double blast_height;
    size_t entity_count;
    entity *entities; /* Oldest first. */
    entity *watched;
    int tick;
    uint64_t steps;      /* Work done since the caller last cleared this. */
    bool rays_are_clear; /* The caller expects no block near a blast: rays then cost no steps. */
    obstacle *obstacles;
    contact unmodelled; /* The first such block of the terrain that any entity touched. */
} world;

/* Fails if this release needs an outline that a block lacks. */
tnt_status tnt_world_init(world *w, game_release release, const block_set *blocks,
                          size_t most_entities, tnt_message *error);
void tnt_world_release(world *w);

/* Removes every entity, and goes back to before tick 1. */
void tnt_world_clear(world *w);

entity *tnt_world_add(world *w, tnt_projectile type, int64_t count, vec3 position, vec3 velocity,
                      int fuse);
void tnt_world_tick(world *w);

/* Skips so many ticks, after which the watched entity, the only one left, is in this motion. */
static inline void world_leap(world *w, motion then, int ticks)
{
    entity *e = w->watched;
    e->position = then.position;
    e->velocity = then.velocity;
    e->box = tnt_entity_box(e->type, then.position);
    e->fuse -= ticks;
    w->tick += ticks;
}

/* Sets off the next charge of a stack, as its turn in the tick would, and leaves the rest. */
void tnt_world_explode_one(world *w, entity *stack);

/* Moves it by its velocity, as far as the blocks allow. */
void tnt_entity_move(world *w, entity *e);

/* Notes the first that a box touches as it goes straight along `way`. */
void tnt_look_for_unmodelled(world *w, const box3 *box, vec3 way);

/* Pushes every entity in reach of a blast of `source`'s. */
void tnt_world_blast(world *w, entity *source, vec3 centre);

#endif
