/* The tower and the projectile's dispenser follow from the mount. The board is then tried in the
 * places nearest to what it feeds, and the one whose branches take the fewest blocks is kept. */
#include "mount/wiring/circuit.h"

enum {
    BOARD_REACH = 10, /* From the charges' seat to the board's corner. */
    BOARD_PLACES = 2 * WAYS * (2 * BOARD_REACH + 1) * (2 * BOARD_REACH + 1),
    MOST_BOARDS_ROUTED = 12,
    BOARDS_COMPARED = 3,
    LONGEST_SETTING = 4,
    PULSE_STEPS = TNT_PISTON_PULSE / 2,
    FIRST_PISTON_DELAY = 2,
};

typedef struct {
    board board;
    int distance; /* A guess at its branches' length. */
    int order;
} board_place;

struct wirer {
    circuit circuit;
    router *router;
    tower tower;
    outlet projectile;
    spot pistons[SEATS][2];
    board_place places[BOARD_PLACES];
};

wirer *tnt_wirer_create(void)
{
    wirer *w = calloc(1, sizeof *w);
    if (w && (w->router = tnt_router_create()))
        return w;
    free(w);
    return NULL;
}

void tnt_wirer_free(wirer *w)
{
    if (w)
        free(w->router);
    free(w);
}

/* ---- What is to be powered ---- */

static void find_pistons(wirer *w, const layout *mount)
{
    for (int seat = 0; seat < SEATS; seat++)
        for (int axis = AXIS_X; axis < AXES; axis += 2)
            w->pistons[seat][axis / 2] = spot_of(mount->primed[seat]) -
                                         2 * step_of(way_of(axis, mount->shoves[seat].axis[axis]));
}

/* Under the projectile, the dispenser itself takes the power. */
static bool dispense_from_below(wirer *w, spot primed)
{
    circuit *c = &w->circuit;
    circuit_part *dispenser = part_at(c, primed - STEP_UP);
    if (!tnt_may_be_powered(c, dispenser->at))
        return false;
    dispenser->role = TNT_ROLE_DISPENSER;
    dispenser->is_live = true;
    c->marks[dispenser->at] |= MARK_LISTENS;
    c->marks[primed] |= MARK_LISTENS;
    w->projectile.cells[0] = dispenser->at;
    return true;
}

/* Beside a piston it must not be a powered block, so the power goes to the cell over it. */
static bool dispense_from_above(wirer *w, spot primed, int way)
{
    circuit *c = &w->circuit;
    circuit_part *guide = part_at(c, primed + STEP_UP - step_of(way));
    spot above = guide->at + STEP_UP;
    if (!tnt_insulates(c, above) || (c->marks[guide->at] & MARK_LISTENS))
        return false;
    guide->kind = PART_DISPENSER;
    guide->role = TNT_ROLE_DISPENSER;
    guide->way = way;
    c->marks[guide->at] |= MARK_LISTENS;
    c->marks[above] |= MARK_LISTENS;
    w->projectile.cells[0] = above;
    return true;
}

static bool add_dispensers(wirer *w, const layout *mount, int charges, int axis)
{
    spot primed = spot_of(mount->primed[PROJECTILE_SEAT]);
    int way = way_of(axis, mount->shoves[PROJECTILE_SEAT].axis[axis]);
    w->projectile = (outlet){.count = 1, .net = PROJECTILE_NET, .most_delay = LONGEST_SETTING - 2};
    return (mount->feed == FEED_FROM_BELOW ? dispense_from_below(w, primed)
                                           : dispense_from_above(w, primed, way)) &&
           tnt_tower_add(&w->circuit, charges, &w->tower);
}

/* ---- Where the board may go ---- */

/* A branch climbs a row with each step, and needs three cells before what it feeds. */
static int branch_length(spot from, spot to)
{
    int level = level_steps(from, to);
    int rows = abs(spot_row(to) - spot_row(from));
    return level < 3 ? rows + 6 : level > rows + 2 ? level : rows + 2;
}

static int board_distance(const wirer *w, const board *b)
{
    int distance = branch_length(tnt_board_port(b, CHARGE_NET), w->tower.banks[0]) +
                   branch_length(tnt_board_port(b, PROJECTILE_NET), w->projectile.cells[0]);
    int to_pistons = 0;
    for (int i = 0; i < 2 * SEATS; i++)
        to_pistons += branch_length(tnt_board_port(b, PISTON_NET), w->pistons[i / 2][i % 2]);
    return 4 * distance + to_pistons;
}

static int nearest_first(const void *a, const void *b)
{
    const board_place *left = a;
    const board_place *right = b;
    return left->distance != right->distance ? left->distance - right->distance
                                             : left->order - right->order;
}

