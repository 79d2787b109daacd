/* The level's blocks as a move or a ray meets them. */
#include "machine/physics/entities.h"

#include "world/rays.h"

#include <string.h>

static bool leaves_its_cell(const state *s)
{
    const shape *collision = &s->block.collision;
    for (size_t i = 0; !state_has(s, IS_FULL_CUBE) && i < collision->count; i++)
        for (int axis = 0; axis < AXES; axis++)
            if (collision->boxes[i].lo.axis[axis] < 0 || collision->boxes[i].hi.axis[axis] > 1)
                return true;
    return s->part->boxes != NULL;
}

/* The ground is a plane, though it is made of the same state as a builder's bedrock. */
static bool is_ground(const level *l, cell at, const state *s)
{
    return s == l->ground_block && at.y == l->ground_y;
}

/* Returns whether it is water within the range. */
static bool include(level *l, surroundings *near, cell at, bool is_in_range)
{
    const state *s = state_at(l, at);
    if (s == l->air || is_ground(l, at, s))
        return false;
    near->has_materials |= material_of(s) != PLAIN || s->part->boxes;
    bool is_solid = s->block.collision.count > 0 || s->part->boxes;
    if (is_solid && (is_in_range || leaves_its_cell(s)) && HAS_ROOM(l, near->solids))
        near->solids.items[near->solids.count++] =
            (placed_state){at, s, box_of_cell(cell_corner(at)), shape_is_cube(&s->block.collision)};
    return is_in_range && s->block.is_wet;
}

/* A fence or a piston may reach in from the next cell, though not across a corner. */
static void survey(level *l, surroundings *near)
{
    cell lo = near->range.lo;
    cell hi = near->range.hi;
    cell_range tried = occupied_part(l, near->range, 1);
    cell first = tried.lo;
    cell last = tried.hi;
    near->has_water = near->has_materials = false;
    near->solids.count = near->waters.count = 0;
    if (first.x > last.x || first.y > last.y)
        return;
    for (int z = first.z; z <= last.z; z++) {
        for (int y = first.y; y <= last.y; y++) {
            int beyond = (z < lo.z || z > hi.z) + (y < lo.y || y > hi.y);
            for (int x = first.x; x <= last.x; x++) {
                int sides = beyond + (x < lo.x || x > hi.x);
                if (sides < AXES)
                    near->has_water |= include(l, near, (cell){x, y, z}, sides == 0);
            }
            l->steps += 1 + (uint64_t)(last.x - first.x) / 2;
        }
    }
}

/* Entities mostly stay within the same few cells for many ticks, and often share them. */
const surroundings *tnt_surroundings(level *l, const box3 *space)
{
    box3 grown = box_grown(space, EPSILON);
    cell_range range = cells_of(&grown);
    unsigned hash = ((unsigned)range.lo.x + (unsigned)range.hi.x) +
                    ((unsigned)range.lo.y + (unsigned)range.hi.y) * 23 +
                    ((unsigned)range.lo.z + (unsigned)range.hi.z) * 5;
    surroundings *near = &l->entities->kept[hash % KEPT_SURROUNDINGS];
    bool is_stale = !near->is_known || near->solid_edits != l->solid_edits ||
                    !cell_equal(near->range.lo, range.lo) || !cell_equal(near->range.hi, range.hi);
    if (is_stale) {
        near->range = range;
        near->solid_edits = l->solid_edits;
        survey(l, near);
    }
    if (near->has_water && (is_stale || near->edits != l->edits)) {
        near->edits = l->edits;
        near->waters.count = 0;
        tnt_list_waters(l, near);
    }
    near->is_known = l->status == TNT_OK;
    return near;
}

/* Scaffolding holds only what is above it, or above the plate of a piece that overhangs. */
const shape *tnt_varying_shape(level *l, cell at, const state *s, double feet)
{
    static box3 plate = {{{0, 0, 0}}, {{1, 0.125, 1}}};
    static const shape NOTHING = {0, NULL};
    static const shape PLATE_ONLY = {1, &plate};
    if (s->part->boxes) {
        const shape *moving = s->part->boxes(l, at);
        return moving ? moving : &NOTHING;
    }
    if (strcmp(s->kind->name, "scaffolding") != 0 || feet > at.y + 1.0 - (double)1e-5F)
        return &s->block.collision;
    bool overhangs = s->values[P_BOTTOM] && s->values[P_DISTANCE] > 0;
    return overhangs && feet > at.y - (double)1e-5F ? &PLATE_ONLY : &NOTHING;
}

static bool meets_source(const level *l, cell at, const state *s, vec3 from, vec3 way)
{
    box3 water = {VEC3_ZERO, vec3_of(1, (double)tnt_water_height(l, at, s), 1)};
    return tnt_ray_meets_shape(&(shape){1, &water}, cell_corner(at), from, way);
}

bool tnt_ray_stops(level *l, vec3 from, vec3 to, double feet, bool at_sources, cell *where)
{
    vec3 way = vec3_sub(to, from);
    if (vec3_dot(way, way) < EPSILON)
        return false;
    cell_walk walk = tnt_walk_begin(from, to);
    do {
        *where = cell_of(walk.cell);
        const state *s = state_at(l, *where);
        l->steps += 2;
        if (s == l->air || is_ground(l, *where, s))
            continue;
        const shape *collision = shape_at(l, *where, s, feet);
        if (collision->count > 0 && tnt_ray_meets_shape(collision, walk.cell, from, way))
            return true;
        if (at_sources && is_water_source(s) && meets_source(l, *where, s, from, way))
            return true;
    } while (tnt_walk_step(&walk) >= 0);
    return false;
}
