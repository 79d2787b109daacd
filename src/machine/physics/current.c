/* How flowing water carries TNT. */
#include "machine/physics/entities.h"

#include <string.h>

#define CURRENT_PUSH 0.014
#define SHALLOW 0.4

enum { STEPS_PER_FLOW = 4 };

static float own_height(const state *s)
{
    return (float)water_amount(s) / 9;
}

float tnt_water_height(const level *l, cell at, const state *s)
{
    return state_at(l, beside(at, UP))->block.is_wet ? 1 : own_height(s);
}

static vec3 normalised(vec3 v)
{
    double length = vec3_length(v);
    return length < (double)1e-5F ? VEC3_ZERO : vec3_of(v.x / length, v.y / length, v.z / length);
}

/* How much lower the water is in the next cell, or under it. */
static float drop_to(const level *l, const state *s, cell next)
{
    const state *there = state_at(l, next);
    if (there->block.is_wet)
        return own_height(s) - own_height(there);
    if (state_has(there, BLOCKS_MOTION))
        return 0;
    const state *under = state_at(l, beside(next, DOWN));
    return under->block.is_wet ? own_height(s) - (own_height(under) - 8.0F / 9) : 0;
}

/* The game asks about the wall's far face. */
static bool is_wall(level *l, cell at, direction side)
{
    const state *s = state_at(l, at);
    return !s->block.is_wet && is_sturdy_at(l, at, (int)side) &&
           strcmp(s->kind->name, "ice") != 0 && strcmp(s->kind->name, "frosted_ice") != 0;
}

static bool falls_by_wall(level *l, cell at, const state *s)
{
    for (int i = 0; s->block.is_empty && s->values[P_LEVEL] >= 8 && i < 4; i++) {
        cell next = beside(at, AROUND[i]);
        if (is_wall(l, next, AROUND[i]) || is_wall(l, beside(next, UP), AROUND[i]))
            return true;
    }
    return false;
}

static vec3 flow_of(level *l, cell at, const state *s)
{
    vec3 flow = vec3_of(
        (double)drop_to(l, s, beside(at, EAST)) - (double)drop_to(l, s, beside(at, WEST)), 0,
        (double)drop_to(l, s, beside(at, SOUTH)) - (double)drop_to(l, s, beside(at, NORTH)));
    if (falls_by_wall(l, at, s))
        flow = vec3_add(normalised(flow), vec3_of(0, -6, 0));
    l->steps += STEPS_PER_FLOW;
    return normalised(flow);
}

void tnt_list_waters(level *l, surroundings *near)
{
    cell_range range = occupied_part(l, near->range, 0);
    for (int x = range.lo.x; x <= range.hi.x; x++) {
        for (int y = range.lo.y; y <= range.hi.y; y++) {
            for (int z = range.lo.z; z <= range.hi.z; z++) {
                cell at = {x, y, z};
                const state *s = state_at(l, at);
                if (s->block.is_wet && HAS_ROOM(l, near->waters))
                    near->waters.items[near->waters.count++] = (water_cell){
                        at, (double)((float)y + tnt_water_height(l, at, s)), flow_of(l, at, s)};
            }
        }
    }
}

/* A cell's flow counts for less if the water is shallow there, and in every cell before it. */
void tnt_carry_by_current(body *b, const surroundings *near)
{
    box3 inner = box_grown(&b->box, -0.001);
    vec3 sum = VEC3_ZERO;
    double depth = 0;
    int count = 0;
    for (size_t i = 0; i < near->waters.count; i++) {
        const water_cell *water = &near->waters.items[i];
        box3 space = box_of_cell(cell_corner(water->at));
        if (!boxes_overlap(&inner, &space) || water->surface < inner.lo.y)
            continue;
        depth = greater(water->surface - inner.lo.y, depth);
        sum = vec3_add_scaled(sum, depth < SHALLOW ? depth : 1, water->flow);
        count++;
    }
    if (vec3_dot(sum, sum) > 0)
        b->velocity =
            vec3_add_scaled(b->velocity, CURRENT_PUSH, normalised(vec3_scale(sum, 1.0 / count)));
}