/* It lies level with the lower seat. */
static void list_places(wirer *w, const layout *mount, int ticks)
{
    const int side = 2 * BOARD_REACH + 1;
    vec3 middle = mount->primed[CHARGE_SEAT];
    middle.y = lesser(middle.y, mount->primed[PROJECTILE_SEAT].y);
    for (int i = 0; i < BOARD_PLACES; i++) {
        int cell = i / (2 * WAYS);
        int along = i % WAYS;
        board b = {spot_of(middle) + (cell % side - BOARD_REACH) * step_of(WAY_EAST) +
                       (cell / side - BOARD_REACH) * step_of(WAY_SOUTH),
                   along, along ^ (i / WAYS % 2 ? 1 : 3), (ticks - 1) / 2};
        w->places[i] = (board_place){b, board_distance(w, &b), i};
    }
    qsort(w->places, BOARD_PLACES, sizeof *w->places, nearest_first);
    w->circuit.steps += 10 * (uint64_t)BOARD_PLACES;
}

/* ---- Branches ---- */

/* A piston takes power itself, or by way of the cell over it. */
static bool route_piston(wirer *w, spot piston, int delay)
{
    outlet to = {tnt_insulates(&w->circuit, piston + STEP_UP) ? 2 : 1,
                 {piston, piston + STEP_UP},
                 PISTON_NET,
                 delay - PULSE_STEPS,
                 delay - 1};
    circuit_part *last = tnt_route(w->router, &w->circuit, &to);
    if (last)
        last->setting = delay - last->delay;
    return last;
}

/* The nearer piston of each seat goes first. Both branches end in a repeater, and within a tick
 * those turn off before they turn on, so the first lets go before the second pushes. */
static bool route_pistons(wirer *w, spot port)
{
    for (int turn = 0; turn < 2; turn++) {
        for (int seat = 0; seat < SEATS; seat++) {
            const spot *pair = w->pistons[seat];
            int nearer = level_steps(port, pair[1]) < level_steps(port, pair[0]);
            if (!route_piston(w, pair[nearer ^ turn], FIRST_PISTON_DELAY + turn * PULSE_STEPS))
                return false;
        }
    }
    return true;
}

/* The highest bank comes first, so that the others branch off its climb. Returns the delay that
 * all can be brought to, which is at least `delay`; or 0. */
static int route_banks(wirer *w, int delay)
{
    circuit_part *lasts[MOST_BANKS];
    size_t count = w->tower.bank_count;
    for (size_t i = 0; i < count; i++) {
        outlet to = {1, {w->tower.banks[count - 1 - i]}, CHARGE_NET, 0, LONGEST_SETTING - 1};
        if (!(lasts[i] = tnt_route(w->router, &w->circuit, &to)))
            return 0;
        delay = lasts[i]->delay < delay ? delay : lasts[i]->delay + 1;
    }
    for (size_t i = 0; i < count; i++)
        lasts[i]->setting = delay - lasts[i]->delay;
    return delay;
}

static bool route_all(wirer *w, const board *b, tnt_wiring *wiring)
{
    const circuit_part *last = tnt_route(w->router, &w->circuit, &w->projectile);
    if (!last || !route_pistons(w, tnt_board_port(b, PISTON_NET)))
        return false;
    int to_projectile = last->delay + last->setting;
    int delay = route_banks(w, to_projectile + 1);
    if (delay > 0)
        *wiring = tnt_board_time(&w->circuit, b, delay, FIRST_PISTON_DELAY, delay - to_projectile);
    return delay > 0;
}

/* Keeps the cannon in `made` if it has fewer blocks. */
static void try_boards(wirer *w, wired_cannon *made)
{
    circuit *c = &w->circuit;
    size_t bare = c->count;
    int routed = 0;
    int whole = 0;
    for (int i = 0; i < BOARD_PLACES && routed < MOST_BOARDS_ROUTED && whole < BOARDS_COMPARED;
         i++) {
        tnt_wiring wiring;
        tnt_circuit_cut_back(c, bare);
        if (!tnt_board_add(c, &w->places[i].board))
            continue;
        routed++;
        if (!route_all(w, &w->places[i].board, &wiring))
            continue;
        whole++;
        if (made->count == 0 || c->count < made->count) {
            tnt_circuit_blocks(c, made);
            made->wiring = wiring;
        }
    }
}

bool tnt_wire(wirer *w, const cannon *gun, const proposal *shot, const layout *mount,
              wired_cannon *made, uint64_t *steps)
{
    int last_axis = mount->feed == FEED_FROM_ABOVE ? AXIS_Z : AXIS_X;
    made->count = 0;
    w->circuit.steps = 0;
    find_pistons(w, mount);
    for (int axis = AXIS_X; axis <= last_axis && made->count == 0; axis += 2) {
        tnt_circuit_start(&w->circuit, mount, shot, gun);
        if (!add_dispensers(w, mount, (int)shot->count, axis))
            continue;
        list_places(w, mount, shot->ticks);
        try_boards(w, made);
    }
    *steps += w->circuit.steps;
    return made->count > 0;
}
