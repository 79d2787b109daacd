/* The block states that a mount is made of, what each needs of its neighbours, and how a mount is
 * told from the other blocks of a design. */
#ifndef TNT_MOUNT_PIECES_H
#define TNT_MOUNT_PIECES_H

#include "model/game.h"
#include "spec/spec.h"
#include "world/blocks.h"

#include <string.h>

/* A cell's sides: for each axis, the lower and then the upper. Sets of them are bit masks. */
enum { SIDE_DOWN = 2 * AXIS_Y, SIDE_UP, SIDES = 2 * AXES };

static inline int side_of(int axis, int way)
{
    return 2 * axis + (way > 0);
}

static inline bool has_side(unsigned sides, int side)
{
    return sides >> side & 1;
}

static inline vec3 neighbour(vec3 cell, int side)
{
    cell.axis[side / 2] += side % 2 ? 1 : -1;
    return cell;
}

/* How far into its cell a box starts, for something that moves towards this side. */
static inline double inset_of(const box3 *box, int side)
{
    return side % 2 ? box->lo.axis[side / 2] : 1 - box->hi.axis[side / 2];
}

typedef enum { USE_PART, USE_JOINED, USE_GATE, USE_WATER, USE_PISTON } piece_use;
typedef enum { JOINS_NOTHING, JOINS_FENCE, JOINS_WALL, JOINS_BARS, JOINS_GATE } join_kind;

typedef struct {
    const char *name;
    const char *state;
    const char *wet_state; /* NULL unless it can be waterlogged. */
    shape collision, outline;
    int kind; /* The same for every state of one block. */
    game_release since, until;
    piece_use use;
    join_kind joins;
    unsigned links;    /* The sides on which it has arms, or a gate offers to meet them. */
    unsigned sturdy;   /* The sides that fences, walls and bars join. */
    unsigned supports; /* The sides that need a full block. */
    int facing;
    int light; /* The level that it gives, if that can melt snow. */
    bool is_common, is_carried, is_in_wall, is_immovable, is_stairs, melts, washes_away;
} piece;

/* Ends with one that has no name. make_pieces.py writes it from data/. */
extern const piece TNT_PIECES[];

static inline const char *without_namespace(const char *state)
{
    return strncmp(state, "minecraft:", 10) == 0 ? state + 10 : state;
}

/* A bit for the kind of each block that has this name, or this word in its name. */
uint64_t tnt_kinds_named(const char *word);

/* What a piece becomes with another of its kind on this side, or NULL if two cannot stand so. */
const piece *tnt_piece_joined(const piece *p, int side);

/* The piece that a block is, or NULL. */
const piece *tnt_piece_of(const block *b);

/* existing.c: the mount that a design has already. */

enum { PROJECTILE_SEAT, CHARGE_SEAT, SEATS };
enum { MOST_PLACEMENTS = 48 };

/* It is known by its four pistons. */
typedef struct {
    bool is_found;
    vec3 site;          /* The cell of the design's projectile. */
    vec3 primed[SEATS]; /* The priming cells, counted from the site. */
    vec3 shoves[SEATS]; /* The way that each TNT is pushed on x and z. */
    vec3 charges;       /* Their feet. */
    box3 cells;         /* In the world. */
    bool is_crowded; /* `cells` hold more than a mount, which is then only what touches its TNT. */
} existing_mount;

existing_mount tnt_find_mount(const tnt_spec *spec);

/* NULL unless the block is the mount's. */
const piece *tnt_mount_piece(const existing_mount *mount, const block *b);

/* Whether a block is neither the mount's nor air. */
static inline bool tnt_is_terrain(const existing_mount *mount, const block *b)
{
    return !block_is_air(b) && !tnt_mount_piece(mount, b);
}

#endif
