#include "world/world.h"

#include "world/rays.h"

#include <stdio.h>
#include <stdlib.h>

tnt_status tnt_world_init(world *w, game_release release, const block_set *blocks,
                          size_t most_entities, tnt_message *error)
{
    size_t room = blocks->box_count + 1 + (blocks->land ? MAX_BLOCK_BOXES : 0);
    *w = (world){.rules = tnt_game_rules(release),
                 .blocks = blocks,
                 .ground = -INFINITY,
                 .blast_height = GAME_BLAST_HEIGHT,
                 .entities = malloc(most_entities * sizeof *w->entities),
                 .obstacles = malloc(room * sizeof *w->obstacles)};
    if (!w->entities || !w->obstacles)
        return OUT_OF_MEMORY(error);
    for (size_t i = 0; w->rules.pearls_see_outlines && i < blocks->count; i++) {
        char path[48];
        snprintf(path, sizeof path, "blocks[%zu].outline", i);
        if (blocks->blocks[i].outline_is_unknown)
            return FAIL(error, outline_needed, path, blocks->blocks[i].state);
    }
    return TNT_OK;
}

void tnt_world_release(world *w)
{
    free(w->entities);
    free(w->obstacles);
}

void tnt_world_clear(world *w)
{
    w->entity_count = 0;
    w->watched = NULL;
    w->tick = 0;
    w->unmodelled = (contact){0};
}

entity *tnt_world_add(world *w, tnt_projectile type, int64_t count, vec3 position, vec3 velocity,
                      int fuse)
{
    entity *e = &w->entities[w->entity_count++];
    *e = (entity){.type = type,
                  .count = count,
                  .position = position,
                  .velocity = velocity,
                  .box = tnt_entity_box(type, position),
                  .fuse = fuse,
                  .exposure = NAN,
                  .start = position,
                  .seen_exposure = NAN};
    return e;
}

static void end(const world *w, entity *e, tnt_ending how)
{
    e->count = 0;
    e->ending = how;
    e->ending_tick = w->tick;
}

static void move_tnt(world *w, entity *e)
{
    const body_physics *physics = &w->rules.bodies[TNT_PRIMED_TNT];
    double friction = w->rules.ground_friction;
    if (e->is_held)
        return;
    e->velocity.y -= physics->gravity;
    tnt_entity_move(w, e);
    e->velocity = vec3_scale(e->velocity, physics->drag);
    if (e->on_ground)
        e->velocity = vec3_mul(e->velocity, vec3_of(friction, -0.5, friction));
}

static bool presses_down(const entity *e)
{
    return e->velocity.x == 0 && e->velocity.z == 0 && e->velocity.y <= 0;
}

/* `charge` is the one of the stack that has made its last move. */
static void set_off(world *w, entity *stack, const entity *charge)
{
    vec3 centre = charge->position;
    centre.y += w->blast_height;
    stack->count--;
    tnt_world_blast(w, stack, centre);
    if (stack->ending_tick == 0)
        stack->first_centre = centre;
    stack->ending_tick = w->tick;
    stack->furthest_blast =
        greater(stack->furthest_blast, vec3_length(vec3_sub(charge->position, stack->start)));
}

void tnt_world_explode_one(world *w, entity *stack)
{
    entity charge = *stack;
    move_tnt(w, &charge);
    set_off(w, stack, &charge);
}

/* Each charge makes its last move with the pushes of those before it, and then explodes. If a floor
 * stopped one dead that was pressed straight down, it stops the next too, which saves the move. */
static void explode(world *w, entity *stack)
{
    entity last = *stack;
    bool is_pinned = false;
    while (stack->count > 0) {
        if (!is_pinned || !presses_down(stack)) {
            last = *stack;
            move_tnt(w, &last);
            is_pinned = presses_down(stack) && (last.on_ground || last.is_held) &&
                        vec3_equal(last.position, stack->position);
        }
        set_off(w, stack, &last);
    }
    stack->position = last.position;
    stack->velocity = last.velocity;
    stack->first_contact = last.first_contact;
    stack->on_ground = last.on_ground;
    end(w, stack, TNT_EXPLODED);
}

static void tick_tnt(world *w, entity *e)
{
    if (--e->fuse + w->rules.fuse_grace <= 0)
        explode(w, e);
    else
        move_tnt(w, e);
}

