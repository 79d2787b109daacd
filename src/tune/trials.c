#include "tune/trials.h"

#include <stdlib.h>
#include <string.h>

/* A shot counts as at least this, so that the default limit is 4,000 shots of a small cannon: more
 * would sharpen its chances by less than a builder could notice. */
#define LEAST_SHOT_WORK (TNT_DEFAULT_WORK_LIMIT / 4000)
enum { PROGRESS_STEPS = 1000000, SEARCH_SEED = 1001, FRESH_SEED = 1002 };

static tnt_status start(tuner *t, tnt_message *error)
{
    t->best_miss = INFINITY;
    TRY(tnt_machine_of_spec(t->spec, &t->machine, error));
    TRY(tnt_find_knobs(t, error));
    t->setting = calloc(t->knobs.count + 1, sizeof *t->setting);
    if (!t->setting)
        return OUT_OF_MEMORY(error);
    for (size_t k = 0; k < t->knobs.count; k++)
        t->setting[k] = t->knobs.knobs[k].built;
    trial *as_built = NULL;
    return tnt_trial_of(t, t->setting, &as_built, error);
}

tnt_status tnt_tuner_init(tuner *t, const tnt_spec *spec, const tnt_options *options,
                          const box3 *target, tnt_message *error)
{
    *t = (tuner){.spec = spec, .options = options, .target = target};
    return start(t, error);
}

tnt_status tnt_tuner_init_wired(tuner *t, const tnt_spec *spec, const tnt_options *options,
                                tnt_message *error)
{
    *t = (tuner){.spec = spec, .options = options, .seeks_wired = true};
    return start(t, error);
}

void tnt_tuner_release(tuner *t)
{
    for (size_t i = 0; i < t->trial_count; i++) {
        free(t->trials[i]->volley.landings);
        free(t->trials[i]);
    }
    free(t->trials);
    free(t->setting);
    tnt_knobs_release(&t->knobs);
    tnt_machine_free(t->machine);
}

void tnt_tuner_spend(tuner *t, uint64_t steps)
{
    const tnt_options *options = t->options;
    t->work += steps;
    if (!options->progress || t->cancelled || t->work - t->last_progress < PROGRESS_STEPS)
        return;
    t->last_progress = t->work;
    tnt_progress progress = {t->work, options->work_limit, t->best_miss};
    t->cancelled = !options->progress(&progress, options->progress_context);
}

void tnt_tuner_count_shot(tuner *t, uint64_t steps)
{
    steps = steps < LEAST_SHOT_WORK ? LEAST_SHOT_WORK : steps;
    t->shots++;
    t->shot_work += steps;
    tnt_tuner_spend(t, steps);
}

size_t tnt_shots_left(const tuner *t, double share)
{
    const double plenty = 1e9;
    double work = share * (double)t->options->work_limit - (double)t->work;
    double shots = work * (double)t->shots / (double)t->shot_work;
    if (t->cancelled)
        shots = lesser(shots, (double)t->last_shot - (double)t->shots);
    return (size_t)clamp(shots, 0, plenty);
}

trial *tnt_trial_find(const tuner *t, const int *setting)
{
    for (size_t i = 0; i < t->trial_count; i++)
        if (memcmp(t->trials[i]->setting, setting, t->knobs.count * sizeof *setting) == 0)
            return t->trials[i];
    return NULL;
}

tnt_status tnt_trial_of(tuner *t, const int *setting, trial **found, tnt_message *error)
{
    *found = tnt_trial_find(t, setting);
    if (*found)
        return TNT_OK;
    if (t->trial_count == t->trial_capacity) {
        size_t capacity = 2 * t->trial_capacity + 64;
        trial **grown = realloc(t->trials, capacity * sizeof(trial *));
        if (!grown)
            return OUT_OF_MEMORY(error);
        t->trials = grown;
        t->trial_capacity = capacity;
    }
    trial *made = *found = calloc(1, sizeof *made + t->knobs.count * sizeof *setting);
    if (!made)
        return OUT_OF_MEMORY(error);
    made->index = t->trial_count;
    made->seed = SEARCH_SEED;
    for (size_t k = 0; k < t->knobs.count; k++) {
        made->setting[k] = setting[k];
        made->change_count += tnt_knob_change_count(&t->knobs.knobs[k], setting[k]);
    }
    t->trials[t->trial_count++] = made;
    return TNT_OK;
}

static void add_to_means(const tuner *t, trial *test, const machine_shot *shot)
{
    const machine_entity *e = shot->projectile;
    mean_shot *mean = &test->mean;
    double weight = 1 / (double)test->volley.landing_count;
    launch flown = {e->pushed_at, e->push, shot->ticks, e->last_position};
    launch step = launch_add_scaled(flown, -1, &mean->launch);
    mean->launch = launch_add_scaled(mean->launch, weight, &step);
    mean->velocity =
        vec3_add_scaled(mean->velocity, weight, vec3_sub(e->last_velocity, mean->velocity));
    mean->charges += weight * (e->push_count - mean->charges);
    mean->apex += weight * (e->apex - mean->apex);
    test->projectile = e->type;
    test->is_cut_short |= e->ending == TNT_STILL_GOING;
    test->is_barred |= test->is_cut_short || e->push_count > t->spec->max_charges ||
                       e->apex > t->spec->ceiling || e->last_position.y < t->spec->floor;
}

static bool goes_on(const tuner *t, const trial *test)
{
    if (test->volley.shots == 0 && (test->index == 0 || test->seed == FRESH_SEED))
        return !test->is_barred;
    bool is_out = test->is_barred || test->volley.damaging > 0;
    return tnt_shots_left(t, 1) > 0 && (!is_out || test->ignores_damage);
}

tnt_status tnt_trial_fire(tuner *t, trial *test, size_t shots, tnt_message *error)
{
    machine_volley *volley = &test->volley;
    if (volley->shots >= shots || !goes_on(t, test))
        return TNT_OK;
    vec3 *landings = realloc(volley->landings, shots * sizeof *landings);
    if (!landings)
        return OUT_OF_MEMORY(error);
    volley->landings = landings;
    TRY(tnt_knobs_set(&t->knobs, test->setting, t->machine, error));
    while (volley->shots < shots && goes_on(t, test)) {
        volley->steps = 0;
        tnt_status status = tnt_machine_fire(t->machine, t->spec, test->seed, 1, volley, error);
        tnt_tuner_count_shot(t, volley->steps);
        /* A change may bring in a part that is not modelled, and then it cannot be vouched for. */
        if (status != TNT_OK) {
            test->is_barred = true;
            return status == TNT_ERR_INPUT && test->index > 0 ? TNT_OK : status;
        }
        if (volley->last.projectile)
            add_to_means(t, test, &volley->last);
    }
    if (t->target && trial_is_sound(test))
        t->best_miss = lesser(t->best_miss, box_distance(t->target, test->mean.launch.landing));
    return TNT_OK;
}

void tnt_trial_start_afresh(trial *test)
{
    test->seed = FRESH_SEED;
    test->ignores_damage = false;
    test->volley = (machine_volley){.landings = test->volley.landings};
    test->mean = (mean_shot){0};
}
