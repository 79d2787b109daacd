/* The search for offsets. If the cannons allowed are few, each is aimed. Otherwise the landscape
 * has a dip for every way to set the targets, so trials descend from many places: first from the
 * starts that the geometry suggests, and then from near the best cannons so far. */
#include "optimize/offsets/offsets.h"
#include "optimize/offsets/stages.h"

#include "replay/volley.h"

#include <stdlib.h>

/* With every target hit, a mean miss under this share of the tolerance is not worth bettering. */
#define NEGLIGIBLE_MISS 1e-3

enum { AIMINGS_PER_TRIAL = 4, ANCHORED_STARTS = 2 };

typedef struct {
    vec3 *places;
    score found;
} contender;

typedef struct {
    contender best;
    vec3 *places; /* Where it is now. */
    size_t family;
    aiming aimed;
    uint64_t random;
    uint64_t evaluations, work;
    bool is_proven;
    tnt_status status;
    tnt_message error;
} trial;

typedef struct {
    placing task;
    goal_cloud *cloud;
    vec3 *room; /* For every cannon here. */
    trial trials[ROUND_SIZE];
    contender families[ROUND_SIZE]; /* The best from each start, best first. */
    uint64_t aimings_each;          /* For the trials of this round. */
    size_t first_number;            /* Of this round's cannons, when each is aimed. */
    uint64_t evaluations, most_evaluations;
    double work, most_work;
    double work_each; /* A trial of this round aims no more once it has spent this. */
    bool is_proven;
} search;

static const score UNAIMED = {0, INFINITY};

static bool keep_if_better(const placing *task, contender *kept, const vec3 *places, score found)
{
    if (!score_beats(found, kept->found))
        return false;
    kept->found = found;
    copy_places(task, kept->places, places);
    return true;
}

static tnt_status evaluate(const placing *task, trial *t, worker *self)
{
    TRY(tnt_aim_cannon(&t->aimed, task, t->places, self, &t->error));
    t->evaluations++;
    t->work += t->aimed.work;
    t->is_proven &= t->aimed.is_whole && t->aimed.is_proven;
    if (t->aimed.is_whole)
        keep_if_better(task, &t->best, t->places, t->aimed.found);
    return TNT_OK;
}

/* Aiming again finds nearer settings, so a cannon that promises a little less may still win. */
static bool is_worth_aiming(score promise, score rival, size_t target_count)
{
    if (rival.hits < target_count)
        return promise.hits + 1 >= rival.hits;
    return promise.hits == target_count && promise.miss < 1.04 * rival.miss;
}

/* Aims, moves the offsets with the settings held, and aims again while that promises a gain. */
static tnt_status alternate(const search *s, trial *t, worker *self)
{
    const placing *task = &s->task;
    for (;;) {
        TRY(evaluate(task, t, self));
        if (!t->aimed.is_whole || t->evaluations == s->aimings_each ||
            (double)t->work >= s->work_each)
            return TNT_OK;
        score promise;
        TRY(tnt_fit_offsets(task, &t->aimed, t->places, &promise, &t->work, &t->error));
        score to_beat = {t->best.found.hits, t->best.found.miss * 0.995};
        if (!score_beats(promise, to_beat) ||
            !is_worth_aiming(promise, s->families[t->family].found, task->request->target_count))
            return TNT_OK;
    }
}

static void try_numbered(void *context, size_t index, worker *self)
{
    search *s = context;
    trial *t = &s->trials[index];
    if (tnt_nth_cannon(&s->task, s->first_number + index, t->places))
        t->status = evaluate(&s->task, t, self);
}

/* The first trial starts from the cannon as the spec has it, if it has one. */
static void try_start(void *context, size_t index, worker *self)
{
    search *s = context;
    trial *t = &s->trials[index];
    bool is_as_built = index == 0;
    for (size_t i = 0; i < s->task.mover_count; i++)
        is_as_built &= tnt_stack_place_now(&s->task.spec->stacks[s->task.movers[i]], &(vec3){0});
    bool is_anchored = s->cloud && index >= ROUND_SIZE - ANCHORED_STARTS &&
                       tnt_cloud_anchor(s->cloud, t->places, &t->random);
    if (s->cloud && !is_as_built && !is_anchored)
        t->status = tnt_cloud_suggest(s->cloud, t->places, &t->random, self, &t->error);
    if (t->status == TNT_OK)
        t->status = alternate(s, t, self);
}

