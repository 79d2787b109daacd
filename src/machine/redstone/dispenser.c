/* What primes TNT: dispensers, and power on a TNT block. */
#include "machine/physics/physics.h"
#include "machine/redstone/parts.h"

enum { DELAY = 4, MAX_EMPTY_FIRINGS = 100000 };

/* Power for the cell above counts too: quasi-connectivity. */
static void notified(level *l, cell at, const state *s, const block_kind *cause)
{
    bool has_power = tnt_is_powered(l, at) || tnt_is_powered(l, beside(at, UP));
    if (has_power == s->values[P_TRIGGERED])
        return;
    if (has_power)
        tnt_schedule(l, at, s->kind, DELAY, PRIORITY_NORMAL);
    tnt_set_block(l, at, tnt_state_with(l, s, P_TRIGGERED, has_power), SET_QUIET);
}

/* A hopper takes part if it would drain a load, or make up for the lack of one. */
static void refuse_hoppers(level *l, cell at, bool is_loaded)
{
    for (direction d = DOWN; d < DIRECTIONS; d++) {
        cell next = beside(at, d);
        const state *other = state_at(l, next);
        if (other->part != &TNT_HOPPER || !other->values[P_ENABLED])
            continue;
        bool feeds = facing_of(other) == opposite(d) &&
                     (number_at(l, next) > 0 || holds_other_items(l, next));
        if (feeds || (is_loaded && d == DOWN))
            tnt_refuse(l, next, WORDS("a hopper"));
    }
}

static void dispense(level *l, cell at, const state *s)
{
    struct redstone *r = l->redstone;
    int load = number_at(l, at);
    refuse_hoppers(l, at, load > 0);
    if (holds_other_items(l, at)) {
        tnt_refuse(l, at, WORDS("the dispensing of anything but TNT"));
    } else if (load > 0) {
        tnt_prime_tnt(l, beside(at, facing_of(s)), at);
        tnt_set_number(l, at, load - 1);
        tnt_notify_readers(l, at, s->kind);
    } else if (r->empty_firings.count < MAX_EMPTY_FIRINGS && HAS_ROOM(l, r->empty_firings)) {
        r->empty_firings.items[r->empty_firings.count++] =
            (cell_change){l->tick, cell_corner(at), s->block.state};
    }
}

static void drop(level *l, cell at, const state *s)
{
    refuse_hoppers(l, at, false);
    if (number_at(l, at) > 0 || holds_other_items(l, at))
        tnt_refuse(l, at, WORDS("the dropping of items"));
}

const part TNT_DISPENSER = {"dispenser", .is_steady = true, .notified = notified,
                            .ticked = dispense};
const part TNT_DROPPER = {"dropper", .is_steady = true, .notified = notified, .ticked = drop};

static void light_if_powered(level *l, cell at, const state *s, const block_kind *cause)
{
    if (!tnt_is_powered(l, at))
        return;
    tnt_prime_tnt(l, at, at);
    tnt_remove_block(l, at, false);
}

static void tnt_placed(level *l, cell at, const state *s, const state *old, bool by_piston)
{
    light_if_powered(l, at, s, NULL);
}

const part TNT_TNT_BLOCK = {"tnt", .placed = tnt_placed, .notified = light_if_powered};
