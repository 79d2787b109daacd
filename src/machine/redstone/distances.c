/* Leaves and scaffolding count the steps to a log or to the ground. A change spreads by a block a
 * tick, which builders read with an observer for a delay of an odd number of ticks. */
#include "machine/redstone/parts.h"
#include "world/catalogue.h"

enum { TOO_FAR = 7 };

static bool is_log(const state *s)
{
    static const char *const LOGS[] = {"*_log",          "*_wood",        "*_hyphae",
                                       "*_crimson_stem", "*_warped_stem", "crimson_stem",
                                       "warped_stem"};
    for (size_t i = 0; i < sizeof LOGS / sizeof *LOGS; i++)
        if (tnt_name_matches(LOGS[i], s->kind->name))
            return true;
    return false;
}

static int steps_through(const state *other)
{
    return other->part == &TNT_LEAVES ? other->values[P_DISTANCE] + 1 : is_log(other) ? 1 : TOO_FAR;
}

static const state *leaves_reshaped(level *l, cell at, const state *s, direction side,
                                    const state *other)
{
    if (s->values[P_DISTANCE] != 1 || !is_log(other))
        tnt_schedule(l, at, s->kind, 1, PRIORITY_NORMAL);
    return s;
}

static void leaves_ticked(level *l, cell at, const state *s)
{
    int least = TOO_FAR;
    for (direction d = DOWN; d < DIRECTIONS; d++) {
        int steps = steps_through(state_at(l, beside(at, d)));
        least = steps < least ? steps : least;
    }
    tnt_set_block(l, at, tnt_state_with(l, s, P_DISTANCE, least), SET_ALL);
}

const part TNT_LEAVES = {"leaves", .reshaped = leaves_reshaped, .ticked = leaves_ticked};

/* Steps down are free. */
static int overhang(level *l, cell at)
{
    const state *below = state_at(l, beside(at, DOWN));
    int least = below->part == &TNT_SCAFFOLDING         ? below->values[P_DISTANCE]
                : is_sturdy_at(l, beside(at, DOWN), UP) ? 0
                                                        : TOO_FAR;
    for (direction d = NORTH; d < DIRECTIONS; d++) {
        const state *other = state_at(l, beside(at, d));
        if (other->part == &TNT_SCAFFOLDING && other->values[P_DISTANCE] < least)
            least = other->values[P_DISTANCE] + 1;
    }
    return least;
}

static const state *scaffolding_reshaped(level *l, cell at, const state *s, direction side,
                                         const state *other)
{
    tnt_schedule(l, at, s->kind, 1, PRIORITY_NORMAL);
    return s;
}

static void scaffolding_placed(level *l, cell at, const state *s, const state *old, bool by_piston)
{
    tnt_schedule(l, at, s->kind, 1, PRIORITY_NORMAL);
}

static void scaffolding_ticked(level *l, cell at, const state *s)
{
    int steps = overhang(l, at);
    bool is_bottom = steps > 0 && state_at(l, beside(at, DOWN))->part != &TNT_SCAFFOLDING;
    if (steps < TOO_FAR)
        tnt_set_block(
            l, at, tnt_state_with(l, tnt_state_with(l, s, P_DISTANCE, steps), P_BOTTOM, is_bottom),
            SET_ALL);
    else if (s->values[P_DISTANCE] < TOO_FAR)
        tnt_remove_block(l, at, false);
    else
        tnt_refuse(l, at, WORDS("the fall of scaffolding"));
}

const part TNT_SCAFFOLDING = {"scaffolding", .placed = scaffolding_placed,
                              .reshaped = scaffolding_reshaped, .ticked = scaffolding_ticked};
