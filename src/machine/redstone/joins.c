/* Blocks that take their shape from their neighbours: fences, panes, walls, stairs and grass. */
#include "machine/redstone/parts.h"

#include <string.h>

static bool is_nether_fence(const state *s)
{
    return strcmp(s->kind->name, "nether_brick_fence") == 0;
}

static bool joins(level *l, cell at, const state *s, direction side, const state *other)
{
    if (other->part == &TNT_GATE)
        return s->part != &TNT_PANE && axis_of(facing_of(other)) != axis_of(side);
    if (other->part == &TNT_FENCE)
        return s->part == &TNT_FENCE && is_nether_fence(s) == is_nether_fence(other);
    if (other->part == &TNT_PANE || other->part == &TNT_WALL)
        return s->part != &TNT_FENCE;
    if (other->part->is_sturdy)
        return is_sturdy_at(l, beside(at, side), (int)opposite(side));
    return state_has(other, (trait)opposite(side)) && !state_has(other, SHUNS_FENCES);
}

static const state *fence_reshaped(level *l, cell at, const state *s, direction side,
                                   const state *other)
{
    if (!is_level_direction(side))
        return s;
    return tnt_state_with(l, s, (property)side, joins(l, at, s, side, other));
}

const part TNT_FENCE = {"fence", .reshaped = fence_reshaped};
const part TNT_PANE = {"iron_bars", .reshaped = fence_reshaped};

/* ---- Walls ---- */

static bool covers_point(const shape *above, double x, double z)
{
    for (size_t i = 0; i < above->count; i++) {
        const box3 *box = &above->boxes[i];
        if (box->lo.y <= 0 && box->hi.y > 0 && outside(x, box->lo.x, box->hi.x) == 0 &&
            outside(z, box->lo.z, box->hi.z) == 0)
            return true;
    }
    return false;
}

/* Whether its underside covers a strip two sixteenths wide, from the middle of the cell out by so
 * many sixteenths. The middle of each sixteenth is tried. */
static bool covers_strip(const shape *above, direction side, int length)
{
    vec3 out = cell_corner(beside((cell){0}, side));
    for (int along = -1; along < length; along++)
        for (int across = -1; across <= 0; across++) {
            double far = (along + 0.5) / 16;
            double aside = (across + 0.5) / 16;
            if (!covers_point(above, 0.5 + far * out.x + aside * out.z,
                              0.5 + far * out.z + aside * out.x))
                return false;
        }
    return true;
}

/* A post marks an end, a corner or a branch, or bears what is above. */
static bool has_post(const state *s, const state *above, const shape *cover)
{
    const uint8_t *arm = s->values;
    bool runs_north = arm[NORTH] != V_NONE;
    bool runs_west = arm[WEST] != V_NONE;
    if ((above->part == &TNT_WALL && above->values[P_UP]) || (!runs_north && !runs_west) ||
        runs_north != (arm[SOUTH] != V_NONE) || runs_west != (arm[EAST] != V_NONE))
        return true;
    if ((arm[NORTH] == V_TALL && arm[SOUTH] == V_TALL) ||
        (arm[WEST] == V_TALL && arm[EAST] == V_TALL))
        return false;
    return state_has(above, RAISES_WALL_POST) || covers_strip(cover, NORTH, 1);
}

static const state *wall_reshaped(level *l, cell at, const state *s, direction side,
                                  const state *other)
{
    if (side == DOWN)
        return s;
    const state *above = side == UP ? other : state_at(l, beside(at, UP));
    const shape *cover =
        above->part->boxes ? above->part->boxes(l, beside(at, UP)) : &above->block.collision;
    cover = cover ? cover : &l->air->block.collision;
    for (direction d = NORTH; d < DIRECTIONS; d++) {
        bool has_arm = d == side ? joins(l, at, s, side, other) : s->values[d] != V_NONE;
        int arm = !has_arm ? V_NONE : covers_strip(cover, d, 8) ? V_TALL : V_LOW;
        s = tnt_state_with(l, s, (property)d, arm);
    }
    l->steps += 20;
    return tnt_state_with(l, s, P_UP, has_post(s, above, cover));
}

const part TNT_WALL = {"wall", .reshaped = wall_reshaped};

/* ---- Stairs ---- */

/* The way that stairs of the same half face on that side, or DOWN if there are none. */
static direction stairs_on(const level *l, cell at, const state *s, direction side)
{
    const state *other = state_at(l, beside(at, side));
    bool is_alike = other->part == &TNT_STAIRS && other->values[P_HALF] == s->values[P_HALF];
    return is_alike ? facing_of(other) : DOWN;
}

/* They turn to meet stairs that lie across them, unless that would break a straight run. */
static const state *stairs_reshaped(level *l, cell at, const state *s, direction side,
                                    const state *other)
{
    if (!is_level_direction(side))
        return s;
    direction facing = facing_of(s);
    direction right = clockwise(facing);
    direction ahead = stairs_on(l, at, s, facing);
    direction behind = stairs_on(l, at, s, opposite(facing));
    int corner = V_STRAIGHT;
    if (axis_of(ahead) == axis_of(right) && stairs_on(l, at, s, opposite(ahead)) != facing)
        corner = ahead == right ? V_OUTER_RIGHT : V_OUTER_LEFT;
    else if (axis_of(behind) == axis_of(right) && stairs_on(l, at, s, behind) != facing)
        corner = behind == right ? V_INNER_RIGHT : V_INNER_LEFT;
    return tnt_state_with(l, s, P_SHAPE, corner);
}

const part TNT_STAIRS = {"stair", .reshaped = stairs_reshaped};

static const state *grass_reshaped(level *l, cell at, const state *s, direction side,
                                   const state *other)
{
    const char *name = other->kind->name;
    if (side != UP)
        return s;
    return tnt_state_with(l, s, P_SNOWY,
                          strcmp(name, "snow") == 0 || strcmp(name, "snow_block") == 0 ||
                              strcmp(name, "powder_snow") == 0);
}

const part TNT_GRASS = {"snowy_dirt", .reshaped = grass_reshaped};
