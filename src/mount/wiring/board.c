/* The button powers the block B, and two comparators keep that alive as it fades, for longer than a
 * shot takes. Dispensers act only as power arrives, so a press within that time fires nothing.
 * The repeater N hands it to three lines. The pistons' line ends in a comparator that subtracts the
 * signal as it was four ticks before, which leaves the pulse that they need. */
#include "mount/wiring/circuit.h"

enum { BOARD_ROWS = 4, TIMER_REPEATERS = 11, MOST_DELAY_REPEATERS = 9 };

/* Power runs to the right, except through N and L, which point to the left.
 *
 *   c, p, a  dust that gives out the charges', the projectile's and the pistons' nets
 *   T, E     the repeaters that set T, and one that evens out the projectile's branch
 *   W        the pistons' fixed delay
 *   K, R     the subtracting comparator, and the repeater that shuts it
 *   L, C     the comparators of the lock
 *   +        other dust
 */
static const char *const PICTURE[BOARD_ROWS] = {"cTTTTTTTTTEp", "cWWWWWWWWWWW++Ka",
                                                "cN+L+       +R+", "  +CB"};

enum {
    LOCK_SETTING = LONGEST_SETTING, /* So that no gap between two presses is too short to pass. */
    PULSE_SETTING = TNT_PISTON_PULSE / 2,
    COMPARATOR_STEPS = 1,
    DISPENSER_TICKS = 4,
    /* The button's 20 ticks, 14 rounds of 4 in the lock and N make 84; the rest is to spare. */
    READY_TICK = 86,
};

static int delay_repeaters(const board *b)
{
    return b->delay < MOST_DELAY_REPEATERS ? b->delay : MOST_DELAY_REPEATERS;
}

static spot board_spot(const board *b, int row, int column)
{
    return b->corner + row * step_of(b->across) + column * step_of(b->along);
}

/* A short T has fewer repeaters, and its line closes up. */
static char symbol_at(const board *b, int row, int column)
{
    int skipped = row == 0 && column > 0 ? MOST_DELAY_REPEATERS - delay_repeaters(b) : 0;
    return PICTURE[row][column + skipped];
}

/* Spreads `total` over a row as evenly as can be, with the shorter settings last. */
static int share_of(int total, int count, int index)
{
    return total / count + (index < total % count);
}

spot tnt_board_port(const board *b, net_name net)
{
    if (net == PISTON_NET)
        return board_spot(b, 1, TIMER_REPEATERS + 4);
    return board_spot(b, 0, net == PROJECTILE_NET ? delay_repeaters(b) + 2 : 0);
}

static circuit_part port_part(circuit_part dust, net_name net, int strength)
{
    dust.net = net;
    dust.strength = strength;
    return dust;
}

static circuit_part part_for(const board *b, int row, int column)
{
    char symbol = symbol_at(b, row, column);
    circuit_part p = {board_spot(b, row, column), PART_DUST, TNT_ROLE_WIRING,
                      .way = symbol == 'N' || symbol == 'L' ? b->along ^ 2 : b->along};
    switch (symbol) {
    case '+':
        return p;
    case 'c':
        return port_part(p, CHARGE_NET, 13 + row);
    case 'p':
        return port_part(p, PROJECTILE_NET, 15);
    case 'a':
        return port_part(p, PISTON_NET, 14);
    case 'L':
    case 'C':
        p.kind = PART_COMPARATOR;
        return p;
    case 'K':
        p.kind = PART_SUBTRACTOR;
        return p;
    case 'B':
        p.kind = PART_CONDUCTOR;
        p.is_live = true;
        return p;
    case 'T':
        p.role = TNT_ROLE_DELAY;
        p.setting = share_of(b->delay, delay_repeaters(b), column - 1);
        break;
    default:
        p.setting = symbol == 'N' ? LOCK_SETTING : PULSE_SETTING;
    }
    p.kind = PART_REPEATER;
    return p;
}

static bool has_room(const circuit *c, spot at, char symbol)
{
    if (symbol != 'B')
        return tnt_takes_dust(c, at, 0);
    return tnt_takes_block(c, at) && tnt_takes_dust(c, at + STEP_UP, 0) &&
           tnt_may_be_powered(c, at) && tnt_may_be_powered(c, at + STEP_UP);
}

static bool fits(circuit *c, const board *b)
{
    for (int row = 0; row < BOARD_ROWS; row++)
        for (int column = 0; symbol_at(b, row, column); column++, c->steps += 4)
            if (symbol_at(b, row, column) != ' ' &&
                !has_room(c, board_spot(b, row, column), symbol_at(b, row, column)))
                return false;
    return true;
}

static spot button_spot(const board *b)
{
    return board_spot(b, 3, 4) + STEP_UP;
}

bool tnt_board_add(circuit *c, const board *b)
{
    if (!fits(c, b))
        return false;
    for (int row = 0; row < BOARD_ROWS; row++) {
        for (int column = 0; symbol_at(b, row, column); column++) {
            circuit_part next = part_for(b, row, column);
            if (symbol_at(b, row, column) != ' ' &&
                !(next.is_live ? tnt_circuit_add(c, next) : tnt_circuit_add_on_glass(c, next)))
                return false;
        }
    }
    return tnt_circuit_add(
        c, (circuit_part){button_spot(b), PART_BUTTON, TNT_ROLE_WIRING, .way = b->along});
}

tnt_wiring tnt_board_time(circuit *c, const board *b, int dispenser_delay, int piston_delay,
                          int projectile_delay)
{
    int lit_tick = 2 * dispenser_delay + DISPENSER_TICKS;
    int timer = (lit_tick + WIRED_SHOVE_TICK) / 2 - COMPARATOR_STEPS - piston_delay;
    for (int i = 0; i < TIMER_REPEATERS; i++)
        part_at(c, board_spot(b, 1, 1 + i))->setting = share_of(timer, TIMER_REPEATERS, i);
    part_at(c, board_spot(b, 0, delay_repeaters(b) + 1))->setting = projectile_delay;
    tnt_wiring wiring = {.shots = WIRED_LOAD,
                         .launch_tick =
                             2 * (COMPARATOR_STEPS + LOCK_SETTING) + lit_tick + FUSE_TICKS - 1,
                         .ready_tick = READY_TICK};
    vec3 button = vec3_add(c->mount->site->cell, spot_cell(button_spot(b)));
    for (int axis = 0; axis < AXES; axis++)
        wiring.button[axis] = (int32_t)button.axis[axis];
    return wiring;
}
