#include "format/export/rehearsal.h"

#include "format/export/approach.h"
#include "replay/diagnose.h"

#include <stdlib.h>

/* Landings nearer than this are the same to anyone who watches. */
#define SAME_LANDING 1e-3

typedef struct {
    rehearsal *shot;
    warning_list *warnings;
} rehearsal_job;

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
static vec3 play_as_exported(rehearsal *shot, firing *f, const design *plan, bool flies_in)
{
    world *w = &f->world;
    tnt_firing_load(f, plan);
    w->blast_height = GAME_BLAST_HEIGHT;
    shot->entity_count = w->entity_count;
    for (size_t i = 0; i < w->entity_count; i++) {
        entity *e = &w->entities[i];
        if (flies_in && e != w->watched && (e->is_held || !tnt_rests_on_block(w, e)))
            tnt_fly_in(w, e);
        e->is_held = false;
        e->exposure = NAN;
        shot->seats[i] = e->start;
        shot->entities[i] =
            (scene_entity){e->type, e->position, e->velocity, (double)e->count, e->fuse};
    }
    shot->played->flight.state_count = 0;
    tnt_record_play(shot->played, w, plan->ticks);
    shot->ticks = plan->ticks;
    return shot->landing = finish(f, &shot->ticks);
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
 * another. Then they are left where they are put. Returns where the design says that it lands. */
static vec3 play_as_meant(rehearsal *shot, firing *f, const design *plan, vec3 by_formulas)
{
    const tnt_spec *spec = shot->spec;
    vec3 stated = spec_has_terrain(spec) ? replayed_landing(f, plan) : by_formulas;
    vec3 flown_in = play_as_exported(shot, f, plan, true);
    if (is_same_landing(flown_in, stated))
        return stated;
    if (miss_of(spec, stated) <= spec->info.tolerance) {
        /* Without a target to vouch for it, such scatter may be an oversight. */
        if (is_same_landing(play_as_exported(shot, f, plan, false), stated))
            return spec->info.has_target ? stated : by_formulas;
        play_as_exported(shot, f, plan, true);
    }
    return is_same_landing(flown_in, by_formulas) ? by_formulas : stated;
}

static tnt_status play(firing *f, const design *plan, void *context, tnt_message *error)
{
    const rehearsal_job *job = context;
    rehearsal *shot = job->shot;
    const tnt_spec *spec = shot->spec;
    for (size_t k = 0; k < spec->stack_count; k++)
        shot->charge_count += plan->counts[k];
    TRY(tnt_check_replay_size((double)spec->stack_count + 1, shot->charge_count + 1, plan->ticks,
                              "charges", error));
    if (spec->info.projectile == TNT_PRIMED_TNT && plan->ticks > INT16_MAX)
        return FAIL(error, fuse_too_long, "ticks", EXACT(plan->ticks), EXACT(INT16_MAX));
    shot->entities = calloc(spec->stack_count + 1, sizeof *shot->entities);
    shot->seats = calloc(spec->stack_count + 1, sizeof *shot->seats);
    shot->played = calloc(1, sizeof *shot->played);
    if (!shot->entities || !shot->seats || !shot->played)
        return OUT_OF_MEMORY(error);
    TRY(tnt_record_make_room(shot->played, plan->ticks, error));

    tnt_flight *formulas = NULL;
    TRY(tnt_simulate(spec, &formulas, error));
    vec3 stated = play_as_meant(shot, f, plan, vec3_load(formulas->shot->landing));
    warn_about_landing(job->warnings, f, plan, shot->landing, stated);
    tnt_warn_about_ending(job->warnings, f);
    tnt_warn_about_harm(job->warnings, &f->world);
    tnt_flight_free(formulas);
    return TNT_OK;
}

tnt_status tnt_rehearse(rehearsal *shot, const tnt_spec *spec, warning_list *warnings,
                        tnt_message *error)
{
    *shot = (rehearsal){.spec = spec};
    return tnt_with_firing(spec, play, &(rehearsal_job){shot, warnings}, error);
}

void tnt_rehearsal_release(rehearsal *shot)
{
    free(shot->entities);
    free(shot->seats);
    tnt_flight_free((tnt_flight *)shot->played);
}
