/* The tower and the projectile's dispenser follow from the mount. The board is then tried in the
 * places nearest to what it feeds, and the one whose branches take the fewest blocks is kept. */
#include "mount/wiring/circuit.h"

enum {
    BOARD_REACH = 10, /* From the charges' seat to the board's corner. */
    BOARD_PLACES = 2 * WAYS * (2 * BOARD_REACH + 1) * (2 * BOARD_REACH + 1),
    MOST_BOARDS_ROUTED = 12,
    BOARDS_COMPARED = 3,
    PULSE_STEPS = TNT_PISTON_PULSE / 2,
    FIRST_PISTON_DELAY = 2,
};

/* The outlets: two pistons for each seat, and the banks from the bottom up. */
enum { PROJECTILE_OUTLET, FIRST_PISTON, FIRST_BANK = FIRST_PISTON + 2 * SEATS };

typedef struct {
    board board;
    int distance; /* A guess at its branches' length. */
    int order;
} board_place;

struct wirer {
    circuit circuit;
    router *router;
    size_t outlet_count;
    outlet outlets[FIRST_BANK + MOST_BANKS];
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

/* A piston takes power itself, or by way of the cell over it. */
static void add_pistons(wirer *w, const layout *mount)
{
    for (int i = 0; i < 2 * SEATS; i++) {
        int axis = i % 2 ? AXIS_Z : AXIS_X;
        spot piston = spot_of(mount->primed[i / 2]) -
                      2 * step_of(way_of(axis, mount->shoves[i / 2].axis[axis]));
        w->outlets[w->outlet_count++] =
            (outlet){.count = tnt_insulates(&w->circuit, piston + STEP_UP) ? 2 : 1,
                     {piston, piston + STEP_UP},
                     PISTON_NET};
    }
}

/* Under the projectile, the dispenser itself takes the power. */
static bool dispense_from_below(wirer *w, spot at)
{
    circuit *c = &w->circuit;
    part_at(c, at)->is_live = true;
    w->outlets[PROJECTILE_OUTLET].cells[0] = at;
    return tnt_may_be_powered(c, at);
}

/* Dust beside the roof would be over a piston, so the power comes down through a block. */
static bool dispense_from_roof(wirer *w, spot at)
{
    circuit *c = &w->circuit;
    spot over = at + STEP_UP;
    w->outlets[PROJECTILE_OUTLET].cells[0] = over + STEP_UP;
    return tnt_takes_block(c, over) && tnt_may_be_powered(c, over) &&
           tnt_takes_dust(c, over + STEP_UP, 0) &&
           tnt_circuit_add(c, (circuit_part){over, PART_CONDUCTOR, .role = TNT_ROLE_WIRING}) &&
           tnt_circuit_add(c, (circuit_part){over + STEP_UP, PART_DUST, .role = TNT_ROLE_WIRING});
}

/* Beside a piston it must not be a powered block, so the power goes to the cell over it. */
static bool dispense_from_above(wirer *w, spot at)
{
    circuit *c = &w->circuit;
    w->outlets[PROJECTILE_OUTLET].cells[0] = at + STEP_UP;
    return tnt_insulates(c, at + STEP_UP) && !(c->marks[at] & MARK_LISTENS);
}

/* `axis` chooses between the two guides of a projectile that is fed from above. */
static bool add_projectile(wirer *w, const layout *mount, int axis)
{
    circuit *c = &w->circuit;
    int way = way_of(axis, mount->shoves[PROJECTILE_SEAT].axis[axis]);
    spot at = spot_of(mount->primed[PROJECTILE_SEAT]) +
              (mount->feed == FEED_FROM_BELOW ? -STEP_UP : STEP_UP);
    if (mount->feed == FEED_FROM_ABOVE) {
        at -= step_of(way);
        part_at(c, at)->kind = PART_DISPENSER;
        part_at(c, at)->way = way;
    }
    part_at(c, at)->role = TNT_ROLE_DISPENSER;
    w->outlets[w->outlet_count++] =
        (outlet){.count = 1, .net = PROJECTILE_NET, .most_delay = LONGEST_SETTING - 2};
    if (!(mount->feed == FEED_FROM_BELOW  ? dispense_from_below(w, at)
          : mount->feed == FEED_FROM_ROOF ? dispense_from_roof(w, at)
                                          : dispense_from_above(w, at)))
        return false;
    c->marks[at] |= MARK_LISTENS;
    c->marks[at + STEP_UP] |= MARK_LISTENS;
    return true;
}

static bool add_outlets(wirer *w, const layout *mount, int charges, int axis)
{
    tower made;
    w->outlet_count = 0;
    if (!add_projectile(w, mount, axis) || !tnt_tower_add(&w->circuit, charges, &made))
        return false;
    add_pistons(w, mount);
    for (size_t i = 0; i < made.bank_count; i++)
        w->outlets[w->outlet_count++] =
            (outlet){.count = 1, {made.banks[i]}, CHARGE_NET, .most_delay = LONGEST_SETTING - 1};
    return tnt_hold_endings(&w->circuit, w->outlets, w->outlet_count);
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
    int distance =
        branch_length(tnt_board_port(b, CHARGE_NET), w->outlets[FIRST_BANK].cells[0]) +
        branch_length(tnt_board_port(b, PROJECTILE_NET), w->outlets[PROJECTILE_OUTLET].cells[0]);
    int to_pistons = 0;
    for (int i = FIRST_PISTON; i < FIRST_BANK; i++)
        to_pistons += branch_length(tnt_board_port(b, PISTON_NET), w->outlets[i].cells[0]);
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

static bool route_piston(wirer *w, outlet to, int delay)
{
    to.least_delay = delay - PULSE_STEPS;
    to.most_delay = delay - 1;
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
            const outlet *pair = &w->outlets[FIRST_PISTON + 2 * seat];
            int nearer = level_steps(port, pair[1].cells[0]) < level_steps(port, pair[0].cells[0]);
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
    size_t count = w->outlet_count - FIRST_BANK;
    for (size_t i = 0; i < count; i++) {
        if (!(lasts[i] = tnt_route(w->router, &w->circuit, &w->outlets[w->outlet_count - 1 - i])))
            return 0;
        delay = lasts[i]->delay < delay ? delay : lasts[i]->delay + 1;
    }
    for (size_t i = 0; i < count; i++)
        lasts[i]->setting = delay - lasts[i]->delay;
    return delay;
}

static bool route_all(wirer *w, const board *b, tnt_wiring *wiring)
{
    const circuit_part *last = tnt_route(w->router, &w->circuit, &w->outlets[PROJECTILE_OUTLET]);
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
    size_t fewest = SIZE_MAX;
    int routed = 0;
    int whole = 0;
    for (int i = 0; i < BOARD_PLACES && routed < MOST_BOARDS_ROUTED && whole < BOARDS_COMPARED;
         i++) {
        tnt_wiring wiring;
        tnt_circuit_cut_back(c, bare);
        for (size_t held = 0; held < w->outlet_count; held++)
            tnt_set_ending_held(c, &w->outlets[held], true);
        if (!tnt_board_add(c, &w->places[i].board))
            continue;
        routed++;
        if (!route_all(w, &w->places[i].board, &wiring))
            continue;
        whole++;
        if (c->count < fewest) {
            fewest = c->count;
            tnt_circuit_blocks(c, made);
            made->wiring = wiring;
        }
    }
}

/* A projectile that is fed from above has two guides, either of which may be its dispenser. */
static int last_feed_axis(const layout *mount)
{
    return mount->feed == FEED_FROM_ABOVE ? AXIS_Z : AXIS_X;
}

bool tnt_has_room_to_wire(wirer *w, const cannon *gun, const proposal *shot, const layout *mount,
                          uint64_t *steps)
{
    bool has_room = false;
    w->circuit.steps = 0;
    for (int axis = AXIS_X; axis <= last_feed_axis(mount) && !has_room; axis += 2) {
        tnt_circuit_start(&w->circuit, mount, shot, gun);
        has_room = add_outlets(w, mount, (int)shot->count, axis);
    }
    *steps += w->circuit.steps;
    return has_room;
}

bool tnt_wire(wirer *w, const cannon *gun, const proposal *shot, const layout *mount,
              wired_cannon *made, uint64_t *steps)
{
    made->count = 0;
    w->circuit.steps = 0;
    for (int axis = AXIS_X; axis <= last_feed_axis(mount) && made->count == 0; axis += 2) {
        tnt_circuit_start(&w->circuit, mount, shot, gun);
        if (!add_outlets(w, mount, (int)shot->count, axis))
            continue;
        list_places(w, mount, shot->ticks);
        try_boards(w, made);
    }
    *steps += w->circuit.steps;
    return made->count > 0;
}
