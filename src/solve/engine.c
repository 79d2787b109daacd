#include "solve/engine.h"

#include "replay/sensitivity.h"

#include <stdlib.h>

static tnt_status leave_exposures_to_blocks(engine *e, tnt_message *error)
{
    const tnt_spec *spec = e->gun->spec;
    stack_spec *stacks = calloc(spec->stack_count, sizeof *stacks);
    if (!stacks)
        return OUT_OF_MEMORY(error);
    for (size_t k = 0; k < spec->stack_count; k++) {
        stacks[k] = spec->stacks[k];
        if (!stack_is_continuous(&stacks[k]))
            stacks[k].exposure = NAN;
    }
    e->shielded_spec = *spec;
    e->shielded_spec.stacks = stacks;
    e->shielded = *e->gun;
    e->shielded.spec = &e->shielded_spec;
    return TNT_OK;
}

static tnt_status prepare(engine *e, const cannon *gun, unsigned relaxed,
                          const tnt_options *options, double most_changes, tnt_message *error)
{
    bool has_blocks = gun->spec->blocks.count > 0;
    e->gun = gun;
    if (has_blocks)
        TRY(leave_exposures_to_blocks(e, error));
    TRY(tnt_problem_init(&e->problem, has_blocks ? &e->shielded : gun, relaxed, error));
    e->problem.most_changes = most_changes;
    TRY(tnt_search_init(&e->search, &e->problem, options, error));
    return problem_has_terrain(&e->problem)
               ? tnt_terrain_create(&e->search, gun, options, &e->terrain, error)
               : TNT_OK;
}

tnt_status tnt_engine_init(engine *e, const cannon *gun, const tnt_options *options,
                           double most_changes, tnt_message *error)
{
    e->sensitivity = options->sensitivity;
    if (e->sensitivity && gun->spec->stack_count > MAX_SEARCHED_STACKS)
        return FAIL(error, sensitivity_too_large, "charges", BRIEF(MAX_SEARCHED_STACKS));
    return prepare(e, gun, 0, options, most_changes, error);
}

void tnt_engine_release(engine *e)
{
    tnt_terrain_free(e->terrain);
    tnt_search_release(&e->search);
    tnt_problem_release(&e->problem);
    free(e->shielded_spec.stacks);
}

static tnt_status run(engine *e, const box3 *target, bool hits_only, tnt_message *error)
{
    return e->terrain ? tnt_terrain_search(e->terrain, target, hits_only, error)
                      : tnt_search_run(&e->search, target, hits_only, error);
}

tnt_status tnt_engine_run(engine *e, const box3 *target, tnt_message *error)
{
    return run(e, target, false, error);
}

tnt_status tnt_engine_try(engine *e, const cannon *gun, unsigned relaxed,
                          const tnt_options *options, const box3 *target, tnt_message *error)
{
    TRY(prepare(e, gun, relaxed, options, INFINITY, error));
    return run(e, target, true, error);
}

void tnt_engine_report(engine *e, size_t rank, shot_report *report)
{
    const cannon *gun = e->gun;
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
