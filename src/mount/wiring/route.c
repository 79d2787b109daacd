/* A* over dust, counted in blocks. A state is a cell and the delay so far. Dust that is joined at
 * both ends points at nothing else, so a branch is safe if it touches no other dust and keeps out
 * of the cells that listen. It climbs on glass, and steps down from a conductor. */
#include "mount/wiring/circuit.h"

#include <string.h>

enum {
    MOST_NODES = 12000,
    FULL_STRENGTH = 15,
    /* Of two branches with as many blocks, the stronger is cheaper. */
    BLOCK_COST = 16,
    REPEATER_COST = 24,
    /* A move costs two blocks. Counting more finds a way round an obstacle much sooner. */
    MOVE_ESTIMATE = 3 * BLOCK_COST,
    NO_PARENT = -1,
};

typedef struct {
    spot at;
    int parent;
    int cost;
    int8_t way, rise; /* Of the move that led here. */
    int8_t delay, strength;
    int8_t setting; /* 0 for dust. */
} node;

typedef struct {
    int estimate, node;
} queued;

struct router {
    circuit *circuit;
    const outlet *outlet;
    int node_count, queue_length;
    node nodes[MOST_NODES];
    queued queue[MOST_NODES];     /* A binary heap. */
    uint8_t settled[SPACE_CELLS]; /* A bit for each delay. */
};

router *tnt_router_create(void)
{
    return calloc(1, sizeof(router));
}

/* ---- The queue ---- */

static int least_cost_from(const router *r, const node *n)
{
    const outlet *to = r->outlet;
    int level = level_steps(n->at, to->cells[0]) - 2;
    int below = spot_row(to->cells[0]) - spot_row(n->at);
    int above = spot_row(n->at) - spot_row(to->cells[to->count - 1]);
    int moves = level > below ? level : below;
    return MOVE_ESTIMATE * (moves > above ? moves : above) +
           (n->delay < to->least_delay ? REPEATER_COST : 0);
}

static void enqueue(router *r, node next)
{
    if (r->settled[next.at] >> next.delay & 1)
        return;
    queued entry = {next.cost + least_cost_from(r, &next) - next.strength, r->node_count};
    r->nodes[r->node_count++] = next;
    int at = r->queue_length++;
    for (; at > 0 && r->queue[(at - 1) / 2].estimate > entry.estimate; at = (at - 1) / 2)
        r->queue[at] = r->queue[(at - 1) / 2];
    r->queue[at] = entry;
}

static int dequeue(router *r)
{
    int first = r->queue[0].node;
    queued last = r->queue[--r->queue_length];
    int at = 0;
    for (int child = 1; child < r->queue_length; at = child, child = 2 * at + 1) {
        child +=
            child + 1 < r->queue_length && r->queue[child + 1].estimate < r->queue[child].estimate;
        if (r->queue[child].estimate >= last.estimate)
            break;
        r->queue[at] = r->queue[child];
    }
    r->queue[at] = last;
    return first;
}

/* ---- Moves ---- */

/* The circuit does not hold this branch yet, so it is checked against its own earlier cells. Two
 * rows apart in one column is how dust climbs, unless the upper one stands on a conductor. */
static bool crosses_itself(const router *r, const node *next)
{
    for (const node *child = next; child->parent != NO_PARENT;) {
        const node *n = &r->nodes[child->parent];
        int level = level_steps(n->at, next->at);
        int rows = spot_row(n->at) - spot_row(next->at);
        bool is_joined = child != next && !n->setting && !next->setting;
        if (abs(rows) <= 1 ? level == 0 || (level == 1 && is_joined)
                           : level == 0 && rows == 2 && child->rise < 0)
            return true;
        if (next->rise < 0 && n->at == r->nodes[next->parent].at - 2 * STEP_UP)
            return true;
        child = n;
    }
    return false;
}

static node moved(const router *r, int from, int way, int rise)
{
    const node *n = &r->nodes[from];
    spot at = n->at + step_of(way) + rise * STEP_UP;
    int blocks = kind_at(r->circuit, at - STEP_UP) == PART_GLASS ? 1 : 2;
    return (node){at,           from,     n->cost + blocks * BLOCK_COST, (int8_t)way,
                  (int8_t)rise, n->delay, (int8_t)(n->strength - 1),     0};
}

/* Only glass that was put there for this dust may give way to a conductor. */
static bool may_step_down(const router *r, const node *n, int way)
{
    circuit *c = r->circuit;
    spot under = n->at - STEP_UP;
    const circuit_part *there = part_at(c, under);
    return (!there || there->role == TNT_ROLE_WIRING) && tnt_may_be_powered(c, under) &&
           kind_at(c, under - STEP_UP) != PART_DUST && tnt_insulates(c, n->at + step_of(way));
}

/* Dust that turns back on itself is joined on one side only, and so points out of the other. */
static bool may_turn(const router *r, const node *n, int way)
{
    spot ahead = n->at + step_of(n->way);
    return n->parent == NO_PARENT || way != (n->way ^ 2) ||
           (tnt_insulates(r->circuit, ahead) && !(r->circuit->marks[ahead] & MARK_LISTENS));
}

