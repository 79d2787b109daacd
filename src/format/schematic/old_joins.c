/* What the old formats do not store, worked out from a block's neighbours as today's game would. */
#include "format/schematic/old_ids.h"

/* Clockwise from above. */
enum { NORTH, EAST, SOUTH, WEST, SIDES };
enum { JOIN_NONE, JOIN_LOW, JOIN_HIGH, JOIN_POST = 1 << 2 * SIDES };

typedef struct {
    const schematic_region *region;
    int cell[AXES];
    unsigned id, data, traits, kind;
} site;

/* Beyond the region is air. */
static site site_at(const schematic_region *r, int x, int y, int z)
{
    site s = {.region = r, .cell = {x, y, z}};
    size_t index = 0;
    unsigned code = tnt_region_find(r, s.cell, &index) ? r->cells[index] : 0;
    s.id = code >> OLD_DATA_BITS;
    s.data = code & OLD_DATA_MASK;
    s.traits = tnt_old_traits(s.id);
    s.kind = s.traits & OLD_KIND_MASK;
    return s;
}

static site beside(site s, unsigned side)
{
    return site_at(s.region, s.cell[AXIS_X] + (side == EAST) - (side == WEST), s.cell[AXIS_Y],
                   s.cell[AXIS_Z] + (side == SOUTH) - (side == NORTH));
}

static site above(site s, int height)
{
    return site_at(s.region, s.cell[AXIS_X], s.cell[AXIS_Y] + height, s.cell[AXIS_Z]);
}

static unsigned turned(unsigned side, unsigned quarters)
{
    return (side + quarters) % SIDES;
}

/* SIDES if it faces up or down. */
static unsigned facing(site s)
{
    static const unsigned char OF_SIX[8] = {SIDES, SIDES, NORTH, SOUTH, WEST, EAST, SIDES, SIDES};
    static const unsigned char OF_STAIRS[SIDES] = {EAST, WEST, SOUTH, NORTH};
    if (s.kind == OLD_OBSERVER || s.kind == OLD_CHEST || s.kind == OLD_PISTON)
        return OF_SIX[s.data & 7];
    return s.kind == OLD_STAIRS ? OF_STAIRS[s.data & 3] : turned(s.data & 3, 2);
}

static bool is_cube(site s)
{
    return s.traits & OLD_CUBE || (s.kind == OLD_PISTON && !(s.data & 8));
}

/* Whether `s` shows a whole face to the block that has it on that `side`. */
static bool shows_face(site s, unsigned side)
{
    return is_cube(s) || (s.kind == OLD_STAIRS && facing(s) == turned(side, 2)) ||
           (s.kind == OLD_PISTON && facing(s) == side);
}

static bool fills_half(site s, bool top)
{
    return is_cube(s) || (s.kind == OLD_STAIRS && !(s.data & 4) != top) ||
           (s.kind == OLD_SLAB && !(s.data & 8) != top);
}

static unsigned dust_join(site dust, unsigned side)
{
    site next = beside(dust, side);
    bool can_climb = fills_half(next, true) || next.kind == OLD_HOPPER || next.kind == OLD_TRAPDOOR;
    if (can_climb && above(next, 1).kind == OLD_DUST && !(above(dust, 1).traits & OLD_CONDUCTS))
        return shows_face(next, side) ? JOIN_HIGH : JOIN_LOW;
    return next.kind == OLD_DUST || next.traits & OLD_SIGNAL ||
           (next.kind == OLD_REPEATER && facing(next) % 2 == side % 2) ||
           (next.kind == OLD_OBSERVER && facing(next) == side) ||
           (!(next.traits & OLD_CONDUCTS) && above(next, -1).kind == OLD_DUST);
}

/* Dust with nothing to turn it runs straight on, and lone dust is a cross. */
static unsigned dust_joins(site dust)
{
    unsigned found[SIDES];
    unsigned joins = 0;
    for (unsigned side = 0; side < SIDES; side++)
        found[side] = dust_join(dust, side);
    for (unsigned side = 0; side < SIDES; side++) {
        bool runs_on = !found[turned(side, 1)] && !found[turned(side, 3)];
        joins |= (found[side] ? found[side] : runs_on) << 2 * side;
    }
    return joins;
}

static bool grows_arms(site s)
{
    return s.kind == OLD_FENCE || s.kind == OLD_BRICK_FENCE || s.kind == OLD_PANE ||
           s.kind == OLD_WALL;
}

