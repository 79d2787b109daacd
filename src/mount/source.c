#include "mount/mount.h"

#include "mount/describe.h"
#include "mount/mounter.h"
#include "mount/tune/tune.h"
#include "replay/sensitivity.h"
#include "replay/warnings.h"

#include <stdlib.h>

struct mounter {
    source base;
    box3 target;
    mount_problem problem;
    mount_search asked; /* The spec's limits. */
    bool ran_out;
    ranking searched;
    as_built_mount as_built; /* These two serve only in tuning. */
    ranking merged;
    mount_description *descriptions;
};

static tnt_status prepare(mounter *m, const cannon *gun, const tnt_options *options,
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
    if (!m->problem.is_tuning)
        return TNT_OK;
    TRY(tnt_ranking_init(&m->merged, options->top, 1, counts_are_fixed, sizeof(ranked_mount),
                         error));
    return tnt_as_built_init(&m->as_built, &m->problem, &m->searched, error);
}

static void free_source(source *s)
{
    mounter *m = (mounter *)s;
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
    mounter *m = (mounter *)s;
    (void)error;
    m->asked.target = target;
    mount_search search = m->asked;
    search.best = &m->searched;
    search.best->count = 0;
    if (m->problem.is_tuning)
        tnt_as_built_search(&m->as_built, &search);
    tnt_search_mounts(&search);
    m->ran_out = search.work >= search.work_limit;
    if (search.best->count == 0 && !ranking_has_hit(&m->as_built.shortlist))
        tnt_search_nearest_mounts(&search);
    if (m->problem.is_tuning)
        tnt_as_built_merge(&m->as_built, &search, &m->merged);
    *found = (search_outcome){.best = m->asked.best,
                              .work = search.work,
                              .ran_out = m->ran_out,
                              .cancelled = search.cancelled};
    return TNT_OK;
}

static tnt_status report_mount(source *s, size_t rank, shot_report *report, warning_list *warnings,
                               tnt_message *error)
{
    mounter *m = (mounter *)s;
    (void)error;
    ranked_mount *entry = m->asked.best->entries[rank].detail;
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
    return TNT_OK;
}

static tnt_status explain_miss(source *s, tnt_message *reason, tnt_message *error)
{
    const mounter *m = (mounter *)s;
    return tnt_mount_explain(&m->asked, m->ran_out, reason, error);
}

tnt_status tnt_mount_source(const cannon *gun, const tnt_options *options, source **made,
                            tnt_message *error)
{
    static const source_methods METHODS = {find_mounts, report_mount, explain_miss, free_source};
    mounter *m = calloc(1, sizeof *m);
    *made = (source *)m;
    if (!m)
        return OUT_OF_MEMORY(error);
    m->base.methods = &METHODS;
    return prepare(m, gun, options, error);
}

tnt_status tnt_mounter_create(const cannon *gun, const tnt_options *options, mounter **made,
                              tnt_message *error)
{
    source *s;
    tnt_status status = tnt_mount_source(gun, options, &s, error);
    *made = (mounter *)s;
    return status;
}

void tnt_mounter_free(mounter *m)
{
    source_free((source *)m);
}

mount_outcome tnt_mounter_run(mounter *m, const box3 *target)
{
    search_outcome found;
    m->target = *target;
    find_mounts(&m->base, &m->target, &found, NULL);
    return (mount_outcome){found.best->count, found.work, found.ran_out, found.cancelled};
}

void tnt_mounter_report(mounter *m, size_t rank, shot_report *report, warning_list *warnings)
{
    report_mount(&m->base, rank, report, warnings, NULL);
}

void tnt_mounter_explain(mounter *m, tnt_message *reason)
{
    explain_miss(&m->base, reason, reason);
}
