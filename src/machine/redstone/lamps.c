/* Blocks that only show their power, though an observer or a comparator can see that. */
#include "machine/redstone/parts.h"

enum { LAMP_AFTERGLOW = 4 };

static void lamp_notified(level *l, cell at, const state *s, const block_kind *cause)
{
    if (s->values[P_LIT] == tnt_is_powered(l, at))
        return;
    if (s->values[P_LIT])
        tnt_schedule(l, at, s->kind, LAMP_AFTERGLOW, PRIORITY_NORMAL);
    else
        tnt_set_block(l, at, tnt_state_with(l, s, P_LIT, true), SET_QUIET);
}

static void lamp_ticked(level *l, cell at, const state *s)
{
    if (!tnt_is_powered(l, at))
        tnt_set_block(l, at, tnt_state_with(l, s, P_LIT, false), SET_QUIET);
}

const part TNT_LAMP = {"redstone_lamp", .notified = lamp_notified, .ticked = lamp_ticked};

/* A bulb toggles as power comes. */
static void show_power(level *l, cell at, const state *s, const block_kind *cause)
{
    if (is_on(s) == tnt_is_powered(l, at))
        return;
    if (s->part == &TNT_BULB && !is_on(s))
        s = tnt_state_with(l, s, P_LIT, !s->values[P_LIT]);
    tnt_set_block(l, at, tnt_state_with(l, s, P_POWERED, !is_on(s)),
                  s->part == &TNT_HEAD ? SET_QUIET : SET_ALL);
}

static void bulb_placed(level *l, cell at, const state *s, const state *old, bool by_piston)
{
    if (old->kind != s->kind)
        show_power(l, at, s, NULL);
}

static const state *choose_instrument(level *l, cell at, const state *s, direction side,
                                      const state *other)
{
    if (is_level_direction(side))
        return s;
    const state *above = state_at(l, beside(at, UP));
    const state *below = state_at(l, beside(at, DOWN));
    int from_below = state_has(below, SOUNDS_FROM_ABOVE) ? V_HARP : below->kind->instrument;
    return tnt_state_with(l, s, P_INSTRUMENT,
                          state_has(above, SOUNDS_FROM_ABOVE) ? above->kind->instrument
                                                              : from_below);
}

/* One between two walls can lose either, and one on a wall gains the other. */
static const state *rehang_bell(level *l, cell at, const state *s, direction side,
                                const state *other)
{
    int attachment = s->values[P_ATTACHMENT];
    direction mount = attachment == V_FLOOR ? DOWN : attachment == V_CEILING ? UP : facing_of(s);
    bool holds =
        is_sturdy_at(l, beside(at, side), side == UP ? HOLDS_CENTRE_BELOW : (int)opposite(side));
    if (attachment == V_DOUBLE_WALL && axis_of(side) == axis_of(mount) && !holds)
        return tnt_state_with(l, tnt_state_with(l, s, P_ATTACHMENT, V_SINGLE_WALL), P_FACING,
                              (int)opposite(side));
    if (attachment == V_SINGLE_WALL && side == opposite(mount) && holds)
        return tnt_state_with(l, s, P_ATTACHMENT, V_DOUBLE_WALL);
    return side == mount && !holds ? l->air : s;
}

const part TNT_BULB = {"copper_bulb", .placed = bulb_placed, .notified = show_power};
const part TNT_NOTE_BLOCK = {"note_block", .notified = show_power, .reshaped = choose_instrument};
const part TNT_HEAD = {"skull", .notified = show_power};
const part TNT_BELL = {"bell", .notified = show_power, .reshaped = rehang_bell};
