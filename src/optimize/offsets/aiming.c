#include "optimize/offsets/stages.h"

#include "replay/volley.h"

#include <stdlib.h>

/* The solver's volleys cost thousands of times what aiming does. So a cannon is aimed as if nothing
 * were loose, and the nearest settings then fire this many shots. */
enum { TRIAL_SHOTS = 16 };

/* What 19 shots in 20 stay within, beyond their mean's miss. */
#define DEVIATIONS 1.6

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
    *aimed = (aiming){.targets = calloc(targets, sizeof *aimed->targets),
                      .counts =
                          calloc(targets * HELD_PER_TARGET * task->mover_count + 1, sizeof(double)),
                      .fired = calloc(task->spec->stack_count, sizeof(double))};
    if (!aimed->targets || !aimed->counts || !aimed->fired)
        return OUT_OF_MEMORY(error);
    for (size_t i = 0; i < targets * HELD_PER_TARGET; i++)
        aimed->targets[i / HELD_PER_TARGET].settings[i % HELD_PER_TARGET].counts =
            aimed->counts + i * task->mover_count;
    TRY(tnt_spec_copy(task->spec, &aimed->cannon, error));
    aimed->cannon->loose = 0;
    for (size_t k = 0; k < task->spec->stack_count; k++)
        aimed->cannon->stacks[k].loose = 0;
    return TNT_OK;
}

void tnt_aiming_release(aiming *aimed)
{
    tnt_spec_free(aimed->cannon);
    free(aimed->targets);
    free(aimed->counts);
    free(aimed->fired);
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

/* Moves the setting's landing to the mean of a small volley, and adds their scatter to its doubt.
 */
static tnt_status add_kicks(aiming *aimed, const placing *task, const vec3 *places,
                            const tnt_shot *shot, held_setting *setting, tnt_message *error)
{
    vec3 landings[TRIAL_SHOTS];
    for (size_t k = 0; k < shot->charge_count; k++)
        aimed->fired[k] = (double)shot->charges[k]->count;
    design plan = {aimed->fired, (vec3 *)places, (int)shot->ticks, NULL};
    if (tnt_volley_check_size(task->spec, &plan, TRIAL_SHOTS, NULL) != TNT_OK) {
        setting->doubt = NO_SHOT_MISS;
        return TNT_OK;
    }
    TRY(tnt_volley_fire(&task->gun, &plan, 1, landings, TRIAL_SHOTS, error));
    aimed->work += (uint64_t)(TRIAL_SHOTS * tnt_volley_cost(task->spec, &plan));
    vec3 mean = VEC3_ZERO;
    double variance = 0;
    for (size_t i = 0; i < TRIAL_SHOTS; i++)
        mean = vec3_add_scaled(mean, 1.0 / TRIAL_SHOTS, landings[i]);
    for (size_t i = 0; i < TRIAL_SHOTS; i++)
        variance += square(vec3_length(vec3_sub(landings[i], mean))) / (TRIAL_SHOTS - 1);
    setting->landing = mean;
    setting->doubt += DEVIATIONS * sqrt(variance);
    return TNT_OK;
}

static tnt_status hold(aiming *aimed, held_target *held, const placing *task, const vec3 *places,
                       const tnt_result *result, tnt_message *error)
{
    uint64_t most_work = aimed->work + task->work_per_target;
    held->count = 0;
    for (size_t i = 0; i < result->solution_count && aimed->work < most_work; i++) {
        const tnt_shot *shot = result->solutions[i];
        if (shot->timing == TNT_TIMING_TOO_LONG)
            continue;
        held_setting *setting = &held->settings[held->count++];
        setting->landing = vec3_load(shot->landing);
        setting->reach = reach_of(task, places, shot);
        setting->doubt = isnan(shot->miss_95) ? 0 : greater(shot->miss_95 - shot->miss, 0);
        for (size_t j = 0; j < task->mover_count; j++)
            setting->counts[j] = (double)shot->charges[task->movers[j]]->count;
        if (task->is_loose)
            TRY(add_kicks(aimed, task, places, shot, setting, error));
    }
    return TNT_OK;
}

/* An uncertain shot is judged by what 19 in 20 stay within. */
static score score_of(const placing *task, size_t target, const held_target *held,
                      const tnt_result *result)
{
    if (result->solution_count == 0)
        return (score){0, NO_SHOT_MISS};
    const tnt_shot *shot = result->solutions[0];
    if (!task->is_loose)
        return (score){result->hit, isnan(shot->miss_95) ? shot->miss : shot->miss_95};
    box3 box = target_box(&task->request->targets[target]);
    double miss = NO_SHOT_MISS;
    for (const held_setting *s = held->settings; s < held->settings + held->count; s++)
        miss = lesser(miss, box_distance(&box, s->landing) + s->doubt);
    return (score){result->hit && miss <= task->spec->info.tolerance, miss};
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
        TRY(hold(aimed, &aimed->targets[i], task, places, result, error));
        score own = score_of(task, i, &aimed->targets[i], result);
        aimed->found.hits += own.hits;
        aimed->found.miss += own.miss;
        aimed->is_proven &= result->proven;
        aimed->work += result->work;
    }
    aimed->is_whole = true;
    return TNT_OK;
}

tnt_status tnt_aim_cannon(aiming *aimed, const placing *task, const vec3 *places, worker *self,
                          tnt_message *error)
{
    bool is_plain = !spec_is_replayed(task->spec) && isinf(tnt_count_cannons(task));
    tnt_options options = TNT_OPTIONS_DEFAULT;
    options.top = is_plain ? HELD_PER_TARGET : 1;
    options.explain = false;
    options.work_limit = task->work_per_target;
    aimed->found = (score){0};
    aimed->is_whole = false;
    aimed->is_proven = !task->is_loose;
    aimed->work = 0;
    set_places(aimed->cannon, places);
    tnt_solver *solver = NULL;
    TRY(tnt_solver_create(aimed->cannon, &options, &solver, error));
    tnt_status status = aim_at_each(aimed, task, places, solver, self, error);
    tnt_solver_free(solver);
    return status;
}
