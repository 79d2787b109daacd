/* Where to summon the charges so that they explode where the design has them. Each blast throws
 * those beside it, so charges that no block holds are summoned out of every blast's reach, with a
 * velocity that brings them to their place in their one move. A replay checks the result. */
#include "format/export/setup/setup.h"

#include "model/push.h"
#include "replay/warnings.h"

#include <stdlib.h>

/* Beyond a blast's reach, and within the 10 blocks a tick that the game can summon. */
enum { APPROACH = 9 };
#define ARRIVED 1e-6
/* Landings nearer than this are the same to anyone who watches. */
#define SAME_LANDING 1e-3

static entity moved(world *w, vec3 from, vec3 move)
{
    entity probe = {
        .position = from, .velocity = move, .box = tnt_entity_box(TNT_PRIMED_TNT, from)};
    tnt_entity_move(w, &probe);
    return probe;
}

/* Whether a block of the world's, and not its ground, is right under the stack's `start`. */
static bool rests_on_block(const world *w, const entity *stack)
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

/* Moves a stack that is about to explode to where it flies in from, and keeps its `start`. Does
 * nothing if blocks close every way. */
static void fly_in(world *w, entity *stack)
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

/* Plays on to the impact, if that is what ends the shot and there is one. */
static vec3 finish(firing *f, int *ticks)
{
    vec3 at_t = f->world.watched->position;
    if (!tnt_firing_finish(f))
        return at_t;
    *ticks = f->world.tick > *ticks ? f->world.tick : *ticks;
    return f->world.watched->position;
}

/* Returns where the projectile ends. With `flies_in`, every stack that no block holds flies in. One
 * on the ground does too, since its first blast would take the ground from under the rest. */
static vec3 play_as_exported(shot_setup *setup, firing *f, const design *plan, bool flies_in)
{
    world *w = &f->world;
    tnt_firing_load(f, plan);
    w->blast_height = GAME_BLAST_HEIGHT;
    setup->entity_count = w->entity_count;
    for (size_t i = 0; i < w->entity_count; i++) {
        entity *e = &w->entities[i];
        if (flies_in && e != w->watched && (e->is_held || !rests_on_block(w, e)))
            fly_in(w, e);
        e->is_held = false;
        e->exposure = NAN;
        setup->seats[i] = e->start;
        setup->entities[i] =
            (scene_entity){e->type, e->position, e->velocity, (double)e->count, e->fuse};
    }
    setup->played->flight.state_count = 0;
    tnt_record_play(setup->played, w, plan->ticks);
    setup->ticks = plan->ticks;
    return finish(f, &setup->ticks);
}

static double miss_of(const tnt_spec *spec, vec3 landing)
{
    box3 target = target_box(&spec->info.target);
    return spec->info.has_target ? box_distance(&target, landing) : 0;
}

static bool is_same_landing(vec3 a, vec3 b)
{
    return vec3_length(vec3_sub(a, b)) <= SAME_LANDING;
}

static void warn_about_landing(warning_list *warnings, const firing *f, const design *plan,
                               vec3 real, vec3 stated)
{
    const tnt_spec *spec = f->gun->spec;
    if (miss_of(spec, real) > spec->info.tolerance)
        SAY(tnt_warning_add(warnings), export_misses, "target", ROUNDED(real.x), ROUNDED(real.y),
            ROUNDED(real.z), BRIEF(miss_of(spec, real)));
    else if (!is_same_landing(real, stated))
        SAY(tnt_warning_add(warnings), export_lands_elsewhere, "charges", ROUNDED(real.x),
            ROUNDED(real.y), ROUNDED(real.z), BRIEF(vec3_length(vec3_sub(real, stated))));
    else
        return;
    tnt_name_causes(warnings, f, plan);
}

static vec3 replayed_landing(firing *f, const design *plan)
{
    int ticks = plan->ticks;
    tnt_firing_fly(f, plan, &(span){INFINITY, -INFINITY});
    return finish(f, &ticks);
}

/* With terrain a design says what its replay does, and may count on its charges pushing one
 * another. Then they are left where they are put, as stages always are. Returns where the design
 * says that it lands. */
static vec3 play_as_meant(shot_setup *setup, firing *f, const design *plan, vec3 by_formulas,
                          vec3 *real)
{
    const tnt_spec *spec = setup->spec;
    vec3 stated = replayed_landing(f, plan);
    /* In open air the formulas speak for it, unless only the replay hits. */
    if (!spec_is_replayed(spec) && (miss_of(spec, by_formulas) <= spec->info.tolerance ||
                                    miss_of(spec, stated) > spec->info.tolerance))
        stated = by_formulas;
    if (spec->info.is_staged) {
        *real = play_as_exported(setup, f, plan, false);
        return stated;
    }
    vec3 flown_in = *real = play_as_exported(setup, f, plan, true);
    if (is_same_landing(flown_in, stated))
        return stated;
    if (miss_of(spec, stated) <= spec->info.tolerance) {
        /* Without a target to vouch for it, such scatter may be an oversight. */
        *real = play_as_exported(setup, f, plan, false);
        if (is_same_landing(*real, stated))
            return spec->info.has_target ? stated : by_formulas;
        *real = play_as_exported(setup, f, plan, true);
    }
    return is_same_landing(flown_in, by_formulas) ? by_formulas : stated;
}

/* A blast breaks no block further off than this. */
#define CRATER_RADIUS 5.0

static void warn_about_ground(warning_list *warnings, const world *w)
{
    for (const entity *e = w->entities; e < w->watched; e++) {
        const block *around = tnt_blocks_at(w->blocks, vec3_floor(e->first_centre));
        if (e->count == 0 && fabs(e->first_centre.y - w->ground) < CRATER_RADIUS &&
            !(around && around->is_wet)) {
            SAY(tnt_warning_add(warnings), stages_break_ground, "ground", NULL);
            return;
        }
    }
}

static tnt_status play(firing *f, const design *plan, void *context, tnt_message *error)
{
    shot_setup *setup = context;
    const tnt_spec *spec = setup->spec;
    for (size_t k = 0; k < spec->stack_count; k++)
        setup->charge_count += plan->counts[k];
    TRY(tnt_check_replay_size((double)spec->stack_count + 1, setup->charge_count + 1, plan->ticks,
                              "charges", error));
    if (spec->info.projectile == TNT_PRIMED_TNT && plan->ticks > INT16_MAX)
        return FAIL(error, fuse_too_long, "ticks", EXACT(plan->ticks), EXACT(INT16_MAX));
    setup->entities = calloc(spec->stack_count + 1, sizeof *setup->entities);
    setup->seats = calloc(spec->stack_count + 1, sizeof *setup->seats);
    setup->played = calloc(1, sizeof *setup->played);
    if (!setup->entities || !setup->seats || !setup->played)
        return OUT_OF_MEMORY(error);
    TRY(tnt_record_make_room(setup->played, plan->ticks, error));

    tnt_flight *formulas = NULL;
    TRY(tnt_simulate(spec, &formulas, error));
    vec3 real;
    vec3 stated = play_as_meant(setup, f, plan, vec3_load(formulas->shot->landing), &real);
    warn_about_landing(setup->warnings, f, plan, real, stated);
    tnt_warn_about_ending(setup->warnings, f);
    tnt_warn_about_harm(setup->warnings, &f->world);
    if (spec->info.is_staged)
        warn_about_ground(setup->warnings, &f->world);
    tnt_flight_free(formulas);
    return TNT_OK;
}

tnt_status tnt_choose_summons(shot_setup *setup, tnt_message *error)
{
    return tnt_with_firing(setup->spec, play, setup, error);
}
