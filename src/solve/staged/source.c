/* The staged search as a source. */
#include "solve/staged/staged.h"

#include "replay/volley.h"
#include "replay/warnings.h"
#include "solve/staged/parts.h"

#include <stdlib.h>

enum { SINGLE_CHANGE_SHARE = 16 };

typedef struct {
    source base;
    staged_search staged;
    bool sensitivity;
} staged_source;

static tnt_status search_stages(source *base, const box3 *target, search_outcome *found,
                                tnt_message *error)
{
    (void)error;
    staged_search *s = &((staged_source *)base)->staged;
    const shortlist *list = &s->search.shortlist;
    const budget *spent = &s->search.budget;
    tnt_staged_run(s, target);
    *found = (search_outcome){.best = &list->best,
                              .proven = list->best.count > 0 && tnt_shortlist_is_proven(list),
                              .work = spent->used,
                              .ran_out = spent->stopped,
                              .cancelled = spent->cancelled};
    return TNT_OK;
}

static tnt_status report_stages(source *base, size_t rank, shot_report *report,
                                warning_list *warnings, tnt_message *error)
{
    (void)error;
    staged_source *from = (staged_source *)base;
    const shortlist *list = &from->staged.search.shortlist;
    design *plan = &list->best.entries[rank].plan;
    firing *f = &from->staged.firing;
    if (from->sensitivity)
        tnt_report_sensitivity(report, f->gun, f, plan);
    tnt_firing_report(f, plan, list->target, report);
    if (warnings) {
        tnt_name_causes(warnings, f, plan);
        tnt_name_shielding(warnings, f, plan);
        tnt_warn_about_blocks(warnings, &f->world);
        tnt_warn_about_design_chunks(warnings, f, plan);
    }
    return TNT_OK;
}

static tnt_status explain_stages(source *base, tnt_message *reason, tnt_message *error)
{
    return tnt_staged_explain(&((staged_source *)base)->staged, reason, error);
}

static void free_source(source *base)
{
    tnt_staged_release(&((staged_source *)base)->staged);
    free(base);
}

tnt_status tnt_staged_source(const cannon *gun, const tnt_options *options, source **made,
                             tnt_message *error)
{
    static const source_methods METHODS = {search_stages, report_stages, explain_stages,
                                           free_source};
    TRY(tnt_source_allocate(sizeof(staged_source), &METHODS, made, error));
    if (tnt_design_has_loose_tnt(gun->spec, NULL))
        return tnt_spec_refuse_stages(gun->spec, "\"loose\"", error);
    staged_source *s = (staged_source *)*made;
    s->sensitivity = options->sensitivity;
    return tnt_staged_init(&s->staged, gun, 0, options, error);
}

tnt_status tnt_staged_change_source(const cannon *gun, const tnt_options *options, source **made,
                                    tnt_message *error)
{
    tnt_options brief = *options;
    brief.top = 1;
    brief.work_limit /= SINGLE_CHANGE_SHARE;
    TRY(tnt_staged_source(gun, &brief, made, error));
    ((staged_source *)*made)->staged.problem.most_changes = 1;
    return TNT_OK;
}
