/* A block's place, in whole numbers. */
#ifndef TNT_CELL_H
#define TNT_CELL_H

#include "machine/level/states.h"

typedef struct {
    int x, y, z;
} cell;

/* DIRECTIONS is no direction. */
static inline cell cell_along(cell at, direction d, int steps)
{
    static const cell STEP[] = {{0, -1, 0}, {0, 1, 0}, {0, 0, -1}, {0, 0, 1},
                                {-1, 0, 0}, {1, 0, 0}, {0, 0, 0}};
    return (cell){at.x + steps * STEP[d].x, at.y + steps * STEP[d].y, at.z + steps * STEP[d].z};
}

static inline cell beside(cell at, direction d)
{
    return cell_along(at, d, 1);
}

static inline bool cell_equal(cell a, cell b)
{
    return a.x == b.x && a.y == b.y && a.z == b.z;
}

static inline vec3 cell_corner(cell at)
{
    return vec3_of(at.x, at.y, at.z);
}

/* The cell that holds a place. Places beyond the game's world share the cells at its edge. */
static inline cell cell_of(vec3 place)
{
    return (cell){(int)floor(clamp(place.x, -MAX_CELL_LEVEL - 2, MAX_CELL_LEVEL + 2)),
                  (int)floor(clamp(place.y, -MAX_CELL_HEIGHT - 2, MAX_CELL_HEIGHT + 2)),
                  (int)floor(clamp(place.z, -MAX_CELL_LEVEL - 2, MAX_CELL_LEVEL + 2))};
}

/* North, east, south, west: the order in which the game goes round a block. */
static const direction AROUND[] = {NORTH, EAST, SOUTH, WEST};

#endif
