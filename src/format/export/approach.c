#include "format/export/approach.h"

#include "model/push.h"

/* Beyond a blast's reach, and within the 10 blocks a tick that the game can summon. */
enum { APPROACH = 9 };
#define ARRIVED 1e-6

static entity moved(world *w, vec3 from, vec3 move)
{
    entity probe = {
        .position = from, .velocity = move, .box = tnt_entity_box(TNT_PRIMED_TNT, from)};
    tnt_entity_move(w, &probe);
    return probe;
}

bool tnt_rests_on_block(const world *w, const entity *stack)
{
    world blocks_only = *w;
    blocks_only.ground = -INFINITY;
    entity probe = moved(&blocks_only, stack->start, vec3_of(0, -1, 0));
    return stack->start.y - probe.position.y < ARRIVED;
}

/* The blasts of this stack and of those before it must not reach it while it waits. */
static bool is_way_in(world *w, const entity *stack, vec3 from)
{
    for (const entity *e = w->entities; e <= stack; e++)
        if (vec3_length(vec3_sub(from, e->start)) < BLAST_REACH + 2 * GAME_BLAST_HEIGHT)
            return false;
    entity probe = moved(w, from, vec3_sub(stack->start, from));
    return vec3_length(vec3_sub(probe.position, stack->start)) < ARRIVED;
}

void tnt_fly_in(world *w, entity *stack)
{
    /* The shortest ways first. In open air some corner is always beyond every blast. */
    static const signed char WAYS[][AXES] = {
        {0, 1, 0},  {1, 0, 0},  {-1, 0, 0},  {0, 0, 1},  {0, 0, -1},  {0, -1, 0},  {1, 1, 1},
        {1, 1, -1}, {-1, 1, 1}, {-1, 1, -1}, {1, -1, 1}, {1, -1, -1}, {-1, -1, 1}, {-1, -1, -1}};
    for (size_t i = 0; i < sizeof WAYS / sizeof *WAYS; i++) {
        vec3 way = vec3_of(WAYS[i][AXIS_X], WAYS[i][AXIS_Y], WAYS[i][AXIS_Z]);
        vec3 from = vec3_add_scaled(stack->start, APPROACH, way);
        if (!is_way_in(w, stack, from))
            continue;
        stack->position = from;
        stack->box = tnt_entity_box(TNT_PRIMED_TNT, from);
        stack->velocity = vec3_sub(stack->start, from);
        stack->velocity.y += w->rules.bodies[TNT_PRIMED_TNT].gravity;
        return;
    }
}
