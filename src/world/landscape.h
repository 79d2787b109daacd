/* Terrain: millions of cells, each of which is only an index into a few kinds of block. It lies
 * under a block_set, through which it is read, and does not change once it is surveyed. */
#ifndef TNT_LANDSCAPE_H
#define TNT_LANDSCAPE_H

#include "world/block.h"

#include <stdatomic.h>
#include <stdint.h>

enum { TILE = 4 }; /* Columns along each side of a tile. */

typedef struct landscape {
    box3 cells; /* The least and greatest on each axis. */
    int corner[AXES], size[AXES];
    uint16_t *grid; /* x runs fastest, then z. */
    size_t kind_count;
    block *kinds; /* The first is air. */
    bool has_water, has_unmodelled;
    int *tile_tops; /* The y of each tile's highest block, so that the sky costs nothing. */
    atomic_size_t owners;
} landscape;

/* With room for `most_kinds`. It takes `grid` even if it fails, and without one is all air. NULL if
 * memory ran out. */
landscape *tnt_landscape_create(vec3 corner, const int size[AXES], size_t most_kinds,
                                uint16_t *grid);

/* Call once the kinds and the grid are filled in. */
void tnt_landscape_survey(landscape *land);

/* It is freed by the last of its owners to release it. Both accept NULL. */
void tnt_landscape_share(landscape *land);
void tnt_landscape_release(landscape *land);

/* Those of `cells` that may hold a block; upside down on some axis if there is none. */
box3 tnt_landscape_clip(const landscape *land, const box3 *cells);

/* From the corner. */
static inline size_t landscape_index(const landscape *land, size_t x, size_t y, size_t z)
{
    return (y * (size_t)land->size[AXIS_Z] + z) * (size_t)land->size[AXIS_X] + x;
}

/* 0 outside it. */
static inline uint16_t landscape_kind_at(const landscape *land, int x, int y, int z)
{
    size_t east = (size_t)(x - land->corner[AXIS_X]);
    size_t up = (size_t)(y - land->corner[AXIS_Y]);
    size_t south = (size_t)(z - land->corner[AXIS_Z]);
    bool is_inside = east < (size_t)land->size[AXIS_X] && up < (size_t)land->size[AXIS_Y] &&
                     south < (size_t)land->size[AXIS_Z];
    return is_inside ? land->grid[landscape_index(land, east, up, south)] : 0;
}

#endif
