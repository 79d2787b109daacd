/* The head of an extended piston. Neither outlasts the other. */
#include "machine/pistons/internal.h"

static cell base_of(cell at, const state *head)
{
    return beside(at, opposite(facing_of(head)));
}

static bool is_own_piston(const level *l, const state *head, const state *base)
{
    return base->part == &TNT_PISTON && base->values[P_EXTENDED] &&
           facing_of(base) == facing_of(head) &&
           is_sticky_piston(l, base) == (head->values[P_TYPE] == V_STICKY);
}

static bool survives(level *l, cell at, const state *s)
{
    const state *base = state_at(l, base_of(at, s));
    return is_own_piston(l, s, base) ||
           (base->part == &TNT_MOVING_PISTON && facing_of(base) == facing_of(s));
}

static const state *reshaped(level *l, cell at, const state *s, direction side, const state *other)
{
    return side == opposite(facing_of(s)) && !survives(l, at, s) ? l->air : s;
}

static void notified(level *l, cell at, const state *s, const block_kind *cause)
{
    if (survives(l, at, s))
        tnt_notify(l, base_of(at, s), cause);
}

static void removed(level *l, cell at, const state *s, bool by_piston)
{
    if (is_own_piston(l, s, state_at(l, base_of(at, s))))
        tnt_remove_block(l, base_of(at, s), false);
}

const part TNT_PISTON_HEAD = {.blocks = "piston_head",
                              .removed = removed,
                              .notified = notified,
                              .reshaped = reshaped,
                              .survives = survives};
