/* Re-aiming a wired cannon, as a source: every setting of its knobs is flown, and only if none hits
 * is the mount searched. Nothing is ranked before it has passed its trial from the button. */
#include "mount/mount.h"
#include "mount/wired_advice.h"

#include <stdlib.h>

typedef struct {
    rank_key key;
    int count, ticks;
    vec3 landing;
} knob_setting;

enum { TRIAL_WORK = 200000 };

typedef enum { UNTRIED, PASSED, FAILED } trial_verdict;

typedef struct {
    source base;
    standing_cannon cannon;
    mount_problem problem;
    as_built_mount as_built;
    mount_search asked, search;
    ranking best;
    double knobs_miss;       /* The least that they achieve alone. */
    knob_setting *settings;  /* Room for all. */
    trial_verdict *verdicts; /* Of each, by count and T; they hold for every target. */
    size_t most_changes;
    tnt_change *changes; /* For each of the best, room for the most. */
    const tnt_change **change_list;
    bool out_of_memory;
} wired_source;

static size_t list_changes(wired_source *w, size_t rank, const proposal *shot, const layout *mount)
{
    tnt_change *changes = w->changes + rank * w->most_changes;
    const tnt_change **list = w->change_list + rank * w->most_changes;
    size_t count = tnt_mount_changes(&w->problem.existing, mount, changes);
    for (size_t i = 0; i < count; i++)
        list[i] = &changes[i];
    return count + tnt_wired_changes(w->cannon.knobs, (int)shot->count, shot->ticks,
                                     changes + count, list + count);
}

static feed_kind feed_of(const wired_source *w)
{
    const existing_mount *found = &w->problem.found;
    vec3 from =
        vec3_sub(w->cannon.shot->feed, vec3_add(found->site, found->primed[PROJECTILE_SEAT]));
    return from.y < 0                   ? FEED_FROM_BELOW
           : from.x == 0 && from.z == 0 ? FEED_FROM_ROOF
                                        : FEED_FROM_ABOVE;
}

static bool works(void *context, const proposal *shot, const layout *mount, vec3 landing)
{
    wired_source *w = context;
    bool passes = false;
    if (w->search.takes_misses &&
        box_distance(w->search.target, landing) > w->knobs_miss - LEAST_GAIN)
        return false;
    if (mount != &w->problem.existing &&
        !tnt_walls_clear_drift(feed_of(w), shot->coordinates[PROJECTILE_SEAT]))
        return false;
    size_t count = list_changes(w, 0, shot, mount);
    w->out_of_memory |= tnt_standing_trial(&w->cannon, w->changes, count, landing, &passes,
                                           &w->search.work) != TNT_OK;
    return passes;
}

/* One flight passes through every T. Returns the end of the settings. */
static knob_setting *fly_count(wired_source *w, int count, knob_setting *next)
{
    const mount_search *s = &w->search;
    const wired_shot *wired = w->cannon.shot;
    firing *f = &w->as_built.firing;
    span heights = {INFINITY, -INFINITY};
    tnt_world_clear(&f->world);
    tnt_firing_add_projectile(f, (motion){wired->start, vec3_scale(wired->push, count)},
                              wired->ticks.most);
    for (int ticks = 1; ticks <= wired->ticks.most; ticks++) {
        tnt_firing_tick(f, &heights);
        if (!limit_allows(&s->ticks, ticks) || !tnt_mount_allows_heights(s, heights))
            continue;
        vec3 landing = f->world.watched->position;
        tnt_as_built_set_up(&w->as_built, count, ticks);
        *next++ = (knob_setting){tnt_mount_key(s, &w->as_built.shot, &w->problem.existing,
                                               box_distance(s->target, landing)),
                                 count, ticks, landing};
    }
    return next;
}

static int best_first(const void *first, const void *second)
{
    const knob_setting *a = first;
    const knob_setting *b = second;
    int by_key = tnt_rank_order(&a->key, &b->key);
    return by_key ? by_key : a->count != b->count ? a->count - b->count : a->ticks - b->ticks;
}

static void turn_knobs(wired_source *w)
{
    mount_search *s = &w->search;
    as_built_mount *b = &w->as_built;
    const layout *mount = &w->problem.existing;
    knob_setting *end = w->settings;
    for (int count = w->cannon.shot->count.least; count <= s->counts.max; count++)
        end = fly_count(w, count, end);
    qsort(w->settings, (size_t)(end - w->settings), sizeof *end, best_first);
    for (const knob_setting *k = w->settings; k < end && !s->ran_out; k++) {
        tnt_as_built_set_up(b, k->count, k->ticks);
        if (!tnt_mount_would_rank(s->best, k->key, &b->shot))
            continue;
        if (s->best->count > 0 && tnt_mount_is_cancelled(s))
            break;
        trial_verdict *verdict = &w->verdicts[k->count * w->cannon.shot->ticks.most + k->ticks - 1];
        uint64_t work = s->work;
        if (*verdict == UNTRIED)
            *verdict = works(w, &b->shot, mount, k->landing) ? PASSED : FAILED;
        /* The same with or without a trial, so that no answer depends on the targets before it. */
        s->work = work + TRIAL_WORK;
        if (*verdict == PASSED)
            tnt_mount_rank(s->best, k->key, &b->plan,
                           &(ranked_mount){b->shot, *mount, .is_as_built = true});
        s->ran_out = s->work >= s->work_limit;
    }
    w->knobs_miss = s->best->count > 0 ? s->best->entries[0].miss : INFINITY;
}

static bool swaps_blocks(const wired_source *w)
{
    return may_swap_blocks(w->cannon.machine) && !ranking_has_hit(&w->best);
}

