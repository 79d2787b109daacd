/* The pieces that a spec allows, sorted by the job that each can do.
 *
 * A seat is measured from the lowest corner of its priming cell. TNT drops from there onto a floor,
 * and is shoved towards a wall in the next column on each level axis. A piston's block has to enter
 * the priming cell and still meet the TNT, so the floor's top is within a block below that cell.
 * Heights and insets come in thirty-seconds of a block. */
#ifndef TNT_KIT_H
#define TNT_KIT_H

#include "mount/pieces/pieces.h"
#include "spec/spec.h"

#define TNT_WIDTH ((double)0.98F)
#define TNT_GRAVITY 0.04
#define LEAST_CONTACT (1.0 / 16)
/* A hop lifts the TNT's top this far, and its kick carries it this far sideways. */
#define HOP_TOP 1.37
#define KICK_DRIFT 0.27

enum {
    LOWEST_LEVEL = 3, /* Any lower, and the carried block passes over the TNT. */
    FURTHEST_FACE = 29,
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
} part;

typedef struct {
    size_t count;
    part items[MOST_CHOICES];
} part_list;

enum { MOST_SHIELDS = 48 };

typedef struct {
    const piece *filler; /* The full block: carried by pistons, and holding other pieces up. */
    const piece *water;  /* May be NULL, and so may the gates. */
    const piece *pistons[SIDES];
    const piece *gates[2][AXES]; /* Free-standing and in a wall, by the axis of their links. */
    size_t shield_count;
    const piece *shields[MOST_SHIELDS];
    part_list floors[STEPS_PER_CELL + 1];                        /* By level. */
    part_list *walls[STEPS_PER_CELL + 1][SIDES][STEPS_PER_CELL]; /* By level, side and face. */
} kit;

/* A zeroed one may be released. */
tnt_status tnt_kit_init(kit *k, const tnt_spec *spec, tnt_message *error);
void tnt_kit_release(kit *k);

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

#endif
