/* The circuit round a mount, as it is laid out.
 *
 * A button on a flat board starts three nets: one to the tower of dispensers over the charges'
 * seat, one through the row of repeaters that sets T to the projectile's dispenser, and one through
 * a fixed delay to the four pistons. Every branch ends in a repeater, whose setting evens out the
 * delays on the way. Delays are counted in repeater steps of two game ticks. */
#ifndef TNT_MOUNT_CIRCUIT_H
#define TNT_MOUNT_CIRCUIT_H

#include "mount/wiring/wiring.h"

/* space.c: the cells round the site, and what may be put in each. */

/* A cell as one number, so that a step is an addition. */
typedef int32_t spot;

enum {
    SPACE_SIZE = 64,
    SPACE_CELLS = SPACE_SIZE * SPACE_SIZE * SPACE_SIZE,
    STEP_UP = SPACE_SIZE * SPACE_SIZE,
    SITE_SPOT = 14 * STEP_UP + SPACE_SIZE / 2 * (SPACE_SIZE + 1),
};

/* Clockwise from above, so that `way ^ 2` is the opposite one. */
enum { WAY_NORTH, WAY_EAST, WAY_SOUTH, WAY_WEST, WAYS };

static inline spot step_of(int way)
{
    static const spot STEPS[WAYS] = {-SPACE_SIZE, 1, SPACE_SIZE, -1};
    return STEPS[way % WAYS];
}

static inline int way_of(int axis, double sign)
{
    return (axis == AXIS_X ? WAY_WEST : WAY_NORTH) ^ (sign > 0 ? 2 : 0);
}

static inline int spot_row(spot at)
{
    return at / STEP_UP;
}

/* `cell` is counted from the site. */
static inline spot spot_of(vec3 cell)
{
    return SITE_SPOT + (spot)cell.x + SPACE_SIZE * (spot)cell.z + STEP_UP * (spot)cell.y;
}

static inline vec3 spot_cell(spot at)
{
    int x = at % SPACE_SIZE - SITE_SPOT % SPACE_SIZE;
    int z = at % STEP_UP / SPACE_SIZE - SITE_SPOT % STEP_UP / SPACE_SIZE;
    return vec3_of(x, spot_row(at) - spot_row(SITE_SPOT), z);
}

static inline int level_steps(spot a, spot b)
{
    return abs(a % SPACE_SIZE - b % SPACE_SIZE) +
           abs(a % STEP_UP / SPACE_SIZE - b % STEP_UP / SPACE_SIZE);
}

typedef enum {
    PART_NONE,
    PART_OF_MOUNT,
    PART_GLASS, /* It carries dust, but no power. */
    PART_CONDUCTOR,
    PART_DISPENSER,
    PART_NOTE_BLOCK,
    PART_DUST,
    PART_REPEATER,
    PART_COMPARATOR,
    PART_SUBTRACTOR,
    PART_BUTTON,
} part_kind;

typedef enum { NO_NET, CHARGE_NET, PROJECTILE_NET, PISTON_NET } net_name;

typedef struct {
    spot at;
    part_kind kind;
    tnt_block_role role;
    const placement *placed; /* The mount's block in this cell, or NULL. */
    int way;                 /* That it points in. */
    int setting;             /* A repeater's. */
    bool is_live;            /* A block that is powered strongly enough to light dust beside it. */
    /* Of dust that a branch may start from. */
    net_name net;
    int delay, strength;
} circuit_part;

enum {
    MARK_CLEAR = 1,    /* TNT or the blast's rays pass, or a piston needs room. */
    MARK_LISTENS = 2,  /* Power for this cell works something. */
    MARK_NO_BLOCK = 4, /* A full block would change a fence, wall or bars. */
    MARK_NO_DUST = 8,  /* Dust might join what is beside it. */
};

typedef struct {
    const layout *mount;
    box3 room; /* The cells that may be used, from the site. */
    size_t count;
    circuit_part parts[MOST_WIRED_BLOCKS];
    uint16_t part_numbers[SPACE_CELLS]; /* From 1. */
    uint8_t marks[SPACE_CELLS];
    uint64_t steps;
} circuit;

/* Holds the mount, and keeps its shot clear. */
void tnt_circuit_start(circuit *c, const layout *mount, const proposal *shot, const cannon *gun);

/* NULL for an empty cell. */
static inline circuit_part *part_at(circuit *c, spot at)
{
    return c->part_numbers[at] ? &c->parts[c->part_numbers[at] - 1] : NULL;
}

static inline part_kind kind_at(const circuit *c, spot at)
{
    return c->part_numbers[at] ? c->parts[c->part_numbers[at] - 1].kind : PART_NONE;
}

/* The cell must be free. False if there are too many blocks. */
bool tnt_circuit_add(circuit *c, circuit_part next);

/* The same, on glass unless it has something under it. */
bool tnt_circuit_add_on_glass(circuit *c, circuit_part next);

/* Takes away the parts that were added after the first `count`. */
void tnt_circuit_cut_back(circuit *c, size_t count);

bool tnt_takes_block(const circuit *c, spot at);
bool tnt_takes_repeater(const circuit *c, spot at);

/* It may touch no dust but that at `feeder`. */
bool tnt_takes_dust(const circuit *c, spot at, spot feeder);

/* Whether no block there passes power on, or cuts dust off from the dust a step away. */
bool tnt_insulates(const circuit *c, spot at);

/* Whether a block there could be powered without working anything. */
bool tnt_may_be_powered(const circuit *c, spot at);

/* endings.c: room kept for the end of each branch. */

/* Where a branch ends: with a repeater that points into one of these cells. */
typedef struct {
    size_t count;
    spot cells[2];
    net_name net;
    int least_delay, most_delay;   /* Before that repeater. */
    size_t first_held, held_count; /* The parts that stand in for its ending, the repeater last. */
} outlet;

/* False if they cannot all have one. */
bool tnt_hold_endings(circuit *c, outlet *outlets, size_t count);
void tnt_set_ending_held(circuit *c, const outlet *to, bool is_held);

/* tower.c: the charges' dispensers. */

enum { BANK_ROWS = 4, BANK_DISPENSERS = 2 * BANK_ROWS };
enum { MOST_BANKS = MOST_WIRED_CHARGES / BANK_DISPENSERS };

typedef struct {
    size_t bank_count;
    spot banks[MOST_BANKS]; /* The block that fires each, from the bottom up. */
} tower;

/* On failure the circuit is spoiled. */
bool tnt_tower_add(circuit *c, int charges, tower *made);

/* board.c: the button, its lock, and the two delays. */

typedef struct {
    spot corner;
    int along, across; /* Ways. */
    int delay;         /* T - 1, in steps. */
} board;

/* Where the board gives out a net. */
spot tnt_board_port(const board *b, net_name net);

/* False if it does not fit. */
bool tnt_board_add(circuit *c, const board *b);

/* Sets the pistons' delay, given that of the dispensers' branches and that of the first pistons'.
 * `projectile_delay` is what the projectile's branch leaves for the board to add. Returns when and
 * where to press. */
tnt_wiring tnt_board_time(circuit *c, const board *b, int dispenser_delay, int piston_delay,
                          int projectile_delay);

/* route.c: the cheapest branch from a net to an outlet. */

typedef struct router router;
router *tnt_router_create(void);

/* Returns its last repeater, whose `delay` is that before it and whose setting is the caller's to
 * choose; or NULL. */
circuit_part *tnt_route(router *r, circuit *c, const outlet *to);

/* states.c: the parts as the game's blocks. */

void tnt_circuit_blocks(const circuit *c, wired_cannon *made);

#endif
