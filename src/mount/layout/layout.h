/* The pieces that a spec allows, and the rules that they obey as they are put together.
 *
 * A seat is measured from the lowest corner of its priming cell. TNT drops from there onto a floor,
 * and is shoved towards a wall in the next column on each level axis. A piston's block has to enter
 * the priming cell and still meet the TNT, so the floor's top is within a block below that cell.
 * Heights and insets come in thirty-seconds of a block. */
#ifndef TNT_MOUNT_LAYOUT_H
#define TNT_MOUNT_LAYOUT_H

#include "mount/pieces/pieces.h"

/* allowed.c: the pieces, sorted by the job that each can do. */

#define TNT_WIDTH ((double)0.98F)
#define TNT_GRAVITY 0.04
#define TNT_DRAG 0.98
#define LEAST_CONTACT (1.0 / 16)
/* TNT that rests against a face is not inside it. */
#define TOUCHING 1e-6
/* A hop lifts the TNT's top this far, and its kick carries it this far sideways. */
#define HOP_TOP 1.37
#define KICK_DRIFT 0.27

enum {
    LOWEST_LEVEL = 3, /* Any lower, and the carried block passes over the TNT. */
    FURTHEST_FACE = 29,
    NEAREST_UNDER_SHAFT = 2, /* A wired cannon's charges come down with next to no kick. */
    MOST_CHOICES = 16,
    MOVES_OF_SHOVING = 9,
};
#define STEPS_PER_CELL 32

/* A piece in a row relative to the priming cell's. */
typedef struct {
    const piece *piece;
    int row;
    /* The shoves may start this many moves after priming: falling TNT is then level with a wall, or
     * will be on a floor when they end. */
    int ready;
    int ready_from_above; /* The same, for TNT that is lit a cell higher. */
} part;

typedef struct {
    size_t count;
    part items[MOST_CHOICES];
    double least_rise; /* Of walls: from the TNT's feet to the top of the lowest. */
} part_list;

/* A bit for each level. */
typedef uint64_t level_set;

enum { MOST_SHIELDS = 48 };

typedef struct {
    bool has_near_walls; /* Nearer than `nearest_face`, which only some seats can use. */
    const piece *filler; /* The full block: carried by pistons, and holding other pieces up. */
    const piece *water;  /* May be NULL, and so may the gates. */
    const piece *pistons[SIDES];
    const piece *gates[2][AXES]; /* Free-standing and in a wall, by the axis of their links. */
    size_t shield_count;
    const piece *shields[MOST_SHIELDS];
    part_list floors[STEPS_PER_CELL + 1];                        /* By level. */
    part_list *walls[STEPS_PER_CELL + 1][SIDES][STEPS_PER_CELL]; /* By level, side and face. */
    level_set walled[SIDES][STEPS_PER_CELL];                     /* Those that have any. */
} allowed_pieces;

/* A zeroed one may be released. */
tnt_status tnt_allowed_init(allowed_pieces *allowed, const tnt_spec *spec, tnt_message *error);
void tnt_allowed_release(allowed_pieces *allowed);

static inline double level_height(int level)
{
    return (double)level / STEPS_PER_CELL - 1;
}

/* Any nearer, and the kick can leave the TNT a hair short of the wall, where the game drops so
 * small a shove. TNT that falls further than 0.625 drifts further. */
static inline int nearest_face(int level)
{
    return level_height(level) < -0.625 ? 9 : 8;
}

/* How many moves after priming TNT is down to this height. */
int tnt_moves_to_fall_to(double height);

/* Whether `known` has the shape of `p`, and asks no more of its neighbours. */
bool tnt_serves_as_well(const piece *known, const piece *p);

/* The level of a piece's top in this row, and the `ready` of a floor at some level. */
int tnt_floor_level(const piece *p, int row);
int tnt_floor_ready(int level);

/* Takes a part as the wall on one side of TNT that rests on `level`, and sets its `ready`. Returns
 * its face, or -1 if it does not meet the TNT widely enough. */
int tnt_wall_face(part *wall, int level, int side);

/* layout.c: blocks being put together into a mount. */

enum { MOST_CLEARINGS = 8 };

/* Where the projectile comes from. Its dispenser is its floor; or its roof, if the shot is flat
 * enough to pass under; or stands on a carried block, and lights it a cell above the priming cell.
 */
typedef enum { FEED_BY_HAND, FEED_FROM_BELOW, FEED_FROM_ROOF, FEED_FROM_ABOVE } feed_kind;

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
    allowed_pieces allowed;
    vec3 cell;  /* The projectile's, in the world. */
    box3 world; /* The least and greatest cells that the world has, counted from the site. */
    const layout *existing; /* The mount being tuned, whose blocks are the first choice; or NULL. */
    block_set terrain;      /* The spec's blocks that are not a mount's, in the world. */
    bool is_near_terrain;   /* Enough for it to bear on a block of the mount. */
    bool is_wired;
    bool
        is_amid_wiring; /* The terrain is a wired cannon's, whose trial says if it is in the way. */
    double ground;      /* A wired cannon stands clear of it. */
} building_site;

/* Every block that is added keeps the whole sound: one to a cell, out of the TNT's way, supported,
 * and in the state that its neighbours would give it. Cells are counted from the site. Lowering
 * `count` takes the last blocks away again. */
struct layout {
    const building_site *site;
    size_t clearing_count;
    box3 clearings[MOST_CLEARINGS]; /* Where TNT passes. */
    vec3 primed[SEATS];             /* These cells stay air. */
    vec3 shoves[SEATS];             /* The way that each is pushed on x and z. */
    int latest_shove;               /* Game ticks from priming the projectile. */
    bool seats_move_together;
    feed_kind feed;
    size_t count;
    placement items[MOST_PLACEMENTS];
};

const placement *tnt_layout_at(const layout *l, vec3 cell);

/* Whether anything may be built in a cell. */
bool tnt_site_has_cell(const building_site *site, vec3 cell);
const block *tnt_terrain_at(const building_site *site, vec3 cell);

/* The block that the mount being tuned has in a cell, or NULL. */
const placement *tnt_existing_at(const building_site *site, vec3 cell);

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
