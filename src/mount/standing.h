/* The mount among a design's blocks, known by its four pistons. */
#ifndef TNT_STANDING_H
#define TNT_STANDING_H

#include "mount/stops.h"

typedef struct {
    bool is_found;
    vec3 site;               /* The cell of the design's projectile. */
    stop stops[AXES][SEATS]; /* Their steps are not known. */
    vec3 charges;            /* Their feet. */
    box3 cells;              /* In the world. */
    bool is_crowded; /* `cells` hold more than a mount, which is then only what touches its TNT. */
} standing_mount;

standing_mount tnt_find_mount(const tnt_spec *spec);

/* NULL unless the block is the mount's. */
const piece *tnt_mount_piece(const standing_mount *mount, const block *b);

/* Whether a block is neither the mount's nor air. */
static inline bool tnt_is_terrain(const standing_mount *mount, const block *b)
{
    return !block_is_air(b) && !tnt_mount_piece(mount, b);
}

#endif
