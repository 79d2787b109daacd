#include "world/landscape.h"

#include <stdlib.h>

static size_t tiles_along(const landscape *land, int axis)
{
    return (size_t)(land->size[axis] + TILE - 1) / TILE;
}

/* From the corner, in tiles. */
static int *tile_top(const landscape *land, int x, int z)
{
    return &land->tile_tops[(size_t)z * tiles_along(land, AXIS_X) + (size_t)x];
}

landscape *tnt_landscape_create(vec3 corner, const int size[AXES], size_t most_kinds,
                                uint16_t *grid)
{
    landscape *land = calloc(1, sizeof *land);
    if (!land) {
        free(grid);
        return NULL;
    }
    atomic_init(&land->owners, 1);
    land->cells.lo = corner;
    for (int axis = 0; axis < AXES; axis++) {
        land->corner[axis] = (int)corner.axis[axis];
        land->size[axis] = size[axis];
        land->cells.hi.axis[axis] = corner.axis[axis] + size[axis] - 1;
    }
    size_t tiles = tiles_along(land, AXIS_X) * tiles_along(land, AXIS_Z);
    land->grid =
        grid ? grid : calloc(landscape_index(land, 0, (size_t)size[AXIS_Y], 0), sizeof *land->grid);
    land->kinds = calloc(most_kinds, sizeof *land->kinds);
    land->tile_tops = calloc(tiles, sizeof *land->tile_tops);
    if (!land->grid || !land->kinds || !land->tile_tops) {
        tnt_landscape_release(land);
        return NULL;
    }
    land->kinds[land->kind_count++].is_empty = true;
    for (size_t i = 0; i < tiles; i++)
        land->tile_tops[i] = land->corner[AXIS_Y] - 1;
    return land;
}

/* Gives a top to the tiles that have none yet and a block in this row, and counts them. */
static size_t top_tiles(landscape *land, int y, int z)
{
    const uint16_t *row = land->grid + landscape_index(land, 0, (size_t)y, (size_t)z);
    int *tops = tile_top(land, 0, z / TILE);
    size_t width = (size_t)land->size[AXIS_X];
    uint16_t any = 0;
    for (size_t x = 0; x < width; x++)
        any |= row[x];
    size_t count = 0;
    for (size_t x = 0; any && x < width; x++) {
        if (row[x] && tops[x / TILE] < land->corner[AXIS_Y]) {
            tops[x / TILE] = land->corner[AXIS_Y] + y;
            count++;
        }
    }
    return count;
}

void tnt_landscape_survey(landscape *land)
{
    for (const block *b = land->kinds; b < land->kinds + land->kind_count; b++) {
        land->has_water |= b->is_wet;
        land->has_unmodelled |= b->is_unmodelled;
    }
    size_t bare = tiles_along(land, AXIS_X) * tiles_along(land, AXIS_Z);
    for (int y = land->size[AXIS_Y] - 1; y >= 0 && bare > 0; y--)
        for (int z = 0; z < land->size[AXIS_Z]; z++)
            bare -= top_tiles(land, y, z);
}

void tnt_landscape_share(landscape *land)
{
    if (land)
        atomic_fetch_add(&land->owners, 1);
}

void tnt_landscape_release(landscape *land)
{
    if (!land || atomic_fetch_sub(&land->owners, 1) > 1)
        return;
    for (size_t i = 0; i < land->kind_count; i++)
        tnt_block_release(&land->kinds[i]);
    free(land->kinds);
    free(land->grid);
    free(land->tile_tops);
    free(land);
}

box3 tnt_landscape_clip(const landscape *land, const box3 *cells)
{
    box3 common = {VEC3_ZERO, VEC3_ZERO};
    for (int axis = 0; axis < AXES; axis++) {
        common.lo.axis[axis] = greater(cells->lo.axis[axis], land->cells.lo.axis[axis]);
        common.hi.axis[axis] = lesser(cells->hi.axis[axis], land->cells.hi.axis[axis]);
        if (common.lo.axis[axis] > common.hi.axis[axis])
            return common;
    }
    box3 within = box_moved(&common, vec3_scale(land->cells.lo, -1));
    double top = -INFINITY;
    for (int z = (int)within.lo.z / TILE; z <= (int)within.hi.z / TILE; z++)
        for (int x = (int)within.lo.x / TILE; x <= (int)within.hi.x / TILE; x++)
            top = greater(top, *tile_top(land, x, z));
    common.hi.y = lesser(common.hi.y, top);
    return common;
}
