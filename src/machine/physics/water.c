/* How water spreads and drains. A level is 0 for a source, 1 to 7 as it thins, and 8 if falling. */
#include "machine/physics/entities.h"

enum { DRY = -1, SOURCE = 0, FALLING = 8, SLOPE_REACH = 4, NO_SLOPE = 1000 };
#define FACE_GRID 16

static const state *water_of_level(level *l, int water_level)
{
    if (water_level == DRY)
        return l->air;
    const state **known = &l->entities->water[water_level];
    if (!*known || *known == l->air)
        *known = tnt_state_with(l, tnt_state_named(l, "water"), P_LEVEL, water_level);
    return *known;
}

/* Marks the squares of one face that a shape covers. One that reaches past the face covers none. */
static void cover_face(const shape *collision, direction face, uint32_t rows[FACE_GRID])
{
    int axis = axis_of(face);
    int across = (axis + 1) % AXES;
    int along = (axis + 2) % AXES;
    bool is_upper = face & 1;
    const box3 *end = collision->boxes + collision->count;
    for (const box3 *box = collision->boxes; box < end; box++)
        if (is_upper ? box->hi.axis[axis] > 1 : box->lo.axis[axis] < 0)
            return;
    for (const box3 *box = collision->boxes; box < end; box++) {
        if (is_upper ? box->hi.axis[axis] < 1 : box->lo.axis[axis] > 0)
            continue;
        int first = (int)ceil(clamp(box->lo.axis[along], 0, 1) * FACE_GRID);
        int last = (int)(clamp(box->hi.axis[along], 0, 1) * FACE_GRID);
        for (int row = 0; first < last && row < FACE_GRID; row++)
            if (row >= box->lo.axis[across] * FACE_GRID &&
                row + 1 <= box->hi.axis[across] * FACE_GRID)
                rows[row] |= (1U << last) - (1U << first);
    }
}

/* Whether the two faces that meet there leave any gap between them. */
static bool has_gap(level *l, cell at, direction side)
{
    cell next = beside(at, side);
    const state *here = state_at(l, at);
    const state *there = state_at(l, next);
    l->steps++;
    if (state_has(here, IS_FULL_CUBE) || state_has(there, IS_FULL_CUBE))
        return false;
    if (here->block.is_empty && there->block.is_empty)
        return true;
    uint32_t rows[FACE_GRID] = {0};
    cover_face(shape_at(l, at, here, INFINITY), side, rows);
    cover_face(shape_at(l, next, there, INFINITY), opposite(side), rows);
    for (int row = 0; row < FACE_GRID; row++)
        if (rows[row] != (1U << FACE_GRID) - 1)
            return true;
    return false;
}

/* The level that its neighbours give a cell. */
static int level_fed(level *l, cell at)
{
    int amount = 0;
    int sources = 0;
    for (int i = 0; i < 4; i++) {
        const state *next = state_at(l, beside(at, AROUND[i]));
        if (next->block.is_wet && has_gap(l, at, AROUND[i])) {
            sources += is_water_source(next);
            amount = most(amount, water_amount(next));
        }
    }
    const state *under = state_at(l, beside(at, DOWN));
    if (sources >= 2 && (state_has(under, IS_SOLID) || is_water_source(under)))
        return SOURCE;
    if (state_at(l, beside(at, UP))->block.is_wet && has_gap(l, at, UP))
        return FALLING;
    return amount > 1 ? FALLING + 1 - amount : DRY;
}

/* A block that can be waterlogged takes only a source. */
static bool takes(const state *s, int water_level)
{
    return state_has(s, ADMITS_WATER) && (water_level == SOURCE || !state_has(s, CONTAINS_WATER));
}

static bool is_open(level *l, cell at, direction side, int water_level)
{
    const state *next = state_at(l, beside(at, side));
    return takes(next, water_level) && !is_water_source(next) && has_gap(l, at, side);
}

static bool is_over_hole(level *l, cell at)
{
    const state *under = state_at(l, beside(at, DOWN));
    return (under->block.is_wet || takes(under, FALLING)) && has_gap(l, at, DOWN);
}

