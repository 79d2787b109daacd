/* The blocks of a scene, and finding those in a part of space. Everything else is air. */
#ifndef TNT_BLOCKS_H
#define TNT_BLOCKS_H

#include "base/message.h"
#include "model/vec3.h"

enum {
    MAX_BLOCKS = 50000,
    MAX_BLOCK_BOXES = 64,
};
#define MAX_CELL_LEVEL 33000000
#define MAX_CELL_HEIGHT 2040

/* Boxes within a cell, measured from its lowest corner. */
typedef struct {
    size_t count;
    box3 *boxes;
} shape;

typedef struct {
    vec3 cell;   /* Not of the terrain's, each of which stands for many cells. */
    char *state; /* As written; may be NULL if it has boxes of its own. */
    shape collision;
    shape outline; /* What rays meet in old releases. */
    bool has_own_collision, has_own_outline;
    bool outline_is_unknown;
    bool is_empty; /* Air or water. */
    bool is_wet;   /* Water, or waterlogged. */
    bool is_piston;
    bool is_terrain;
    bool is_unmodelled; /* It is the terrain's, and does more in the game than its shape tells. */
    double blast_resistance;
    int tnt;          /* That a machine's dispenser holds. */
    char *other_item; /* The name of something else that it holds, or NULL. */
} block;

typedef struct {
    uint64_t key;
    const block *block;
} block_entry;

typedef struct landscape landscape;

typedef struct {
    size_t count;
    block *blocks;       /* In the order given. */
    block_entry *sorted; /* By z, then y, then x: the order in which the game meets them. */
    box3 cells;          /* The least and greatest cell on each axis, the terrain's too. */
    size_t box_count;
    bool has_water;
    landscape *land; /* The terrain, which fills the cells that are not listed; or NULL. */
} block_set;

/* Call once the blocks are filled in, and again after moving them. Fails if two share a cell. */
tnt_status tnt_blocks_index(block_set *set, tnt_message *error);
void tnt_blocks_release(block_set *set);

/* Takes `land` in place of any that it had, and releases it on failure. */
tnt_status tnt_blocks_lay_on(block_set *set, landscape *land, tnt_message *error);

static inline bool has_blocks(const block_set *set)
{
    return set->count > 0 || set->land;
}

/* `cell` has whole coordinates. NULL for air. */
const block *tnt_blocks_at(const block_set *set, vec3 cell);

/* Steps through the blocks that could reach into a box, in the game's order, at a cost that grows
 * only with the part of the box that is not above the terrain. */
typedef struct {
    const block_set *set;
    box3 cells;
    size_t next;
    const block *listed; /* The next of those, once it has been looked for. */
    bool has_land;       /* Left to go through: from `at`, between `lo` and `hi`. */
    int lo[AXES], hi[AXES], at[AXES];
    vec3 cell; /* Of the block that was last returned. */
} block_scan;

block_scan tnt_blocks_near(const block_set *set, const box3 *space);
const block *tnt_blocks_next(block_scan *scan);

static inline bool block_is_air(const block *b)
{
    return b->is_empty && !b->is_wet;
}

static inline bool shape_is_cube(const shape *s)
{
    return s->count == 1 && vec3_equal(s->boxes->lo, VEC3_ZERO) &&
           vec3_equal(s->boxes->hi, vec3_of(1, 1, 1));
}

typedef struct {
    char text[3 * TNT_NUMBER_SIZE];
} cell_name;

/* As the game's commands write it: "12 70 3". */
cell_name tnt_cell_name(vec3 cell);

#endif
