/* The eight ways to stand something on the grid: mirrored or not, and then turned. */
#ifndef TNT_TURNING_H
#define TNT_TURNING_H

#include "model/vec3.h"

typedef struct {
    bool is_mirrored; /* East for west. North for south is that and a half turn. */
    int quarters;     /* 0 to 3, clockwise from above. */
} turning;

#define NO_TURNING ((turning){false, 0})

static inline bool turning_is_none(turning t)
{
    return !t.is_mirrored && t.quarters == 0;
}

static inline turning turning_then(turning first, turning second)
{
    int quarters = second.is_mirrored ? 4 - first.quarters : first.quarters;
    return (turning){first.is_mirrored != second.is_mirrored, (quarters + second.quarters) % 4};
}

static inline turning turning_undone(turning t)
{
    return t.is_mirrored ? t : (turning){false, (4 - t.quarters) % 4};
}

static inline bool turning_swaps_axes(turning t)
{
    return t.quarters % 2 == 1;
}

/* Exact. Subtracting from 0 never gives the -0 that a minus sign would. */
static inline vec3 turned_vector(turning t, vec3 v)
{
    v.x = t.is_mirrored ? 0 - v.x : v.x;
    for (int i = 0; i < t.quarters; i++)
        v = vec3_of(0 - v.z, v.y, v.x);
    return v;
}

/* About the origin. */
static inline box3 turned_box(turning t, const box3 *box)
{
    box3 turned = {turned_vector(t, box->lo), turned_vector(t, box->lo)};
    box_include(&turned, turned_vector(t, box->hi));
    return turned;
}

/* `pivot` is a cell too. */
static inline vec3 turned_cell(turning t, vec3 pivot, vec3 cell)
{
    return vec3_add(pivot, turned_vector(t, vec3_sub(cell, pivot)));
}

#endif
