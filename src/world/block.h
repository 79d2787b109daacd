/* One block, and its shapes. */
#ifndef TNT_BLOCK_H
#define TNT_BLOCK_H

#include "model/vec3.h"

#include <stdlib.h>

/* Boxes within a cell, measured from its lowest corner. */
typedef struct {
    size_t count;
    box3 *boxes;
} shape;

typedef struct shared_block shared_block;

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
    int tnt;              /* That a machine's dispenser holds. */
    char *other_item;     /* The name of something else that it holds, or NULL. */
    shared_block *shared; /* What owns its text and boxes; NULL if it does so itself. */
} block;

/* Fills `twin` with a block that uses the text and boxes of `b`, which must no longer change.
 * Either may be released first, on any thread. False if memory ran out. */
bool tnt_block_share(block *b, block *twin);
void tnt_block_release(block *b);

static inline bool block_is_air(const block *b)
{
    return b->is_empty && !b->is_wet;
}

static inline bool shape_is_cube(const shape *s)
{
    return s->count == 1 && vec3_equal(s->boxes->lo, VEC3_ZERO) &&
           vec3_equal(s->boxes->hi, vec3_of(1, 1, 1));
}

#endif
