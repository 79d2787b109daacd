#include "format/export/rehearsal.h"

#include "shot/diagnose.h"

#include <stdlib.h>

/* Landings nearer than this are the same to anyone who watches. */
#define SAME_LANDING 1e-3

typedef struct {
    rehearsal *shot;
    warning_list *warnings;
} rehearsal_job;

static void load_as_exported(rehearsal *shot, firing *f, const design *plan)
{
    world *w = &f->world;
    tnt_firing_load(f, plan);
    w->blast_height = GAME_BLAST_HEIGHT;
    for (entity *e = w->entities; e < w->entities + w->entity_count; e++) {
        e->is_held = false;
        e->exposure = NAN;
        shot->entities[shot->entity_count++] =
            (scene_entity){e->type, e->position, e->velocity, (double)e->count, e->fuse};
    }
}

static bool a_charge_moved(const world *w)
{
    for (const entity *e = w->entities; e < w->watched; e++)
        if (e->furthest_blast > 1e-6)
            return true;
    return false;
}

/* With terrain, a design says what its replay does, unless its charges fail to stay put. */
static void warn_about_landing(warning_list *warnings, const firing *f, const design *plan,
                               vec3 replayed, vec3 by_formulas)
{
    const tnt_spec *spec = f->gun->spec;
    vec3 real = f->world.watched->position;
    vec3 stated = spec_has_terrain(spec) && !a_charge_moved(&f->world) ? replayed : by_formulas;
    double apart = vec3_length(vec3_sub(real, stated));
    box3 target = target_box(&spec->info.target);
    double miss = spec->info.has_target ? box_distance(&target, real) : 0;
    if (miss > spec->info.tolerance)
        SAY(tnt_warning_add(warnings), export_misses, "target", ROUNDED(real.x), ROUNDED(real.y),
            ROUNDED(real.z), BRIEF(miss));
    else if (apart > SAME_LANDING)
        SAY(tnt_warning_add(warnings), export_lands_elsewhere, "charges", ROUNDED(real.x),
            ROUNDED(real.y), ROUNDED(real.z), BRIEF(apart));
    else
        return;
    tnt_name_causes(warnings, f, plan);
}

static tnt_status play(firing *f, const design *plan, void *context, tnt_message *error)
{
    const rehearsal_job *job = context;
    rehearsal *shot = job->shot;
    const tnt_spec *spec = shot->spec;
    shot->ticks = plan->ticks;
    for (size_t k = 0; k < spec->stack_count; k++)
        shot->charge_count += plan->counts[k];
    TRY(tnt_check_replay_size((double)spec->stack_count + 1, shot->charge_count + 1, plan->ticks,
                              "charges", error));
    if (spec->info.projectile == TNT_PRIMED_TNT && plan->ticks > INT16_MAX)
        return FAIL(error, fuse_too_long, "ticks", EXACT(plan->ticks), EXACT(INT16_MAX));
    shot->entities = calloc(spec->stack_count + 1, sizeof *shot->entities);
    shot->played = calloc(1, sizeof *shot->played);
    if (!shot->entities || !shot->played)
        return OUT_OF_MEMORY(error);
    TRY(tnt_record_make_room(shot->played, plan->ticks, error));

    tnt_flight *formulas = NULL;
    TRY(tnt_simulate(spec, &formulas, error));
    span heights = {INFINITY, -INFINITY};
    vec3 replayed = tnt_firing_fly(f, plan, &heights).position;
    load_as_exported(shot, f, plan);
    tnt_record_play(shot->played, &f->world, plan->ticks);
    warn_about_landing(job->warnings, f, plan, replayed, vec3_load(formulas->shot->landing));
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
    tnt_flight_free((tnt_flight *)shot->played);
}
