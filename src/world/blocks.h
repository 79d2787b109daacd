/* The blocks of a scene, and finding those in a part of space. Everything else is air. */
#ifndef TNT_BLOCKS_H
#define TNT_BLOCKS_H

#include "base/message.h"
#include "world/block.h"

enum {
    MAX_BLOCKS = 50000,
    MAX_BLOCK_BOXES = 64,
};
#define MAX_CELL_LEVEL 33000000
#define MAX_CELL_HEIGHT 2040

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
    const block *first_piston; /* Of those listed, or NULL. */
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
    uint64_t lo_key, hi_key; /* Of the corners of the cells to look in. */
    size_t next;
    const block *listed; /* The next of those, once it has been looked for. */
    bool has_land;       /* Left to go through: from `at`, between `lo` and `hi`. */
    int lo[AXES], hi[AXES], at[AXES];
    vec3 cell; /* Of the block that was last returned. */
} block_scan;

block_scan tnt_blocks_near(const block_set *set, const box3 *space);
const block *tnt_blocks_next(block_scan *scan);

typedef struct {
    char text[3 * TNT_NUMBER_SIZE];
} cell_name;

/* As the game's commands write it: "12 70 3". */
cell_name tnt_cell_name(vec3 cell);

#endif