static bool has_arm(site s, unsigned side)
{
    site next = beside(s, side);
    bool is_thin = s.kind == OLD_PANE || s.kind == OLD_WALL;
    if (next.kind == OLD_GATE)
        return s.kind != OLD_PANE && facing(next) % 2 != side % 2;
    return next.kind == s.kind || (is_thin && (next.kind == OLD_PANE || next.kind == OLD_WALL)) ||
           (shows_face(next, side) && !(next.traits & OLD_SHUNS_FENCES));
}

static unsigned arms(site s)
{
    unsigned joins = 0;
    for (unsigned side = 0; side < SIDES; side++)
        joins |= (unsigned)has_arm(s, side) << 2 * side;
    return joins;
}

static bool is_symmetric(unsigned joins)
{
    return joins != 0 && joins >> SIDES == joins % (1U << SIDES);
}

/* The arms of the wall under it that `top` covers. */
static unsigned covered_arms(site top)
{
    enum {
        NORTH_AND_SOUTH = 1 << 2 * NORTH | 1 << 2 * SOUTH,
        EAST_AND_WEST = NORTH_AND_SOUTH << 2
    };
    if (fills_half(top, false) || top.traits & OLD_SHUNS_FENCES)
        return NORTH_AND_SOUTH | EAST_AND_WEST;
    if (top.kind == OLD_GATE && !(top.data & 4))
        return facing(top) % 2 ? NORTH_AND_SOUTH : EAST_AND_WEST;
    return grows_arms(top) ? arms(top) : 0;
}

/* The post is left out of a straight run, unless that is low and something stands on it. */
static unsigned wall_joins(site wall)
{
    site top = above(wall, 1);
    unsigned low = arms(wall);
    unsigned covered = covered_arms(top);
    unsigned tall = low & covered;
    bool bears = covered || grows_arms(top) || top.traits & OLD_POST;
    bool has_post = !is_symmetric(low) || (top.kind == OLD_WALL && !is_symmetric(arms(top))) ||
                    (bears && !(tall & tall >> SIDES));
    return low + tall + (has_post ? JOIN_POST : 0);
}

/* 0 if `other` makes no corner with the stairs, 1 for a turn to the left, and 2 to the right. */
static unsigned corner(site stairs, site other, unsigned quarters)
{
    if (other.kind != OLD_STAIRS || (other.data ^ stairs.data) & 4 ||
        facing(other) % 2 == facing(stairs) % 2)
        return 0;
    site in_line = beside(stairs, turned(facing(other), quarters));
    if (in_line.kind == OLD_STAIRS && ((in_line.data ^ stairs.data) & 7) == 0)
        return 0;
    return facing(other) == turned(facing(stairs), 3) ? 1 : 2;
}

static unsigned stairs_shape(site stairs)
{
    unsigned outer = corner(stairs, beside(stairs, facing(stairs)), 2);
    return outer ? 2 + outer : corner(stairs, beside(stairs, turned(facing(stairs), 2)), 0);
}

static bool is_locked_from(site repeater, unsigned side)
{
    site next = beside(repeater, side);
    bool is_powered = next.kind == OLD_COMPARATOR ? next.data & 8 : next.traits & OLD_POWERED;
    return is_powered && facing(next) == side;
}

static bool is_twin(site a, site b)
{
    return a.id == b.id && a.data == b.data;
}

static unsigned both_halves(site s)
{
    bool is_upper = s.data & 8;
    site other = above(s, is_upper ? -1 : 1);
    unsigned its = other.id == s.id ? other.data : 0;
    return is_upper ? s.data << OLD_DATA_BITS | its : its << OLD_DATA_BITS | s.data;
}

unsigned tnt_old_joins(const schematic_region *r, const int cell[AXES])
{
    site s = site_at(r, cell[AXIS_X], cell[AXIS_Y], cell[AXIS_Z]);
    unsigned right = turned(facing(s), 1);
    unsigned left = turned(facing(s), 3);
    switch (s.kind) {
    case OLD_DUST:
        return dust_joins(s);
    case OLD_REPEATER:
        return is_locked_from(s, left) || is_locked_from(s, right);
    case OLD_FENCE:
    case OLD_BRICK_FENCE:
    case OLD_PANE:
        return arms(s);
    case OLD_WALL:
        return wall_joins(s);
    case OLD_GATE:
        return beside(s, left).kind == OLD_WALL || beside(s, right).kind == OLD_WALL;
    case OLD_STAIRS:
        return stairs_shape(s);
    case OLD_CHEST:
        return is_twin(s, beside(s, right)) ? 1 : is_twin(s, beside(s, left)) ? 2 : 0;
    case OLD_TWO_HIGH:
        return both_halves(s);
    default:
        return 0;
    }
}
