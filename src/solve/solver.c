/* The public face of the search. */
#include "base/options.h"
#include "shot/diagnose.h"
#include "shot/warnings.h"
#include "solve/explain.h"
#include "solve/terrain.h"

#include <stdlib.h>

struct tnt_solver {
    tnt_options options;
    cannon gun;
    problem problem;
    search search;
    terrain *terrain; /* NULL in open air. */
    shot_report *reports;
    const tnt_shot **solutions;
    tnt_message reason;
    warning_list warnings;
    tnt_result result;
};

static tnt_status take_options(tnt_options *taken, const tnt_options *given, tnt_message *error)
{
    *taken = (tnt_options)TNT_OPTIONS_DEFAULT;
    TRY(tnt_take_options(taken, sizeof *taken, given, error));
    if (taken->top < 1 || taken->top > TNT_MAX_TOP)
        return FAIL(error, out_of_range, "top", EXACT(taken->top), "1", BRIEF(TNT_MAX_TOP));
    /* Leaves room to add shares of the limit to what has been used. */
    if (taken->work_limit > UINT64_MAX / 4)
        taken->work_limit = UINT64_MAX / 4;
    return TNT_OK;
}

static tnt_status prepare(tnt_solver *solver, const tnt_spec *spec, const tnt_options *options,
                          tnt_message *error)
{
    TRY(take_options(&solver->options, options, error));
    TRY(tnt_cannon_init(&solver->gun, spec, error));
    TRY(tnt_problem_init(&solver->problem, &solver->gun, 0, error));
    TRY(tnt_search_init(&solver->search, &solver->problem, &solver->options, error));
    if (spec_has_terrain(spec))
        TRY(tnt_terrain_create(&solver->search, &solver->options, &solver->terrain, error));
    solver->reports = calloc(solver->options.top, sizeof(shot_report));
    solver->solutions = calloc(solver->options.top, sizeof(tnt_shot *));
    if (!solver->reports || !solver->solutions)
        return OUT_OF_MEMORY(error);
    for (size_t i = 0; i < solver->options.top; i++) {
        TRY(tnt_report_init(&solver->reports[i], spec, error));
        solver->solutions[i] = &solver->reports[i].shot;
    }
    return TNT_OK;
}

tnt_status tnt_solver_create(const tnt_spec *spec, const tnt_options *options, tnt_solver **solver,
                             tnt_message *error)
{
    *solver = calloc(1, sizeof **solver);
    if (!*solver)
        return OUT_OF_MEMORY(error);
    tnt_status status = prepare(*solver, spec, options, error);
    if (status != TNT_OK) {
        tnt_solver_free(*solver);
        *solver = NULL;
    }
    return status;
}

void tnt_solver_free(tnt_solver *solver)
{
    if (!solver)
        return;
    for (size_t i = 0; solver->reports && i < solver->options.top; i++)
        tnt_report_release(&solver->reports[i]);
    free(solver->reports);
    free(solver->solutions);
    tnt_terrain_free(solver->terrain);
    tnt_search_release(&solver->search);
    tnt_problem_release(&solver->problem);
    tnt_cannon_release(&solver->gun);
    free(solver);
}

static bool is_sound(const tnt_target *target)
{
    for (int axis = 0; axis < AXES; axis++) {
        double min = target->min[axis];
        double max = target->max[axis];
        if (!(min <= max) || (min != -INFINITY && fabs(min) > MAX_COORDINATE) ||
            (max != INFINITY && fabs(max) > MAX_COORDINATE))
            return false;
    }
    return true;
}

/* The first solution is replayed last, so that its world is there to be examined. */
static void report_replays(tnt_solver *solver, const box3 *target)
{
    const ranker *r = &solver->search.ranker;
    firing *f = tnt_terrain_firing(solver->terrain);
    for (size_t i = r->count; i-- > 0;)
        tnt_firing_report(f, &r->entries[i].plan, target, &solver->reports[i]);
    f->world.steps = 0;
    if (r->count == 0)
        return;
    tnt_name_causes(&solver->warnings, f, &r->entries[0].plan);
    tnt_warn_about_held_stacks(&solver->warnings, f, &r->entries[0].plan);
    tnt_warn_about_blocks(&solver->warnings, &f->world);
}

static void report(tnt_solver *solver, const box3 *target)
{
    const ranker *r = &solver->search.ranker;
    const budget *spent = &solver->search.budget;
    bool proven = r->count > 0 && tnt_ranker_is_certain(r);
    solver->warnings.count = 0;
    if (solver->terrain)
        report_replays(solver, target);
    for (size_t i = 0; !solver->terrain && i < r->count; i++)
        tnt_report_fill(&solver->reports[i], &solver->gun, &r->entries[i].plan, target);
    if (!proven && spent->stopped && !spent->cancelled)
        SAY(tnt_warning_add(&solver->warnings), work_limit, NULL, BRIEF(spent->used));
    if (r->count > 0)
        tnt_warn_about_shot(&solver->warnings, solver->gun.spec, &solver->reports[0], target);
    solver->result = (tnt_result){.hit = ranker_has_hit(r),
                                  .proven = proven,
                                  .cancelled = spent->cancelled,
                                  .work = spent->used,
                                  .solution_count = r->count,
                                  .solutions = solver->solutions,
                                  .warning_count = solver->warnings.count,
                                  .warnings = solver->warnings.items};
}

tnt_status tnt_solver_solve(tnt_solver *solver, const tnt_target *target, const tnt_result **result,
                            tnt_message *error)
{
    const tnt_spec_info *info = &solver->gun.spec->info;
    *result = NULL;
    if (!target && !info->has_target)
        return FAIL(error, target_needed, "target", NULL);
    target = target ? target : &info->target;
    if (!is_sound(target))
        return FAIL(error, bad_target, "target", BRIEF(MAX_COORDINATE));

    box3 box = target_box(target);
    TRY(solver->terrain ? tnt_terrain_search(solver->terrain, &box, error)
                        : tnt_search_run(&solver->search, &box, false, error));
    report(solver, &box);
    if (!solver->result.hit && !solver->result.cancelled && solver->options.explain) {
        TRY(solver->terrain ? tnt_terrain_explain(solver->terrain, &solver->reason, error)
                            : tnt_explain_miss(&solver->search, &solver->reason, error));
        solver->result.reason = &solver->reason;
    }
    *result = &solver->result;
    return TNT_OK;
}
