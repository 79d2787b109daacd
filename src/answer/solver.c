/* The public face of the search. */
#include "answer/loose.h"
#include "base/options.h"
#include "mount/mounter.h"
#include "replay/diagnose.h"
#include "replay/sensitivity.h"
#include "replay/warnings.h"
#include "shot/uncertainty.h"
#include "solve/engine.h"
#include "solve/reach.h"

#include <stdlib.h>

struct tnt_solver {
    tnt_options options;
    cannon gun;
    mounter *mounter; /* For a search over mounts, in place of the engines. */
    engine engine;
    loose_trial *loose;   /* If some TNT is loose. */
    engine single_change; /* Set up only if it is wanted. */
    shot_report single_report;
    shot_report *reports;
    const tnt_shot **solutions;
    bool fit_is_in_the_way;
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

static bool wants_single_change(const tnt_solver *solver)
{
    return solver->options.explain && !solver->mounter &&
           solver->gun.spec->minimize == MINIMIZE_CHANGES;
}

static tnt_status prepare(tnt_solver *solver, const tnt_spec *spec, const tnt_options *options,
                          tnt_message *error)
{
    TRY(take_options(&solver->options, options, error));
    size_t most_top = MAX_LISTED_STACKS / spec->stack_count;
    if (solver->options.top > most_top)
        return FAIL(error, top_too_large, "top", BRIEF(spec->stack_count), BRIEF(most_top));
    TRY(tnt_cannon_init(&solver->gun, spec, error));
    TRY(spec->mount.is_searched
            ? tnt_mounter_create(&solver->gun, &solver->options, &solver->mounter, error)
            : tnt_engine_init(&solver->engine, &solver->gun, &solver->options, INFINITY, error));
    if (!solver->mounter)
        TRY(tnt_loose_trial_create(&solver->engine, &solver->loose, error));
    if (wants_single_change(solver)) {
        tnt_options brief = solver->options;
        brief.top = 1;
        brief.work_limit /= 16;
        TRY(tnt_engine_init(&solver->single_change, &solver->gun, &brief, 1, error));
        TRY(tnt_report_init(&solver->single_report, spec, error));
    }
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
    tnt_report_release(&solver->single_report);
    tnt_engine_release(&solver->single_change);
    tnt_loose_trial_free(solver->loose);
    tnt_engine_release(&solver->engine);
    tnt_mounter_free(solver->mounter);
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

/* Whether a shot misses more for its calibration's uncertainty than for its aim. */
static bool is_unvouched(const cannon *gun, const tnt_shot *shot, const box3 *target)
{
    double tolerance = gun->spec->info.tolerance;
    if (shot->is_hit || isnan(shot->miss_95) || !isnan(shot->hit_chance))
        return false;
    return shot->miss <= tolerance || shot->miss_95 - shot->miss > greater(tolerance, shot->miss) ||
           tnt_fit_is_vague(gun, (int)shot->ticks, target);
}

/* `count` reports and the warnings about the first's replay are ready. */
static void finish_result(tnt_solver *solver, size_t count, bool proven, const budget *spent,
                          const box3 *target)
{
    if (!proven && spent->stopped && !spent->cancelled)
        SAY(tnt_warning_add(&solver->warnings), work_limit, NULL, BRIEF(spent->used));
    if (count > 0)
        tnt_warn_about_answer(&solver->warnings, &solver->gun, &solver->reports[0], target);
    solver->fit_is_in_the_way =
        count > 0 && is_unvouched(&solver->gun, solver->solutions[0], target);
    solver->result = (tnt_result){.hit = count > 0 && solver->reports[0].shot.is_hit,
                                  .proven = proven && !solver->fit_is_in_the_way,
                                  .cancelled = spent->cancelled,
                                  .work = spent->used,
                                  .solution_count = count,
                                  .solutions = solver->solutions,
                                  .warning_count = solver->warnings.count,
                                  .warnings = solver->warnings.items};
}

static void find_mounts(tnt_solver *solver, const box3 *target)
{
    mount_outcome found = tnt_mounter_run(solver->mounter, target);
    for (size_t i = 0; i < found.count; i++)
        tnt_mounter_report(solver->mounter, i, &solver->reports[i],
                           i == 0 ? &solver->warnings : NULL);
    budget spent = {.used = found.work, .stopped = found.ran_out, .cancelled = found.cancelled};
    finish_result(solver, found.count, false, &spent, target);
}

static tnt_status find_designs(tnt_solver *solver, const box3 *target, tnt_message *error)
{
    engine *e = &solver->engine;
    const ranker *r = &e->search.ranker;
    TRY(tnt_engine_run(e, target, error));
    if (solver->loose)
        TRY(tnt_loose_trial_rerank(solver->loose, &solver->reports[0], error));
    /* The first solution is replayed last, so that its world is there to be examined. */
    for (size_t i = r->count; i-- > 0;) {
        tnt_engine_report(e, i, &solver->reports[i]);
        if (solver->loose)
            TRY(tnt_loose_trial_judge(solver->loose, &r->entries[i].plan, &solver->reports[i].shot,
                                      error));
    }
    if (e->terrain && r->count > 0) {
        const firing *f = tnt_terrain_firing(e->terrain);
        tnt_name_causes(&solver->warnings, f, &r->entries[0].plan);
        tnt_name_shielding(&solver->warnings, f, &r->entries[0].plan);
        tnt_warn_about_held_stacks(&solver->warnings, f, &r->entries[0].plan);
        tnt_warn_about_blocks(&solver->warnings, &f->world);
    }
    finish_result(solver, r->count, r->count > 0 && tnt_ranker_is_certain(r), &e->search.budget,
                  target);
    return TNT_OK;
}

static tnt_status add_single_change(tnt_solver *solver, const box3 *target, tnt_message *error)
{
    if (solver->result.hit && solver->solutions[0]->change_count <= 1)
        return TNT_OK;
    TRY(tnt_engine_run(&solver->single_change, target, error));
    if (solver->single_change.search.ranker.count > 0) {
        tnt_engine_report(&solver->single_change, 0, &solver->single_report);
        solver->result.single_change = &solver->single_report.shot;
    }
    return TNT_OK;
}

tnt_status tnt_solver_explain(tnt_solver *solver, tnt_message *error)
{
    tnt_message *reason = &solver->reason;
    const tnt_result *last = &solver->result;
    if (!last->solutions || last->hit || last->cancelled || last->reason)
        return TNT_OK;
    solver->result.reason = reason;
    if (solver->mounter)
        tnt_mounter_explain(solver->mounter, reason);
    else if (solver->fit_is_in_the_way)
        SAY(reason, fit_too_loose, "tolerance", BRIEF(solver->solutions[0]->miss_95),
            BRIEF(solver->gun.spec->info.tolerance));
    else if (!solver->loose ||
             !tnt_loose_trial_explain(solver->loose, solver->solutions[0], reason))
        return tnt_engine_explain(&solver->engine, reason, error);
    return TNT_OK;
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
    solver->warnings.count = 0;
    if (solver->mounter)
        find_mounts(solver, &box);
    else
        TRY(find_designs(solver, &box, error));
    if (solver->options.explain)
        TRY(tnt_solver_explain(solver, error));
    if (!solver->result.cancelled && wants_single_change(solver))
        TRY(add_single_change(solver, &box, error));
    *result = &solver->result;
    return TNT_OK;
}

tnt_status tnt_solver_reach(tnt_solver *solver, double height, const tnt_result **result,
                            tnt_message *error)
{
    const tnt_spec *spec = solver->gun.spec;
    tnt_target level = {{-INFINITY, height, -INFINITY}, {INFINITY, height, INFINITY}};
    *result = NULL;
    if (!(fabs(height) <= MAX_COORDINATE))
        return FAIL(error, bad_target, "height", BRIEF(MAX_COORDINATE));
    if (solver->mounter)
        return FAIL(error, mount_not_searched, NULL, NULL);
    longest_shot best = {.plan = solver->engine.search.candidate};
    TRY(tnt_find_longest(&solver->gun, &solver->options, height, &best, error));
    /* The plain search gives the nearest design, and the limit in the way. */
    if (best.range < 0)
        return tnt_solver_solve(solver, &level, result, error);

    box3 box = target_box(&level);
    solver->warnings.count = 0;
    if (solver->options.sensitivity)
        tnt_report_sensitivity(&solver->reports[0], &solver->gun, NULL, &best.plan);
    tnt_report_fill(&solver->reports[0], &solver->gun, &best.plan, &box);
    if (spec_has_terrain(spec))
        SAY(tnt_warning_add(&solver->warnings), formulas_ignore_terrain,
            spec->blocks.count ? "blocks" : "ground", NULL);
    finish_result(solver, 1, best.proven, &best.spent, &box);
    *result = &solver->result;
    return TNT_OK;
}