/* How far water that came to `at` going `onward` is from a hole, if less than `best`. */
static int slope_distance(level *l, cell at, direction onward, int distance, int best)
{
    if (is_over_hole(l, at))
        return distance;
    for (int i = 0; i < 4 && distance < SLOPE_REACH && distance + 1 < best; i++)
        if (AROUND[i] != opposite(onward) && is_open(l, at, AROUND[i], FALLING))
            best = slope_distance(l, beside(at, AROUND[i]), AROUND[i], distance + 1, best);
    return best;
}

static void pour(level *l, cell at, int water_level)
{
    const state *s = state_at(l, at);
    if (!state_has(s, CONTAINS_WATER)) {
        tnt_set_block(l, at, water_of_level(l, water_level), SET_ALL);
    } else if (!s->block.is_wet && water_level == SOURCE) {
        s = tnt_state_with(l, tnt_state_with(l, s, P_WATERLOGGED, true), P_LIT, false);
        tnt_set_block(l, at, s, SET_ALL);
        tnt_schedule_water(l, at, true);
    }
}

/* It goes only the ways that lead soonest to a hole, even if water has gone there already. */
static void spread_sideways(level *l, cell at, const state *s)
{
    int fed[DIRECTIONS];
    int distances[DIRECTIONS];
    int nearest = NO_SLOPE;
    bool has_dry_way = false;
    for (direction side = NORTH; side < DIRECTIONS; side++) {
        cell next = beside(at, side);
        fed[side] = water_amount(s) > 1 && is_open(l, at, side, SOURCE) ? level_fed(l, next) : DRY;
        if (!takes(state_at(l, next), fed[side]))
            fed[side] = DRY;
        has_dry_way |= fed[side] != DRY && !state_at(l, next)->block.is_wet;
    }
    if (!has_dry_way)
        return;
    for (direction side = NORTH; side < DIRECTIONS; side++) {
        cell next = beside(at, side);
        distances[side] = fed[side] == DRY ? NO_SLOPE : slope_distance(l, next, side, 0, NO_SLOPE);
        nearest = least(nearest, distances[side]);
        if (state_at(l, next)->block.is_wet)
            fed[side] = DRY;
    }
    for (direction side = NORTH; side < DIRECTIONS; side++)
        if (fed[side] != DRY && distances[side] == nearest)
            pour(l, beside(at, side), fed[side]);
}

static int sources_around(const level *l, cell at)
{
    int count = 0;
    for (int i = 0; i < 4; i++)
        count += is_water_source(state_at(l, beside(at, AROUND[i])));
    return count;
}

static void spread(level *l, cell at, const state *s)
{
    cell under = beside(at, DOWN);
    bool may_fall = !state_at(l, under)->block.is_wet && is_open(l, at, DOWN, SOURCE);
    int fed = may_fall ? level_fed(l, under) : DRY;
    if (may_fall && takes(state_at(l, under), fed)) {
        if (under.y >= l->rules.world_bottom)
            pour(l, under, fed);
        if (sources_around(l, at) >= 3)
            spread_sideways(l, at, s);
    } else if (is_water_source(s) || !is_over_hole(l, at)) {
        spread_sideways(l, at, s);
    }
}

void tnt_water_flow(level *l, cell at, const state *s)
{
    if (!is_water_source(s)) {
        int fed = level_fed(l, at);
        if (fed != least(s->values[P_LEVEL], FALLING)) {
            s = water_of_level(l, fed);
            tnt_set_block(l, at, s, SET_ALL);
            if (fed == DRY)
                return;
            tnt_schedule_water(l, at, fed == SOURCE);
        }
    }
    spread(l, at, s);
}

static void placed(level *l, cell at, const state *s, const state *old, bool by_piston)
{
    tnt_schedule_water(l, at, is_water_source(s));
}

static void notified(level *l, cell at, const state *s, const block_kind *cause)
{
    tnt_schedule_water(l, at, is_water_source(s));
}

static const state *reshaped(level *l, cell at, const state *s, direction side, const state *other)
{
    if (is_water_source(s) || is_water_source(other))
        tnt_schedule_water(l, at, is_water_source(s));
    return s;
}

const part TNT_WATER = {
    .blocks = "water", .placed = placed, .notified = notified, .reshaped = reshaped};