static void seek_hit(wired_source *w, const box3 *target)
{
    w->asked.target = target;
    w->search = w->asked;
    w->best.count = 0;
    turn_knobs(w);
    if (swaps_blocks(w))
        tnt_search_sites(&w->search);
}

static tnt_status search(source *s, const box3 *target, search_outcome *found, tnt_message *error)
{
    wired_source *w = (wired_source *)s;
    w->out_of_memory = false;
    seek_hit(w, target);
    bool ran_out = w->search.ran_out;
    if (swaps_blocks(w))
        tnt_search_nearest_mounts(&w->search);
    *found = (search_outcome){.best = &w->best,
                              .work = w->search.work,
                              .ran_out = ran_out,
                              .cancelled = w->search.cancelled};
    return w->out_of_memory ? OUT_OF_MEMORY(error) : TNT_OK;
}

static tnt_status report_setting(source *s, size_t rank, shot_report *report,
                                 warning_list *warnings, tnt_message *error)
{
    wired_source *w = (wired_source *)s;
    const ranked_mount *entry = w->best.entries[rank].detail;
    mount_replay *replay = &w->problem.replay;
    shot_report flown = *report;
    tnt_shot *shot = &report->shot;
    (void)warnings;
    (void)error;
    flown.changes = NULL;
    tnt_mount_replay_set_up(replay, &entry->shot, &entry->mount);
    if (w->asked.minimize == MINIMIZE_SENSITIVITY)
        tnt_report_sensitivity(&flown, replay->firing.gun, &replay->firing, &replay->plan);
    tnt_firing_report(&replay->firing, &replay->plan, w->asked.target, &flown);
    replay->firing.world.steps = 0;
    *shot = flown.shot;
    shot->charge_count = w->cannon.machine->info.is_wired;
    shot->repeater_count = 0;
    shot->change_count = list_changes(w, rank, &entry->shot, &entry->mount);
    shot->changes = w->change_list + rank * w->most_changes;
    shot->shots = WIRED_TRIAL_SHOTS;
    shot->hit_chance = shot->is_hit;
    shot->miss_95 = shot->miss;
    return TNT_OK;
}

static void free_source(source *s)
{
    wired_source *w = (wired_source *)s;
    tnt_as_built_release(&w->as_built);
    tnt_mount_problem_release(&w->problem);
    tnt_standing_release(&w->cannon);
    tnt_ranking_release(&w->best);
    free(w->settings);
    free(w->verdicts);
    free(w->changes);
    free(w->change_list);
    free(w);
}

static tnt_status explain_miss(source *s, tnt_message *reason, tnt_message *error)
{
    const wired_source *w = (wired_source *)s;
    return tnt_standing_explain(&w->cannon, &w->asked, reason, error);
}

static tnt_status prepare(wired_source *w, const tnt_options *options, tnt_message *error)
{
    const wired_shot *wired = w->cannon.shot;
    TRY(tnt_mount_problem_init(&w->problem, &w->cannon.gun, error));
    TRY(tnt_mount_search_init(&w->asked, &w->problem, options, error));
    w->problem.site.is_amid_wiring = true;
    w->problem.standing = (standing_judge){w->cannon.knobs, works, w};
    w->asked.counts.max = lesser(w->asked.counts.max, w->cannon.machine->max_charges);
    w->asked.best = &w->best;
    TRY(tnt_ranking_init(&w->best, options->top, 1, wired->count.least == wired->count.most,
                         sizeof(ranked_mount), error));
    TRY(tnt_as_built_init(&w->as_built, &w->problem, &w->best, error));
    tnt_as_built_find_push(&w->as_built);
    w->most_changes = tnt_wired_most_changes(w->cannon.knobs) + MOST_BLOCK_CHANGES;
    w->changes = calloc(options->top * w->most_changes, sizeof *w->changes);
    w->change_list = calloc(options->top * w->most_changes, sizeof(tnt_change *));
    size_t settings = (size_t)(wired->dispensers + 1) * (size_t)wired->ticks.most;
    w->settings = calloc(settings, sizeof *w->settings);
    w->verdicts = calloc(settings, sizeof *w->verdicts);
    return w->changes && w->change_list && w->settings && w->verdicts ? TNT_OK
                                                                      : OUT_OF_MEMORY(error);
}

/* A cannon of someone else's making may be steady and yet fail every trial, as with a lever. */
static bool passes_when_full(wired_source *w)
{
    const wired_shot *wired = w->cannon.shot;
    as_built_mount *b = &w->as_built;
    span heights = {INFINITY, -INFINITY};
    tnt_as_built_set_up(b, wired->count.most, wired->ticks.built);
    vec3 landing = tnt_firing_fly(&b->firing, &b->plan, &heights).position;
    return works(w, &b->shot, &w->problem.existing, landing);
}

tnt_status tnt_wired_source(const cannon *gun, const tnt_options *options, source **made,
                            tnt_message *error)
{
    static const source_methods METHODS = {search, report_setting, explain_miss, free_source};
    const tnt_spec *spec = gun->spec;
    TRY(tnt_source_allocate(sizeof(wired_source), &METHODS, made, error));
    wired_source *w = (wired_source *)*made;
    TRY(tnt_standing_init(&w->cannon, spec, error));
    if (w->cannon.shot && tnt_find_mount(&w->cannon.design).is_found) {
        TRY(prepare(w, options, error));
        if (spec->info.is_wired || passes_when_full(w))
            return TNT_OK;
        if (w->out_of_memory)
            return OUT_OF_MEMORY(error);
    }
    free_source(*made);
    *made = NULL;
    if (spec->mount.all_blocks || spec->mount.forbidden)
        return FAIL(error, not_for_machines, NULL, spec->mount.all_blocks ? "blocks" : "without");
    return tnt_machine_source(gun, options, made, error);
}
