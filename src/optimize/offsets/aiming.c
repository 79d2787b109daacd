#include "optimize/offsets/stages.h"

#include <stdlib.h>

/* For each target. A cannon is judged by what a brief search finds. */
enum { BRIEF_WORK = 500000 };

static void set_places(tnt_spec *spec, const vec3 *places)
{
    for (size_t k = 0; k < spec->stack_count; k++) {
        for (int axis = 0; axis < AXES; axis++) {
            free(spec->stacks[k].place[axis].choices);
            spec->stacks[k].place[axis] = quantity_fixed(places[k].axis[axis]);
        }
    }
}

tnt_status tnt_fix_places(const placing *task, const vec3 *places, tnt_spec **fixed,
                          tnt_message *error)
{
    TRY(tnt_spec_copy(task->spec, fixed, error));
    set_places(*fixed, places);
    return TNT_OK;
}

tnt_status tnt_aiming_init(aiming *aimed, const placing *task, tnt_message *error)
{
    size_t targets = task->request->target_count;
    *aimed = (aiming){
        .targets = calloc(targets, sizeof *aimed->targets),
        .counts = calloc(targets * HELD_PER_TARGET * task->mover_count + 1, sizeof(double))};
    if (!aimed->targets || !aimed->counts)
        return OUT_OF_MEMORY(error);
    for (size_t i = 0; i < targets * HELD_PER_TARGET; i++)
        aimed->targets[i / HELD_PER_TARGET].settings[i % HELD_PER_TARGET].counts =
            aimed->counts + i * task->mover_count;
    return tnt_spec_copy(task->spec, &aimed->cannon, error);
}

void tnt_aiming_release(aiming *aimed)
{
    tnt_spec_free(aimed->cannon);
    free(aimed->targets);
    free(aimed->counts);
}

/* A shot that the ground or a block stopped keeps its height, and goes as far as its speed. */
static vec3 reach_of(const placing *task, const vec3 *places, const tnt_shot *shot)
{
    flight_terms terms = tnt_flight_terms(&task->gun.law, (int)shot->ticks);
    vec3 in_air = vec3_of(terms.reach, terms.reach, terms.reach);
    if (!spec_has_terrain(task->spec))
        return in_air;
    vec3 launch = task->spec->velocity;
    for (size_t k = 0; k < shot->charge_count; k++)
        launch =
            vec3_add_scaled(launch, (double)shot->charges[k]->count, open_push(task, k, places[k]));
    double speed = level_distance(launch, VEC3_ZERO);
    double height = shot->start[AXIS_Y] + terms.reach * launch.y + terms.drop;
    if (speed == 0 || fabs(height - shot->landing[AXIS_Y]) < 1e-3)
        return in_air;
    return vec3_of(shot->range / speed, 0, shot->range / speed);
}

static void hold(held_target *held, const placing *task, const vec3 *places,
                 const tnt_result *result)
{
    held->count = 0;
    for (size_t i = 0; i < result->solution_count; i++) {
        const tnt_shot *shot = result->solutions[i];
        if (shot->timing == TNT_TIMING_TOO_LONG)
            continue;
        held_setting *setting = &held->settings[held->count++];
        setting->landing = vec3_load(shot->landing);
        setting->reach = reach_of(task, places, shot);
        setting->doubt = isnan(shot->miss_95) ? 0 : greater(shot->miss_95 - shot->miss, 0);
        for (size_t j = 0; j < task->mover_count; j++)
            setting->counts[j] = (double)shot->charges[task->movers[j]]->count;
    }
}

/* An uncertain shot is judged by what 19 in 20 stay within. */
static double miss_of(const tnt_result *result)
{
    if (result->solution_count == 0)
        return NO_SHOT_MISS;
    const tnt_shot *shot = result->solutions[0];
    return isnan(shot->miss_95) ? shot->miss : shot->miss_95;
}

static tnt_status aim_at_each(aiming *aimed, const placing *task, const vec3 *places,
                              tnt_solver *solver, worker *self, tnt_message *error)
{
    const cannon_request *request = task->request;
    for (size_t i = 0; i < request->target_count; i++) {
        const tnt_result *result = NULL;
        if (!tnt_worker_goes_on(self))
            return TNT_OK;
        TRY(tnt_solver_solve(solver, &request->targets[i], &result, error));
        hold(&aimed->targets[i], task, places, result);
        aimed->found.hits += result->hit;
        aimed->found.miss += miss_of(result);
        aimed->is_proven &= result->proven;
        aimed->work += result->work;
    }
    aimed->is_whole = true;
    return TNT_OK;
}

tnt_status tnt_aim_cannon(aiming *aimed, const placing *task, const vec3 *places, worker *self,
                          tnt_message *error)
{
    uint64_t allowed = task->request->options->work_limit;
    bool is_plain = !spec_is_replayed(task->spec) && isinf(tnt_count_cannons(task));
    tnt_options options = TNT_OPTIONS_DEFAULT;
    options.top = is_plain ? HELD_PER_TARGET : 1;
    options.explain = false;
    options.work_limit = allowed < BRIEF_WORK ? allowed : BRIEF_WORK;
    aimed->found = (score){0};
    aimed->is_whole = false;
    aimed->is_proven = true;
    aimed->work = 0;
    set_places(aimed->cannon, places);
    tnt_solver *solver = NULL;
    TRY(tnt_solver_create(aimed->cannon, &options, &solver, error));
    tnt_status status = aim_at_each(aimed, task, places, solver, self, error);
    tnt_solver_free(solver);
    return status;
}
