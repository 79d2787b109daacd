/* Blocks that break when what holds them goes. */
#include "base/words.h"
#include "machine/redstone/parts.h"

#include <string.h>

static cell behind(cell at, const state *s)
{
    return beside(at, opposite(facing_of(s)));
}

bool tnt_stands_on_centre(level *l, cell at, const state *s)
{
    return is_sturdy_at(l, beside(at, DOWN), HOLDS_CENTRE_ABOVE);
}

bool tnt_stands_on_rim(level *l, cell at, const state *s)
{
    return is_sturdy_at(l, beside(at, DOWN), HOLDS_RIM_ABOVE);
}

static bool stands_on_face(level *l, cell at, const state *s)
{
    return is_sturdy_at(l, beside(at, DOWN), UP);
}

static bool stands_on_solid(level *l, cell at, const state *s)
{
    return state_has(state_at(l, beside(at, DOWN)), IS_SOLID);
}

static bool stands_on_anything(level *l, cell at, const state *s)
{
    return !state_has(state_at(l, beside(at, DOWN)), IS_AIR);
}

bool tnt_leans_on_face(level *l, cell at, const state *s)
{
    return is_sturdy_at(l, behind(at, s), (int)facing_of(s));
}

static bool leans_on_solid(level *l, cell at, const state *s)
{
    return state_has(state_at(l, behind(at, s)), IS_SOLID);
}

const state *tnt_check_floor(level *l, cell at, const state *s, direction side, const state *other)
{
    return side == DOWN && !can_survive(l, at, s) ? l->air : s;
}

const state *tnt_check_back(level *l, cell at, const state *s, direction side, const state *other)
{
    return side == opposite(facing_of(s)) && !can_survive(l, at, s) ? l->air : s;
}

static bool lantern_survives(level *l, cell at, const state *s)
{
    cell above = beside(at, UP);
    if (!s->values[P_HANGING])
        return tnt_stands_on_centre(l, at, s);
    return is_sturdy_at(l, above, HOLDS_CENTRE_BELOW) && state_at(l, above)->part != &TNT_GATE;
}

static const state *check_lantern(level *l, cell at, const state *s, direction side,
                                  const state *other)
{
    return side == (s->values[P_HANGING] ? UP : DOWN) && !lantern_survives(l, at, s) ? l->air : s;
}

static const state *check_ceiling(level *l, cell at, const state *s, direction side,
                                  const state *other)
{
    return side == UP && !is_sturdy_at(l, beside(at, UP), HOLDS_CENTRE_BELOW) ? l->air : s;
}

/* A plant's soil can only be replaced by a moving piston, which is no soil. A tall one needs
 * both its halves. */
static const state *check_soil(level *l, cell at, const state *s, direction side,
                               const state *other)
{
    if (side == UP && s->values[P_HALF] == V_LOWER && other->kind != s->kind)
        return l->air;
    return side == DOWN && (other->part->boxes || state_has(other, IS_AIR)) ? l->air : s;
}

static bool snow_survives(level *l, cell at, const state *s)
{
    static const char *const TOO_SMOOTH[] = {"ice", "packed_ice", "barrier", NULL};
    const state *below = state_at(l, beside(at, DOWN));
    return tnt_word_index(below->kind->name, TOO_SMOOTH) < 0 &&
           (stands_on_face(l, at, s) || state_has(below, IS_FULL_CUBE) ||
            strcmp(below->kind->name, "honey_block") == 0);
}

const part TNT_ON_CENTRE = {"torch", .reshaped = tnt_check_floor, .survives = tnt_stands_on_centre};
const part TNT_ON_FACE = {"coral_plant", .reshaped = tnt_check_floor, .survives = stands_on_face};
const part TNT_ON_SOLID = {"standing_sign banner cake candle_cake", .reshaped = tnt_check_floor,
                           .survives = stands_on_solid};
const part TNT_ON_ANYTHING = {"carpet", .survives = stands_on_anything};
const part TNT_AGAINST_FACE = {"wall_torch ladder coral_wall_fan amethyst_cluster trip_wire_hook",
                               .reshaped = tnt_check_back, .survives = tnt_leans_on_face};
const part TNT_AGAINST_SOLID = {"wall_sign wall_banner", .reshaped = tnt_check_back,
                                .survives = leans_on_solid};
const part TNT_LANTERN = {"lantern", .reshaped = check_lantern, .survives = lantern_survives};
const part TNT_HANGING_SIGN = {"ceiling_hanging_sign", .reshaped = check_ceiling};
const part TNT_ON_SOIL = {"vegetation", .reshaped = check_soil};
const part TNT_SNOW = {"snow_layer", .survives = snow_survives};
