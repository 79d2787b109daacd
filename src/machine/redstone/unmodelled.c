/* Blocks that are only blocks until the machine sets them to work, and are then refused. */
#include "machine/redstone/parts.h"

#include <string.h>

static void hopper_notified(level *l, cell at, const state *s, const block_kind *cause)
{
    if (s->values[P_ENABLED] == tnt_is_powered(l, at))
        tnt_refuse(l, at, WORDS("a hopper"));
}

const part TNT_HOPPER = {"hopper", .is_steady = true, .notified = hopper_notified};

static void rail_notified(level *l, cell at, const state *s, const block_kind *cause)
{
    bool is_switched = s->part == &TNT_POWERED_RAIL && is_on(s) != tnt_is_powered(l, at);
    if (is_switched || !tnt_stands_on_rim(l, at, s))
        tnt_refuse(l, at, WORDS("a rail"));
}

static void rail_placed(level *l, cell at, const state *s, const state *old, bool by_piston)
{
    if (old->kind != s->kind)
        tnt_refuse(l, at, WORDS("a rail"));
}

const part TNT_RAIL = {"rail detector_rail", .placed = rail_placed, .notified = rail_notified};
const part TNT_POWERED_RAIL = {"powered_rail", .placed = rail_placed, .notified = rail_notified};

static void appliance_notified(level *l, cell at, const state *s, const block_kind *cause)
{
    if ((is_on(s) || s->values[P_TRIGGERED]) != tnt_is_powered(l, at))
        tnt_refuse(l, at, WORDS("what it does under power"));
}

const part TNT_APPLIANCE = {"command crafter shelf structure", .is_steady = true,
                            .notified = appliance_notified};

/* It needs no update to hear a press or a blast, so redstone.c refuses one that is wired. */
const part TNT_SCULK_SENSOR = {.blocks = "sculk_sensor calibrated_sculk_sensor"};

/* Under a solid block it turns to dirt. */
static const state *path_reshaped(level *l, cell at, const state *s, direction side,
                                  const state *other)
{
    if (side == UP && state_has(other, IS_SOLID) && !strstr(other->kind->name, "fence_gate"))
        tnt_refuse(l, at, WORDS("its turning to dirt"));
    return s;
}

const part TNT_PATH = {"dirt_path farm", .reshaped = path_reshaped};
