#include "solve/engine.h"

#include "shot/sensitivity.h"
#include "solve/explain.h"

tnt_status tnt_engine_init(engine *e, const cannon *gun, const tnt_options *options,
                           double most_changes, tnt_message *error)
{
    e->sensitivity = options->sensitivity;
    if (e->sensitivity && gun->spec->stack_count > MAX_SEARCHED_STACKS)
        return FAIL(error, sensitivity_too_large, "charges", BRIEF(MAX_SEARCHED_STACKS));
    TRY(tnt_problem_init(&e->problem, gun, 0, error));
    e->problem.most_changes = most_changes;
    TRY(tnt_search_init(&e->search, &e->problem, options, error));
    return spec_has_terrain(gun->spec) ? tnt_terrain_create(&e->search, options, &e->terrain, error)
                                       : TNT_OK;
}

void tnt_engine_release(engine *e)
{
    tnt_terrain_free(e->terrain);
    tnt_search_release(&e->search);
    tnt_problem_release(&e->problem);
}

tnt_status tnt_engine_run(engine *e, const box3 *target, tnt_message *error)
{
    return e->terrain ? tnt_terrain_search(e->terrain, target, error)
                      : tnt_search_run(&e->search, target, false, error);
}

void tnt_engine_report(engine *e, size_t rank, shot_report *report)
{
    const cannon *gun = e->problem.gun;
    ranker *r = &e->search.ranker;
    design *plan = &r->entries[rank].plan;
    firing *f = e->terrain ? tnt_terrain_firing(e->terrain) : NULL;
    if (e->sensitivity)
        tnt_report_sensitivity(report, gun, f, plan);
    if (f) {
        tnt_firing_report(f, plan, &r->target, report);
        f->world.steps = 0;
    } else {
        tnt_report_fill(report, gun, plan, &r->target);
    }
}

tnt_status tnt_engine_explain(engine *e, tnt_message *reason, tnt_message *error)
{
    return e->terrain ? tnt_terrain_explain(e->terrain, reason, error)
                      : tnt_explain_miss(&e->search, reason, error);
}
