/* Moving a box against blocks, wherever those are kept. A move is three straight legs, one along
 * each axis. */
#ifndef TNT_MOVE_H
#define TNT_MOVE_H

#include "world/blocks.h"
#include "world/rules.h"

/* The game drops no move as long as this. */
#define TINY_MOVE 1e-3
/* No block is touched by an entity whose feet are further than this from its cell's corner. */
#define BLOCK_REACH 2.5

/* One box that a move may run into. */
typedef struct {
    box3 box;
    vec3 origin; /* What the entity's box is measured from when tested against it. */
    const block *block;
    vec3 cell;
    bool continues_shape; /* The game drops a tiny move between shapes, and not within one. */
} obstacle;

/* A move that is being worked out. */
typedef struct {
    const game_rules *rules;
    box3 box;
    vec3 wanted;
    box3 swept;
    bool is_one_axis; /* Every box near the path counts, and is tested in its cell's coordinates. */
    obstacle *obstacles;
    size_t obstacle_count;
    const obstacle *met; /* The last that shortened it, or NULL. */
    bool met_floor;
    /* Terrain has too many boxes to gather, so each leg goes through these blocks one by one. */
    const block_set *terrain;
    double ground;
    obstacle kept; /* What `met` points to then. */
    uint64_t blocks_seen;
} sweep;

/* `obstacles` must have room for every box that is added. */
sweep tnt_sweep_begin(const game_rules *rules, const box3 *box, vec3 wanted, obstacle *obstacles);

/* Add the shapes near `swept` by z, then y, then x, and the ground last. `owner` may be NULL. */
void tnt_sweep_add(sweep *s, const shape *collision, vec3 cell, const block *owner);
void tnt_sweep_add_ground(sweep *s, double ground);

/* How much of the wanted move is allowed. */
vec3 tnt_sweep_finish(sweep *s);

/* The order of a move's legs. */
static inline int leg_axis(const game_rules *rules, vec3 wanted, int leg)
{
    bool z_first = rules->sorts_axes && fabs(wanted.x) < fabs(wanted.z);
    return leg == 0 ? AXIS_Y : (leg == 1) == z_first ? AXIS_Z : AXIS_X;
}

static inline box3 tnt_entity_box(tnt_projectile type, vec3 position)
{
    double height = (double)PROJECTILES[type].size;
    double half = height / 2;
    return (box3){vec3_of(position.x - half, position.y, position.z - half),
                  vec3_of(position.x + half, position.y + height, position.z + half)};
}

static inline void tnt_move_by(const game_rules *rules, vec3 move, tnt_projectile type,
                               vec3 *position, box3 *box)
{
    if (rules->box_is_primary) {
        *box = box_moved(box, move);
        *position = vec3_of((box->lo.x + box->hi.x) / 2, box->lo.y, (box->lo.z + box->hi.z) / 2);
    } else {
        *position = vec3_add(*position, move);
        *box = tnt_entity_box(type, *position);
    }
}

/* Makes the allowed move, unless it is too small for the game to bother with. */
bool tnt_move_make(const sweep *s, vec3 allowed, tnt_projectile type, vec3 *position, box3 *box);

/* Takes from a velocity the level components that the move lost to a wall. */
void tnt_move_stop_at_walls(const sweep *s, vec3 allowed, vec3 *velocity);

#endif
