/* Trapdoors, gates and doors, which open as power comes and shut as it goes. */
#include "machine/redstone/parts.h"

/* Returns whether it had to. */
static bool follow(level *l, cell at, const state *s, bool has_power)
{
    if (has_power == is_on(s))
        return false;
    s = tnt_state_with(l, tnt_state_with(l, s, P_POWERED, has_power), P_OPEN, has_power);
    tnt_set_block(l, at, s, SET_QUIET);
    return true;
}

static void notified(level *l, cell at, const state *s, const block_kind *cause)
{
    if (follow(l, at, s, tnt_is_powered(l, at)) && s->block.is_wet)
        tnt_schedule_water(l, at, true);
}

const part TNT_TRAPDOOR = {"trap_door", .is_steady = true, .notified = notified};

static const state *gate_reshaped(level *l, cell at, const state *s, direction side,
                                  const state *other)
{
    if (axis_of(side) != axis_of(clockwise(facing_of(s))))
        return s;
    const state *across = state_at(l, beside(at, opposite(side)));
    return tnt_state_with(l, s, P_IN_WALL, other->part == &TNT_WALL || across->part == &TNT_WALL);
}

const part TNT_GATE = {"fence_gate", .is_steady = true, .notified = notified,
                       .reshaped = gate_reshaped};

static direction other_half(const state *s)
{
    return s->values[P_HALF] == V_LOWER ? UP : DOWN;
}

static void door_notified(level *l, cell at, const state *s, const block_kind *cause)
{
    if (cause != s->kind)
        follow(l, at, s, tnt_is_powered(l, at) || tnt_is_powered(l, beside(at, other_half(s))));
}

static bool door_survives(level *l, cell at, const state *s)
{
    cell below = beside(at, DOWN);
    return other_half(s) == UP ? is_sturdy_at(l, below, UP) : state_at(l, below)->kind == s->kind;
}

/* Each half copies the other. */
static const state *door_reshaped(level *l, cell at, const state *s, direction side,
                                  const state *other)
{
    if (side != other_half(s))
        return tnt_check_floor(l, at, s, side, other);
    bool is_whole = other->part == &TNT_DOOR && other_half(other) != side;
    return is_whole ? tnt_state_with(l, other, P_HALF, s->values[P_HALF]) : l->air;
}

const part TNT_DOOR = {"door", .notified = door_notified, .reshaped = door_reshaped,
                       .survives = door_survives};
