/* Where power starts: buttons, levers, and blocks that give what their state says. */
#include "machine/redstone/parts.h"

enum { STONE_BUTTON_TICKS = 20, WOODEN_BUTTON_TICKS = 30 };

/* Towards the block that it is fixed to. */
static direction mount_side(const state *s)
{
    int face = s->values[P_FACE];
    return face == V_FLOOR ? DOWN : face == V_CEILING ? UP : opposite(facing_of(s));
}

static bool is_mounted(level *l, cell at, const state *s)
{
    return is_sturdy_at(l, beside(at, mount_side(s)), (int)opposite(mount_side(s)));
}

static const state *check_mount(level *l, cell at, const state *s, direction side,
                                const state *other)
{
    return side == mount_side(s) && !is_mounted(l, at, s) ? l->air : s;
}

static void notify_mount(level *l, cell at, const state *s)
{
    tnt_notify_around(l, at, s->kind);
    tnt_notify_around(l, beside(at, mount_side(s)), s->kind);
}

static void flip(level *l, cell at, const state *s)
{
    tnt_set_block(l, at, tnt_state_with(l, s, P_POWERED, !is_on(s)), SET_ALL);
    notify_mount(l, at, s);
}

static void push(level *l, cell at, const state *s)
{
    if (is_on(s))
        return;
    flip(l, at, s);
    int ticks = s->part == &TNT_STONE_BUTTON ? STONE_BUTTON_TICKS : WOODEN_BUTTON_TICKS;
    tnt_schedule(l, at, s->kind, ticks, PRIORITY_NORMAL);
}

static void spring_back(level *l, cell at, const state *s)
{
    if (is_on(s))
        flip(l, at, s);
}

static void switch_removed(level *l, cell at, const state *s, bool by_piston)
{
    if (is_on(s) && !by_piston)
        notify_mount(l, at, s);
}

static int switch_power(level *l, cell at, const state *s, direction towards, bool strong)
{
    return is_on(s) && (!strong || towards == opposite(mount_side(s))) ? FULL_POWER : 0;
}

#define SWITCH                                                                                     \
    .removed = switch_removed, .reshaped = check_mount, .survives = is_mounted,                    \
    .power = switch_power

const part TNT_STONE_BUTTON = {"stone_button polished_blackstone_button", SWITCH, .pressed = push,
                               .ticked = spring_back};
const part TNT_WOODEN_BUTTON = {"button", SWITCH, .pressed = push, .ticked = spring_back};
const part TNT_LEVER = {"lever", SWITCH, .pressed = flip};

static int block_power(level *l, cell at, const state *s, direction towards, bool strong)
{
    return strong ? 0 : FULL_POWER;
}

const part TNT_REDSTONE_BLOCK = {"redstone_block", .power = block_power};

/* Nothing changes these in the time of a shot. */
static int sensor_power(level *l, cell at, const state *s, direction towards, bool strong)
{
    return strong ? 0 : s->values[P_POWER];
}

const part TNT_SENSOR = {"daylight_detector target", .power = sensor_power};
