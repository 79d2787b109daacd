/* The list of entities, their turn in a tick, and primed TNT. */
#include "machine/physics/entities.h"

#include "world/kick.h"

#include <stdlib.h>

#define PISTON_REACH 13.0

body *tnt_bodies(level *l, size_t *count)
{
    *count = l->entities->bodies.count;
    return l->entities->bodies.items;
}

body *tnt_body_add(level *l, tnt_projectile type, vec3 position, cell source)
{
    struct entities *all = l->entities;
    if (l->status != TNT_OK || !HAS_ROOM(l, all->bodies) || !HAS_ROOM(l, all->records))
        return NULL;
    body *b = &all->bodies.items[all->bodies.count++];
    *b = (body){.type = type,
                .position = position,
                .box = tnt_entity_box(type, position),
                .index = all->records.count};
    all->records.items[all->records.count++] = (machine_entity){.type = type,
                                                                .first_tick = reported_tick(l),
                                                                .first_position = position,
                                                                .source = cell_corner(source),
                                                                .apex = position.y};
    return b;
}

void tnt_body_end(level *l, body *b, tnt_ending how)
{
    machine_entity *record = &l->entities->records.items[b->index];
    record->ending = how;
    record->last_tick = l->tick;
    record->last_position = b->position;
    record->last_velocity = b->velocity;
    b->is_gone = true;
}

void tnt_prime_tnt(level *l, cell at, cell source)
{
    struct entities *all = l->entities;
    body *b = tnt_body_add(l, TNT_PRIMED_TNT, vec3_of(at.x + 0.5, at.y, at.z + 0.5), source);
    if (!b)
        return;
    size_t turn = all->primed++;
    if (l->options.uses_given_kicks && turn < l->inputs->kick_count)
        b->velocity = vec3_of(l->inputs->kicks[turn][0], KICK_UP, l->inputs->kicks[turn][1]);
    else
        b->velocity = tnt_random_kick(&all->random);
}

static void tick_tnt(level *l, size_t turn)
{
    body *b = &l->entities->bodies.items[turn];
    double friction = l->rules.ground_friction;
    const surroundings *near = tnt_body_move(l, b);
    if (l->entities->touched.count > 0) {
        tnt_press_plates(l);
        b = &l->entities->bodies.items[turn];
        near = tnt_surroundings(l, &b->box);
    }
    b->velocity = vec3_scale(b->velocity, l->rules.bodies[TNT_PRIMED_TNT].drag);
    if (b->on_ground)
        b->velocity = vec3_mul(b->velocity, vec3_of(friction, -0.5, friction));
    if (b->age >= FUSE_TICKS) {
        tnt_body_end(l, b, TNT_EXPLODED);
        tnt_explode(l, b);
    } else if (near->waters.count > 0) {
        tnt_carry_by_current(b, near);
    }
}

static void note_progress(level *l, const body *b)
{
    struct entities *all = l->entities;
    machine_entity *record = &all->records.items[b->index];
    record->apex = greater(record->apex, b->position.y);
    if (b->index != l->options.watched || !HAS_ROOM(l, all->states))
        return;
    tnt_state *now = &all->states.items[all->states.count++];
    now->tick = l->tick;
    vec3_store(b->position, now->position);
    vec3_store(b->velocity, now->velocity);
}

/* One that appears during this waits for the next tick. */
static void tick(level *l)
{
    struct entities *all = l->entities;
    size_t present = all->bodies.count;
    for (size_t turn = 0; turn < present && l->status == TNT_OK && l->steps <= MAX_RUN_STEPS;
         turn++) {
        all->bodies.items[turn].age++;
        if (all->bodies.items[turn].type == TNT_PRIMED_TNT)
            tick_tnt(l, turn);
        else
            tnt_falling_block_tick(l, turn);
        note_progress(l, &all->bodies.items[turn]);
    }
    size_t kept = 0;
    for (size_t i = 0; i < all->bodies.count; i++)
        if (!all->bodies.items[i].is_gone && kept++ != i)
            all->bodies.items[kept - 1] = all->bodies.items[i];
    all->bodies.count = kept;
}

static bool create(level *l)
{
    l->entities = calloc(1, sizeof *l->entities);
    if (!l->entities)
        return false;
    box3 cells = {vec3_of(INFINITY, INFINITY, INFINITY), vec3_of(-INFINITY, -INFINITY, -INFINITY)};
    for (size_t i = 0; i < l->blocks->count; i++)
        box_include(&cells, l->blocks->blocks[i].cell);
    l->entities->machine_space = box_grown(&cells, PISTON_REACH);
    return true;
}

static void release(level *l)
{
    struct entities *all = l->entities;
    if (!all)
        return;
    free(all->bodies.items);
    free(all->records.items);
    free(all->blasts.items);
    free(all->landings.items);
    free(all->states.items);
    free(all->obstacles.items);
    free(all->touched.items);
    for (size_t i = 0; i < KEPT_SURROUNDINGS; i++) {
        free(all->kept[i].solids.items);
        free(all->kept[i].waters.items);
    }
    free(all);
}

static void reset(level *l)
{
    struct entities *all = l->entities;
    all->bodies.count = all->records.count = all->blasts.count = 0;
    all->landings.count = all->states.count = all->touched.count = 0;
    all->primed = 0;
    all->random = l->options.seed;
}

static bool is_busy(const level *l)
{
    return l->entities->bodies.count > 0;
}

static void report(level *l, machine_run *run)
{
    struct entities *all = l->entities;
    for (size_t i = 0; i < all->bodies.count; i++)
        tnt_body_end(l, &all->bodies.items[i], TNT_STILL_GOING);
    run->entity_count = all->records.count;
    run->entities = all->records.items;
    run->blast_count = all->blasts.count;
    run->blasts = all->blasts.items;
    run->landing_count = all->landings.count;
    run->landings = all->landings.items;
    run->state_count = all->states.count;
    run->states = all->states.items;
}

static const part *const PARTS[] = {
    &TNT_WATER,
    &TNT_FALLING,
    &TNT_CONCRETE_POWDER,
    &TNT_MAGMA,
    &TNT_SPONGE,
    &TNT_MATERIALS[SLIME],
    &TNT_MATERIALS[HONEY],
    &TNT_MATERIALS[SOUL_SAND],
    &TNT_MATERIALS[BED],
    &TNT_MATERIALS[COBWEB],
    &TNT_MATERIALS[PLATE],
    &TNT_MATERIALS[REDSTONE_ORE],
    &TNT_MATERIALS[LAVA],
    &TNT_MATERIALS[NOT_MODELLED],
    NULL,
};

const mechanism TNT_PHYSICS = {.parts = PARTS,
                               .create = create,
                               .release = release,
                               .reset = reset,
                               .flow = tnt_water_flow,
                               .tick = tick,
                               .is_busy = is_busy,
                               .report = report};