static void try_nearby(void *context, size_t index, worker *self)
{
    search *s = context;
    trial *t = &s->trials[index];
    double share = tnt_random_share((span){0.008, 0.3}, &t->random);
    tnt_move_at_random(&s->task, share, t->places, &t->random);
    t->status = alternate(s, t, self);
}

static void rank_families(search *s)
{
    for (size_t i = 1; i < ROUND_SIZE; i++) {
        contender moved = s->families[i];
        size_t at = i;
        for (; at > 0 && score_beats(moved.found, s->families[at - 1].found); at--)
            s->families[at] = s->families[at - 1];
        s->families[at] = moved;
    }
}

static double share_spent(const search *s)
{
    return greater((double)s->evaluations / (double)s->most_evaluations, s->work / s->most_work);
}

/* Runs `count` trials, from the best of as many `families`. They are merged in order, so the
 * threads make no difference. */
static tnt_status run_trials(search *s, round_job *job, size_t count, size_t families,
                             tnt_message *error)
{
    progress_watch *watch = s->task.request->watch;
    for (size_t i = 0; i < count; i++) {
        trial *t = &s->trials[i];
        t->family = i % families;
        t->best.found = UNAIMED;
        t->evaluations = t->work = 0;
        copy_places(&s->task, t->places, s->families[t->family].places);
    }
    s->work_each = (s->most_work - s->work) / (double)count;
    tnt_run_round(watch, count, job, s);
    for (const trial *t = s->trials; t < s->trials + count; t++) {
        if (t->status != TNT_OK && error)
            *error = t->error;
        TRY(t->status);
        keep_if_better(&s->task, &s->families[t->family], t->best.places, t->best.found);
        s->evaluations += t->evaluations;
        s->work += (double)t->work;
        s->is_proven &= t->is_proven;
    }
    rank_families(s);
    watch->progress.share = lesser(share_spent(s), 1);
    watch->progress.hit_count = s->families[0].found.hits;
    return TNT_OK;
}

static bool may_go_on(const search *s)
{
    return !s->task.request->watch->is_cancelled && share_spent(s) < 1;
}

static tnt_status aim_every_cannon(search *s, size_t cannons, tnt_message *error)
{
    s->is_proven = true;
    for (; s->first_number < cannons && may_go_on(s); s->first_number += ROUND_SIZE) {
        size_t left = cannons - s->first_number;
        TRY(run_trials(s, try_numbered, left < ROUND_SIZE ? left : ROUND_SIZE, 1, error));
    }
    s->is_proven &= s->first_number >= cannons;
    return TNT_OK;
}

static bool is_good_enough(const search *s)
{
    size_t count = s->task.request->target_count;
    score best = s->families[0].found;
    return best.hits == count &&
           best.miss <= NEGLIGIBLE_MISS * s->task.spec->info.tolerance * (double)count;
}

/* The families are halved as the effort is spent, so that the best gets the most. */
static tnt_status try_many_cannons(search *s, tnt_message *error)
{
    for (round_job *job = try_start; may_go_on(s) && !is_good_enough(s); job = try_nearby) {
        uint64_t left = s->most_evaluations - s->evaluations;
        s->aimings_each = left < AIMINGS_PER_TRIAL ? left : AIMINGS_PER_TRIAL;
        uint64_t count = left / s->aimings_each;
        size_t families = ROUND_SIZE >> (int)(4 * share_spent(s));
        TRY(run_trials(s, job, count < ROUND_SIZE ? (size_t)count : ROUND_SIZE, families, error));
    }
    return TNT_OK;
}

