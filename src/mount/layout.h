/* Blocks being put together into a mount. Every one that is added keeps the whole sound: one to a
 * cell, out of the TNT's way, supported, and in the state that its neighbours would give it.
 * Cells are counted from the site. */
#ifndef TNT_LAYOUT_H
#define TNT_LAYOUT_H

#include "mount/kit.h"

enum { MOST_CLEARINGS = 8 };

typedef struct {
    vec3 cell;
    const piece *piece;
    tnt_block_role role;
    int seat;
    bool is_wet;
} placement;

typedef struct layout layout;

/* What all the layouts for one spec share. */
typedef struct {
    kit kit;
    vec3 site;
    box3 world; /* The least and greatest cells that the world has, counted from the site. */
    const layout *standing; /* The mount being tuned, whose blocks are the first choice; or NULL. */
    block_set terrain;      /* The spec's blocks that are not a mount's, in the world. */
} building_plot;

/* Lowering `count` takes the last blocks away again. */
struct layout {
    const building_plot *plot;
    size_t clearing_count;
    box3 clearings[MOST_CLEARINGS]; /* Where TNT passes. */
    vec3 primed[SEATS];             /* These cells stay air. */
    vec3 shoves[SEATS];             /* The way that each is pushed on x and z. */
    int latest_shove;               /* Game ticks from priming the projectile. */
    bool seats_move_together;
    size_t count;
    placement items[MOST_PLACEMENTS];
};

const placement *tnt_layout_at(const layout *l, vec3 cell);
const block *tnt_terrain_at(const building_plot *plot, vec3 cell);

/* The block that the mount being tuned has in a cell, or NULL. */
const placement *tnt_standing_at(const building_plot *plot, vec3 cell);

/* Call before adding blocks. Returns false if the terrain is in the way. */
bool tnt_layout_keep_clear(layout *l, box3 space);

/* Adds a block with whatever has to hold it. On failure the layout is as it was. */
bool tnt_layout_add(layout *l, placement next);

/* Puts water in a cell, and closes it below and on four sides. On failure the layout is spoiled. */
bool tnt_layout_flood(layout *l, vec3 cell);

/* Whether each piston extends as the other lets go. The other's block is then still in the priming
 * cell, so the game asks whether the whole row of blocks beyond that cell could be pushed. */
bool tnt_layout_pistons_extend(const layout *l);

int tnt_layout_kinds(const layout *l);

static inline const char *placement_state(const placement *p)
{
    return p->is_wet && p->piece->wet_state ? p->piece->wet_state : p->piece->state;
}

#endif