static bool has_block_under(const world *w, const entity *e)
{
    vec3 under = vec3_of(e->position.x, e->position.y - (double)0.01F, e->position.z);
    const block *b = tnt_blocks_at(w->blocks, vec3_floor(under));
    return (b && !b->is_empty) || fabs(e->position.y - w->ground) <= EPSILON;
}

static void tick_sand(world *w, entity *e)
{
    const game_rules *rules = &w->rules;
    e->velocity.y -= rules->bodies[e->type].gravity;
    tnt_entity_move(w, e);
    double height = floor(e->position.y);
    bool is_outside = height <= rules->world_bottom || height > rules->world_top;
    if (e->on_ground && (!rules->sand_needs_block || has_block_under(w, e)))
        end(w, e, TNT_LANDED);
    else if (!e->on_ground && w->tick > (is_outside ? SAND_LIFE_OUTSIDE : SAND_LIFE))
        end(w, e, TNT_EXPIRED);
    else if (!e->on_ground)
        e->velocity = vec3_scale(e->velocity, rules->bodies[e->type].drag);
}

/* A source with no water above it fills eight ninths of its cell. */
static bool is_in_water(const world *w, const entity *e)
{
    box3 box = box_grown(&e->box, -0.001);
    block_scan scan = tnt_blocks_near(w->blocks, &box);
    for (const block *b = tnt_blocks_next(&scan); b; b = tnt_blocks_next(&scan)) {
        const block *above =
            b->is_wet ? tnt_blocks_at(w->blocks, vec3_add(scan.cell, vec3_of(0, 1, 0))) : NULL;
        double depth = above && above->is_wet ? 1 : (double)(8.0F / 9);
        box3 water = {scan.cell, vec3_add(scan.cell, vec3_of(1, depth, 1))};
        if (b->is_wet && boxes_overlap(&box, &water))
            return true;
    }
    return false;
}

static bool pearl_meets_entity(world *w, const entity *pearl, vec3 to)
{
    double margin = (double)0.3F;
    if (w->rules.pearl_margin_grows)
        margin = clamp((double)((float)(w->tick - 2) / 20), 0, margin);
    box3 swept = box_stretched(&pearl->box, pearl->velocity);
    swept = box_grown(&swept, 1);
    w->steps += 1 + w->entity_count / 4;
    for (const entity *e = w->entities; e < w->entities + w->entity_count; e++) {
        if (e->count == 0 || is_thrown(e->type) || !boxes_overlap(&swept, &e->box))
            continue;
        box3 grown = box_grown(&e->box, margin);
        if (tnt_ray_meets_box(&w->rules, &grown, pearl->position, to))
            return true;
    }
    return false;
}

static void tick_pearl(world *w, entity *e)
{
    const body_physics *physics = &w->rules.bodies[e->type];
    double drag = w->blocks->has_water && is_in_water(w, e) ? (double)0.8F : physics->drag;
    if (physics->order == GRAVITY_DRAG_MOVE) {
        e->velocity.y -= physics->gravity;
        e->velocity = vec3_scale(e->velocity, drag);
    }
    vec3 to = vec3_add(e->position, e->velocity);
    vec3 cell = VEC3_ZERO;
    const block *met =
        tnt_ray_block(&w->rules, w->blocks, w->rules.pearls_see_outlines, e->position, to, &cell);
    bool lands = e->position.y >= w->ground && to.y < w->ground;
    if (met || lands || pearl_meets_entity(w, e, to)) {
        e->first_contact = (contact){w->tick, met, !met && !lands, !met && lands, cell};
        if (met && met->is_unmodelled && !w->unmodelled.block)
            w->unmodelled = e->first_contact;
        end(w, e, TNT_HIT);
        return;
    }
    tnt_look_for_unmodelled(w, &e->box, e->velocity);
    e->position = to;
    e->box = tnt_entity_box(e->type, to);
    if (physics->order == MOVE_DRAG_GRAVITY) {
        e->velocity = vec3_scale(e->velocity, drag);
        e->velocity.y -= physics->gravity;
    }
}

void tnt_world_tick(world *w)
{
    static void (*const TICKS[])(world *, entity *) = {
        [TNT_EXPLODED] = tick_tnt, [TNT_LANDED] = tick_sand, [TNT_HIT] = tick_pearl};
    w->tick++;
    w->steps += 2 + w->entity_count / 8;
    for (entity *e = w->entities; e < w->entities + w->entity_count; e++)
        if (e->count > 0)
            TICKS[PROJECTILES[e->type].ending](w, e);
}