static tnt_status set_task(placing *task, const cannon_request *request, tnt_message *error)
{
    task->request = request;
    task->spec = request->spec;
    task->is_loose = tnt_design_has_loose_tnt(task->spec, NULL);
    if (task->is_loose)
        TRY(tnt_spec_refuse_stages(task->spec, "\"loose\"", error));
    TRY(tnt_cannon_init(&task->gun, task->spec, error));
    TRY(tnt_problem_init(&task->limits, &task->gun, 0, error));
    task->movers = calloc(task->spec->stack_count, sizeof *task->movers);
    if (!task->movers)
        return OUT_OF_MEMORY(error);
    for (size_t k = 0; k < task->spec->stack_count; k++)
        if (!places_are_one(task->limits.stacks[k].places))
            task->movers[task->mover_count++] = k;
    if (task->mover_count > MAX_SEARCHED_STACKS)
        return FAIL(error, too_many_searched_stacks, "charges", BRIEF(task->mover_count),
                    BRIEF(MAX_SEARCHED_STACKS));
    return TNT_OK;
}

static tnt_status prepare(search *s, const cannon_request *request, tnt_message *error)
{
    enum { CANNONS_PER_TRIAL = 3 };
    size_t stacks = request->spec->stack_count;
    TRY(set_task(&s->task, request, error));
    s->most_evaluations = request->options->evaluations - 1;
    s->most_work = (1 - SETTINGS_SHARE) * (double)request->options->work_limit *
                   greater((double)request->options->evaluations / TNT_DEFAULT_EVALUATIONS, 1);
    /* The starts, each aimed once, must leave work for the moves. */
    double aimings = 4 * ROUND_SIZE * (double)request->target_count;
    s->task.work_per_target = (uint64_t)clamp(s->most_work / aimings, 1, BRIEF_WORK);
    s->room = calloc(stacks * CANNONS_PER_TRIAL * ROUND_SIZE, sizeof *s->room);
    if (!s->room)
        return OUT_OF_MEMORY(error);
    uint64_t seeds = 1;
    for (size_t i = 0; i < ROUND_SIZE; i++) {
        trial *t = &s->trials[i];
        t->places = s->room + i * CANNONS_PER_TRIAL * stacks;
        t->best.places = t->places + stacks;
        t->random = (uint64_t)(random_fraction(&seeds) * 0x1p53);
        t->is_proven = true;
        s->families[i] = (contender){t->best.places + stacks, UNAIMED};
        for (size_t k = 0; k < stacks; k++)
            s->families[i].places[k] = s->task.limits.stacks[k].rest;
        TRY(tnt_aiming_init(&t->aimed, &s->task, error));
    }
    return tnt_cloud_create(&s->task, &s->cloud, error);
}

static tnt_status choose(search *s, const cannon_request *request, cannon_choice *choice,
                         tnt_message *error)
{
    TRY(prepare(s, request, error));
    double cannons = tnt_count_cannons(&s->task);
    if (cannons == 1)
        s->is_proven = true;
    else if (cannons <= (double)s->most_evaluations)
        TRY(aim_every_cannon(s, (size_t)cannons, error));
    else if (s->most_evaluations > 0)
        TRY(try_many_cannons(s, error));
    choice->evaluations = s->evaluations;
    choice->is_exhaustive = s->is_proven;
    choice->ran_out = !s->is_proven && s->evaluations < s->most_evaluations && share_spent(s) >= 1;
    return tnt_fix_places(&s->task, s->families[0].places, &choice->cannon, error);
}

tnt_status tnt_choose_offsets(const cannon_request *request, cannon_choice *choice,
                              tnt_message *error)
{
    search *s = calloc(1, sizeof *s);
    if (!s)
        return OUT_OF_MEMORY(error);
    tnt_status status = choose(s, request, choice, error);
    for (size_t i = 0; i < ROUND_SIZE; i++)
        tnt_aiming_release(&s->trials[i].aimed);
    free(s->cloud);
    free(s->room);
    free(s->task.movers);
    tnt_problem_release(&s->task.limits);
    tnt_cannon_release(&s->task.gun);
    free(s);
    return status;
}
