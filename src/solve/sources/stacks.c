/* A problem with the search that suits it: by the formulas in open air, or else by replay. */
#include "solve/sources/stacks.h"

#include "replay/firing.h"
#include "replay/warnings.h"

#include <stdlib.h>

enum { SINGLE_CHANGE_SHARE = 16 };

static tnt_status leave_exposures_to_blocks(stack_source *s, tnt_message *error)
{
    const tnt_spec *spec = s->gun->spec;
    stack_spec *stacks = calloc(spec->stack_count, sizeof *stacks);
    if (!stacks)
        return OUT_OF_MEMORY(error);
    for (size_t k = 0; k < spec->stack_count; k++) {
        stacks[k] = spec->stacks[k];
        if (!stack_is_continuous(&stacks[k]))
            stacks[k].exposure = NAN;
    }
    s->shielded_spec = *spec;
    s->shielded_spec.stacks = stacks;
    s->shielded = *s->gun;
    s->shielded.spec = &s->shielded_spec;
    return TNT_OK;
}

tnt_status tnt_stacks_init(stack_source *s, const cannon *gun, unsigned relaxed,
                           const tnt_options *options, double most_changes, tnt_message *error)
{
    bool lists_blocks = gun->spec->blocks.count > 0;
    s->gun = gun;
    s->sensitivity = options->sensitivity;
    if (s->sensitivity && gun->spec->stack_count > MAX_SEARCHED_STACKS)
        return FAIL(error, sensitivity_too_large, "charges", BRIEF(MAX_SEARCHED_STACKS));
    if (lists_blocks)
        TRY(leave_exposures_to_blocks(s, error));
    TRY(tnt_problem_init(&s->problem, lists_blocks ? &s->shielded : gun, relaxed, error));
    s->problem.most_changes = most_changes;
    TRY(tnt_search_init(&s->search, &s->problem, options, error));
    return problem_has_terrain(&s->problem)
               ? tnt_terrain_create(&s->search, gun, options, &s->terrain, error)
               : TNT_OK;
}

void tnt_stacks_release(stack_source *s)
{
    for (size_t i = 0; i < KEPT_TRIALS; i++)
        source_free((source *)s->trials[i]);
    tnt_terrain_free(s->terrain);
    tnt_search_release(&s->search);
    tnt_problem_release(&s->problem);
    free(s->shielded_spec.stacks);
}

tnt_status tnt_stacks_run(stack_source *s, const box3 *target, bool hits_only, tnt_message *error)
{
    return s->terrain ? tnt_terrain_search(s->terrain, target, hits_only, error)
                      : tnt_search_run(&s->search, target, hits_only, error);
}

search_outcome tnt_stacks_outcome(const stack_source *s)
{
    const shortlist *list = &s->search.shortlist;
    const budget *spent = &s->search.budget;
    return (search_outcome){.best = &list->best,
                            .proven = list->best.count > 0 && tnt_shortlist_is_proven(list),
                            .work = spent->used,
                            .ran_out = spent->stopped,
                            .cancelled = spent->cancelled};
}

static tnt_status search_stacks(source *base, const box3 *target, search_outcome *found,
                                tnt_message *error)
{
    stack_source *s = (stack_source *)base;
    /* Of another facing, all that is asked is whether it hits. */
    TRY(tnt_stacks_run(s, target, s->gun->spec->stance.is_on_trial, error));
    *found = tnt_stacks_outcome(s);
    return TNT_OK;
}

tnt_status tnt_stacks_report(source *base, size_t rank, shot_report *report, warning_list *warnings,
                             tnt_message *error)
{
    (void)error;
    stack_source *s = (stack_source *)base;
    const shortlist *list = &s->search.shortlist;
    design *plan = &list->best.entries[rank].plan;
    firing *f = s->terrain ? tnt_terrain_firing(s->terrain) : NULL;
    if (s->sensitivity)
        tnt_report_sensitivity(report, s->gun, f, plan);
    if (!f) {
        tnt_report_fill(report, s->gun, plan, list->target);
        return TNT_OK;
    }
    tnt_firing_report(f, plan, list->target, report);
    f->world.steps = 0;
    if (warnings) {
        tnt_name_causes(warnings, f, plan);
        tnt_name_shielding(warnings, f, plan);
        tnt_warn_about_held_stacks(warnings, f, plan);
        tnt_warn_about_blocks(warnings, &f->world);
    }
    return TNT_OK;
}

static void free_source(source *base)
{
    tnt_stacks_release((stack_source *)base);
    free(base);
}

static tnt_status create(const cannon *gun, unsigned relaxed, const tnt_options *options,
                         double most_changes, source **made, tnt_message *error)
{
    static const source_methods METHODS = {search_stacks, tnt_stacks_report, tnt_stacks_explain,
                                           free_source};
    TRY(tnt_source_allocate(sizeof(stack_source), &METHODS, made, error));
    return tnt_stacks_init((stack_source *)*made, gun, relaxed, options, most_changes, error);
}

static bool is_trial_of(const stack_source *trial, unsigned relaxed, uint64_t work_limit)
{
    return trial && trial->problem.relaxed == relaxed && trial->search.budget.limit == work_limit;
}

tnt_status tnt_stacks_trial(stack_source *s, unsigned relaxed, uint64_t work_limit,
                            stack_source **trial, tnt_message *error)
{
    size_t slot = 0;
    while (slot + 1 < KEPT_TRIALS && !is_trial_of(s->trials[slot], relaxed, work_limit))
        slot++;
    if (!is_trial_of(s->trials[slot], relaxed, work_limit)) {
        tnt_options options = TNT_OPTIONS_DEFAULT;
        options.top = 1;
        options.progress = s->search.budget.progress;
        options.progress_context = s->search.budget.context;
        options.work_limit = work_limit;
        source *made = NULL;
        tnt_status status = create(s->gun, relaxed, &options, INFINITY, &made, error);
        source_free(status == TNT_OK ? (source *)s->trials[slot] : made);
        TRY(status);
        s->trials[slot] = (stack_source *)made;
    }
    *trial = s->trials[slot];
    for (; slot > 0; slot--)
        s->trials[slot] = s->trials[slot - 1];
    s->trials[0] = *trial;
    return TNT_OK;
}

tnt_status tnt_stack_source(const cannon *gun, const tnt_options *options, source **made,
                            tnt_message *error)
{
    return create(gun, 0, options, INFINITY, made, error);
}

tnt_status tnt_single_change_source(const cannon *gun, const tnt_options *options, source **made,
                                    tnt_message *error)
{
    tnt_options brief = *options;
    brief.top = 1;
    brief.work_limit /= SINGLE_CHANGE_SHARE;
    return create(gun, 0, &brief, 1, made, error);
}
