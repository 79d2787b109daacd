#include "mount/mount.h"

#include "mount/describe.h"
#include "mount/tune/tune.h"
#include "replay/firing.h"
#include "replay/warnings.h"

#include <stdlib.h>

typedef struct {
    source base;
    mount_problem problem;
    mount_search asked; /* The spec's limits. */
    bool ran_out;
    ranking searched;
    as_built_mount as_built; /* These two serve only in tuning. */
    ranking merged;
    mount_description *descriptions;
} mount_source;

static tnt_status prepare(mount_source *m, const cannon *gun, const tnt_options *options,
                          tnt_message *error)
{
    TRY(tnt_mount_problem_init(&m->problem, gun, error));
    TRY(tnt_mount_search_init(&m->asked, &m->problem, options, error));
    bool counts_are_fixed = m->asked.counts.min == m->asked.counts.max;
    TRY(tnt_ranking_init(&m->searched, options->top, 1, counts_are_fixed, sizeof(ranked_mount),
                         error));
    m->descriptions = calloc(options->top, sizeof *m->descriptions);
    if (!m->descriptions)
        return OUT_OF_MEMORY(error);
    m->asked.best = m->problem.is_tuning ? &m->merged : &m->searched;
    if (m->problem.site.is_wired)
        TRY(tnt_wired_keep(&m->problem.wired, &m->searched, error));
    if (!m->problem.is_tuning)
        return TNT_OK;
    TRY(tnt_ranking_init(&m->merged, options->top, 1, counts_are_fixed, sizeof(ranked_mount),
                         error));
    return tnt_as_built_init(&m->as_built, &m->problem, &m->searched, error);
}

static void free_source(source *s)
{
    mount_source *m = (mount_source *)s;
    tnt_mount_problem_release(&m->problem);
    tnt_as_built_release(&m->as_built);
    tnt_ranking_release(&m->merged);
    tnt_ranking_release(&m->searched);
    free(m->descriptions);
    free(m);
}

static tnt_status find_mounts(source *s, const box3 *target, search_outcome *found,
                              tnt_message *error)
{
    mount_source *m = (mount_source *)s;
    m->problem.wired.out_of_memory = false;
    m->problem.wired.failed_count = 0;
    m->asked.target = target;
    mount_search search = m->asked;
    search.best = &m->searched;
    search.best->count = 0;
    if (m->problem.is_tuning)
        tnt_as_built_search(&m->as_built, &search);
    tnt_search_then_try(&search, tnt_search_sites);
    m->ran_out = search.ran_out;
    if (search.best->count == 0 && !ranking_has_hit(&m->as_built.shortlist) &&
        !is_too_near_to_wire(&search))
        tnt_search_nearest_mounts(&search);
    if (m->problem.is_tuning)
        tnt_as_built_merge(&m->as_built, &search, &m->merged);
    *found = (search_outcome){.best = m->asked.best,
                              .work = search.work,
                              .ran_out = m->ran_out,
                              .cancelled = search.cancelled};
    return m->problem.wired.out_of_memory ? OUT_OF_MEMORY(error) : TNT_OK;
}

tnt_status tnt_mount_for_list(source *s, const box3 *targets, size_t count, search_outcome *found,
                              tnt_message *error)
{
    mount_source *m = (mount_source *)s;
    mount_search search = m->asked;
    search.best->count = 0;
    TRY(tnt_search_for_list(&search, targets, count, error));
    m->asked.target = search.target;
    *found =
        (search_outcome){.best = search.best, .work = search.work, .cancelled = search.cancelled};
    return m->problem.wired.out_of_memory ? OUT_OF_MEMORY(error) : TNT_OK;
}

static tnt_status report_mount(source *s, size_t rank, shot_report *report, warning_list *warnings,
                               tnt_message *error)
{
    mount_source *m = (mount_source *)s;
    ranked_mount *entry = m->asked.best->entries[rank].detail;
    tnt_mount_stand_at(&m->problem, vec3_add(m->asked.home, entry->shot.move));
    mount_replay *replay = &m->problem.replay;
    firing *f = entry->is_as_built ? &m->as_built.firing : &replay->firing;
    design *plan = entry->is_as_built ? &m->as_built.plan : &replay->plan;
    if (entry->is_as_built)
        tnt_as_built_set_up(&m->as_built, entry->shot.count, entry->shot.ticks);
    else
        tnt_mount_replay_set_up(replay, &entry->shot, &entry->mount);
    if (entry->is_as_built && !tnt_as_built_loads(&m->as_built, &entry->mount) && warnings)
        SAY(tnt_warning_add(warnings), mount_may_not_load, "blocks", EXACT(entry->shot.ticks));
    if (m->asked.options->sensitivity)
        tnt_report_sensitivity(report, f->gun, f, plan);
    tnt_firing_report(f, plan, m->asked.target, report);
    f->world.steps = 0;
    tnt_describe_mount(&m->descriptions[rank], &m->problem, entry,
                       f->world.entities[0].seen_exposure, report);
    m->descriptions[rank].mount.site_was_chosen = has_range(&m->asked);
    if (entry->cannon)
        tnt_describe_wiring(&m->descriptions[rank], entry->cannon, &report->shot);
    (void)error;
    return TNT_OK;
}

static tnt_status explain_miss(source *s, tnt_message *reason, tnt_message *error)
{
    const mount_source *m = (mount_source *)s;
    return tnt_mount_explain(&m->asked, m->ran_out, reason, error);
}

tnt_status tnt_mount_source(const cannon *gun, const tnt_options *options, source **made,
                            tnt_message *error)
{
    static const source_methods METHODS = {find_mounts, report_mount, explain_miss, free_source};
    TRY(tnt_source_allocate(sizeof(mount_source), &METHODS, made, error));
    return prepare((mount_source *)*made, gun, options, error);
}