/* A branch that passed through its own last repeater's place could not end there. */
static bool spoils_ending(const router *r, spot at)
{
    const outlet *to = r->outlet;
    spot repeater = r->circuit->parts[to->first_held + to->held_count - 1].at;
    return level_steps(at, repeater) == 0 && abs(spot_row(at) - spot_row(repeater)) <= 1;
}

static void try_dust(router *r, int from, int way, int rise)
{
    const node *n = &r->nodes[from];
    node next = moved(r, from, way, rise);
    if ((r->settled[next.at] >> next.delay & 1) || spoils_ending(r, next.at) ||
        !tnt_takes_dust(r->circuit, next.at, n->at) ||
        (rise > 0 && !tnt_insulates(r->circuit, n->at + STEP_UP)) ||
        (rise < 0 && !may_step_down(r, n, way)) || !may_turn(r, n, way) || crosses_itself(r, &next))
        return;
    next.cost += rise != 0;
    enqueue(r, next);
}

/* Returns its node, which is not queued, or NO_PARENT if it does not fit. */
static int add_repeater(router *r, int from, int way, int setting)
{
    node next = moved(r, from, way, 0);
    next.setting = (int8_t)setting;
    if (!tnt_takes_repeater(r->circuit, next.at) || crosses_itself(r, &next))
        return NO_PARENT;
    next.cost += REPEATER_COST;
    next.delay = (int8_t)(next.delay + setting);
    next.strength = FULL_STRENGTH + 1;
    r->nodes[r->node_count] = next;
    return r->node_count++;
}

/* A longer setting than this would stretch the pistons' pulse. */
static void expand(router *r, int from)
{
    const node *n = &r->nodes[from];
    int longest = r->outlet->net == PISTON_NET ? TNT_PISTON_PULSE / 2 : 1;
    for (int way = 0; way < WAYS; way++) {
        for (int rise = -1; rise <= 1 && n->strength > 1; rise++)
            try_dust(r, from, way, rise);
        for (int setting = 1; setting <= longest && n->delay + setting <= r->outlet->most_delay;
             setting++) {
            int repeater = add_repeater(r, from, way, setting);
            if (repeater != NO_PARENT && !spoils_ending(r, r->nodes[repeater].at))
                try_dust(r, repeater, way, 0);
        }
    }
    r->circuit->steps += 60;
}

static int try_ending(router *r, int from)
{
    const node *n = &r->nodes[from];
    int last = NO_PARENT;
    for (size_t i = 0; i < r->outlet->count && n->delay >= r->outlet->least_delay; i++)
        for (int way = 0; way < WAYS && last == NO_PARENT; way++)
            if (n->at + 2 * step_of(way) == r->outlet->cells[i])
                last = add_repeater(r, from, way, 1);
    return last;
}

/* ---- The search ---- */

static bool lay_branch(router *r, int last)
{
    circuit *c = r->circuit;
    for (const node *n = &r->nodes[last]; n->parent != NO_PARENT; n = &r->nodes[n->parent]) {
        circuit_part next = {n->at,
                             n->setting ? PART_REPEATER : PART_DUST,
                             TNT_ROLE_WIRING,
                             .way = n->way,
                             .setting = n->setting,
                             .net = n->setting ? NO_NET : r->outlet->net,
                             .delay = n->delay - n->setting,
                             .strength = n->strength};
        if (!tnt_circuit_add_on_glass(c, next))
            return false;
    }
    for (const node *n = &r->nodes[last]; n->parent != NO_PARENT; n = &r->nodes[n->parent])
        if (n->rise < 0)
            part_at(c, r->nodes[n->parent].at - STEP_UP)->kind = PART_CONDUCTOR;
    return true;
}

static void start(router *r, circuit *c, const outlet *to)
{
    for (int i = 0; i < r->node_count; i++)
        r->settled[r->nodes[i].at] = 0;
    r->circuit = c;
    r->outlet = to;
    r->node_count = r->queue_length = 0;
    for (const circuit_part *p = c->parts; p < c->parts + c->count; p++)
        if (p->net == to->net && p->delay <= to->most_delay)
            enqueue(r, (node){p->at, NO_PARENT, .delay = (int8_t)p->delay,
                              .strength = (int8_t)p->strength});
}

circuit_part *tnt_route(router *r, circuit *c, const outlet *to)
{
    const int most_for_one = WAYS * 8;
    tnt_set_ending_held(c, to, false);
    start(r, c, to);
    while (r->queue_length > 0 && r->node_count + most_for_one < MOST_NODES) {
        int from = dequeue(r);
        const node *n = &r->nodes[from];
        if (r->settled[n->at] >> n->delay & 1)
            continue;
        r->settled[n->at] |= (uint8_t)(1U << n->delay);
        int last = try_ending(r, from);
        if (last != NO_PARENT)
            return lay_branch(r, last) ? part_at(c, r->nodes[last].at) : NULL;
        expand(r, from);
    }
    return NULL;
}
