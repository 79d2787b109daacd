/* Observers, which answer a shape update from the block that they face with a pulse. */
#include "machine/redstone/parts.h"

enum { DELAY = 2, PULSE = 2 };

static const state *reshaped(level *l, cell at, const state *s, direction side, const state *other)
{
    if (side == facing_of(s) && !is_on(s))
        tnt_schedule(l, at, s->kind, DELAY, PRIORITY_NORMAL);
    return s;
}

static void ticked(level *l, cell at, const state *s)
{
    tnt_set_block(l, at, tnt_state_with(l, s, P_POWERED, !is_on(s)), SET_QUIET);
    if (!is_on(s))
        tnt_schedule(l, at, s->kind, PULSE, PRIORITY_NORMAL);
    notify_output(l, at, s);
}

/* One that a piston moved in mid-pulse has left its tick behind. */
static void placed(level *l, cell at, const state *s, const state *old, bool by_piston)
{
    if (old->kind == s->kind || !is_on(s) || tnt_is_scheduled(l, at, s->kind))
        return;
    tnt_set_block(l, at, tnt_state_with(l, s, P_POWERED, false), SET_QUIET | SET_KEEP_SHAPES);
    notify_output(l, at, s);
}

static void removed(level *l, cell at, const state *s, bool by_piston)
{
    if (is_on(s) && tnt_is_scheduled(l, at, s->kind))
        notify_output(l, at, s);
}

static int power(level *l, cell at, const state *s, direction towards, bool strong)
{
    return is_on(s) && towards == facing_of(s) ? FULL_POWER : 0;
}

const part TNT_OBSERVER = {"observer",           .placed = placed, .removed = removed,
                           .reshaped = reshaped, .ticked = ticked, .power = power};
