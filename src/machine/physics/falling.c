/* Sand and its like: starting to fall, falling, and landing. An anvil never chips, which in the
 * game it does at random. */
#include "machine/physics/entities.h"

#include <stdio.h>
#include <string.h>

enum { FALL_DELAY = 2, EGG_DELAY = 5 };

static bool is_free(const level *l, cell at)
{
    return state_has(state_at(l, at), IS_REPLACEABLE);
}

static void prepare_to_fall(level *l, cell at, const state *s)
{
    int delay = strcmp(s->kind->name, "dragon_egg") == 0 ? EGG_DELAY : FALL_DELAY;
    tnt_schedule(l, at, s->kind, delay, PRIORITY_NORMAL);
}

static void placed(level *l, cell at, const state *s, const state *old, bool by_piston)
{
    prepare_to_fall(l, at, s);
}

static const state *reshaped(level *l, cell at, const state *s, direction side, const state *other)
{
    prepare_to_fall(l, at, s);
    return s;
}

static void ticked(level *l, cell at, const state *s)
{
    if (!is_free(l, beside(at, DOWN)) || at.y < l->rules.world_bottom)
        return;
    tnt_set_block(l, at, l->air, SET_ALL);
    vec3 start = vec3_of(at.x + 0.5, at.y + l->rules.sand_start_height, at.z + 0.5);
    body *b = tnt_body_add(l, TNT_FALLING_BLOCK, start, at);
    if (b)
        b->was = s;
}

/* Water underneath does not count. */
static bool touches_water(level *l, cell at)
{
    for (direction side = UP; side < DIRECTIONS; side++) {
        cell next = beside(at, side);
        if (state_at(l, next)->block.is_wet && !is_sturdy_at(l, next, (int)opposite(side)))
            return true;
    }
    return false;
}

static const state *hardened(level *l, const state *powder)
{
    char name[64];
    int length = (int)(strlen(powder->kind->name) - strlen("_powder"));
    snprintf(name, sizeof name, "%.*s", length, powder->kind->name);
    return tnt_state_named(l, name);
}

static const state *powder_reshaped(level *l, cell at, const state *s, direction side,
                                    const state *other)
{
    return touches_water(l, at) ? hardened(l, s) : reshaped(l, at, s, side, other);
}

static bool gives_way(const state *s)
{
    if (strcmp(s->kind->name, "snow") == 0)
        return s->values[P_LAYERS] == 1;
    return state_has(s, IS_REPLACEABLE);
}

/* Becomes a block, or else an item, which is no longer followed. */
static void land(level *l, body *b, cell at, bool hardens)
{
    struct entities *all = l->entities;
    const state *was = b->was;
    const state *replaced = state_at(l, at);
    bool is_held = hardens || !is_free(l, beside(at, DOWN));
    bool is_in_world = at.y >= l->rules.world_bottom && at.y < l->rules.world_top;
    bool stays = gives_way(replaced) && is_held && is_in_world &&
                 strcmp(was->kind->family, "brushable") != 0;
    tnt_body_end(l, b, stays ? TNT_LANDED : TNT_EXPIRED);
    if (!stays || !HAS_ROOM(l, all->landings))
        return;
    all->landings.items[all->landings.count++] =
        (cell_change){l->tick, cell_corner(at), was->block.state};
    tnt_set_block(l, at, was, SET_ALL);
    if (was->part == &TNT_CONCRETE_POWDER && (replaced->block.is_wet || touches_water(l, at)))
        tnt_set_block(l, at, hardened(l, was), SET_ALL);
}

/* Fast powder also stops at a source that it would have passed through. */
static bool meets_water(level *l, const body *b, vec3 from, cell *at)
{
    cell met;
    if (vec3_dot(b->velocity, b->velocity) > 1 &&
        tnt_ray_stops(l, from, b->position, b->position.y, true, &met) &&
        state_at(l, met)->block.is_wet)
        *at = met;
    return state_at(l, *at)->block.is_wet;
}

void tnt_falling_block_tick(level *l, size_t turn)
{
    const game_rules *rules = &l->rules;
    vec3 from = l->entities->bodies.items[turn].position;
    tnt_body_move(l, &l->entities->bodies.items[turn]);
    tnt_press_plates(l);
    body *b = &l->entities->bodies.items[turn];
    cell at = cell_of(b->position);
    bool hardens = b->was->part == &TNT_CONCRETE_POWDER && meets_water(l, b, from, &at);
    bool is_outside = at.y <= rules->world_bottom || at.y >= rules->world_top;
    if (!b->on_ground && !hardens && b->age > (is_outside ? SAND_LIFE_OUTSIDE : SAND_LIFE)) {
        tnt_body_end(l, b, TNT_EXPIRED);
    } else if ((b->on_ground || hardens) && !state_at(l, at)->part->boxes) {
        land(l, b, at, hardens);
    } else {
        /* In the cell of a moving block, it waits. */
        if (b->on_ground || hardens)
            b->velocity = vec3_mul(b->velocity, vec3_of(0.7, -0.5, 0.7));
        b->velocity = vec3_scale(b->velocity, rules->bodies[b->type].drag);
    }
}

const part TNT_FALLING = {.blocks = "sand colored_falling anvil dragon_egg brushable",
                          .placed = placed,
                          .reshaped = reshaped,
                          .ticked = ticked};

const part TNT_CONCRETE_POWDER = {
    .blocks = "concrete_powder", .placed = placed, .reshaped = powder_reshaped, .ticked = ticked};
