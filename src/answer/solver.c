/* The public solver. It hands each target to the source of candidates that the spec calls for, and
 * makes a result of what that finds. */
#include "answer/other_blocks.h"
#include "answer/other_facing.h"
#include "base/options.h"
#include "mount/mount.h"
#include "replay/volley.h"
#include "replay/warnings.h"
#include "shot/offers.h"
#include "shot/uncertainty.h"
#include "solve/solve.h"

#include <stdlib.h>

struct tnt_solver {
    tnt_options options; /* Its callback is relay_progress, if the caller has one. */
    tnt_progress_callback progress;
    void *progress_context;
    cannon gun; /* Of a machine, only the spec. */
    source *main;
    source *single_change; /* NULL unless it is wanted. */
    source *reach;         /* NULL until it is asked for. */
    source *hasty;         /* The main one with the least work; NULL until it is needed. */
    tnt_options haste;
    facing_trials facings;

    /* The last question, and its answer. Every source borrows this target. */
    box3 target;
    bool is_stopped; /* By the callback. */
    source *answering;
    shot_report *reports;
    const tnt_shot **solutions;
    shot_report single_report;
    bool fit_is_in_the_way;
    tnt_message reason;
    warning_list warnings;
    tnt_result result;
};

static source_maker *source_for(const tnt_spec *spec)
{
    if (spec->info.is_machine)
        return tnt_wired_source;
    if (spec->info.is_staged)
        return tnt_staged_source;
    if (spec->mount.is_searched)
        return tnt_mount_source;
    if (tnt_design_has_loose_tnt(spec, NULL))
        return tnt_loose_source;
    return tnt_stack_source;
}

/* One refusal stops every search for this target. Those that follow the answer are of other
 * questions, so the caller is told the answer's figures and not theirs. */
static bool relay_progress(const tnt_progress *progress, void *context)
{
    tnt_solver *solver = context;
    const tnt_result *found = &solver->result;
    tnt_progress told = {progress->work, solver->options.work_limit, progress->best_miss};
    if (found->solutions) {
        told.work = found->work;
        told.best_miss = found->solution_count > 0 ? found->solutions[0]->miss : INFINITY;
    }
    if (!solver->is_stopped)
        solver->is_stopped = !solver->progress(&told, solver->progress_context);
    return !solver->is_stopped;
}

static void begin_question(tnt_solver *solver, const tnt_target *target)
{
    solver->target = target_box(target);
    solver->is_stopped = false;
    solver->result.solutions = NULL;
}

/* Returns whether the callback has stopped a search, and if so makes the result say it. */
static bool note_stop(tnt_solver *solver)
{
    tnt_result *result = &solver->result;
    if (!solver->is_stopped || result->cancelled)
        return solver->is_stopped;
    if (result->proven)
        SAY(tnt_warning_add(&solver->warnings), advice_cancelled, NULL, NULL);
    else if (result->solution_count == 0)
        SAY(tnt_warning_add(&solver->warnings), cancelled_too_soon, NULL, NULL);
    else
        SAY(tnt_warning_add(&solver->warnings), search_cancelled, NULL, NULL);
    result->warning_count = solver->warnings.count;
    result->cancelled = true;
    return true;
}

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

static tnt_status prepare(tnt_solver *solver, const tnt_spec *spec, const tnt_options *given,
                          tnt_message *error)
{
    const tnt_options *options = &solver->options;
    TRY(take_options(&solver->options, given, error));
    solver->progress = options->progress;
    solver->progress_context = options->progress_context;
    solver->options.progress = options->progress ? relay_progress : NULL;
    solver->options.progress_context = solver;
    solver->options.sensitivity |= spec->minimize == MINIMIZE_SENSITIVITY;
    bool tunes_machine =
        spec->info.is_wired || (spec->info.is_machine && spec->minimize == MINIMIZE_CHANGES);
    size_t most_top = spec->info.is_machine ? TNT_MAX_TOP : MAX_LISTED_STACKS / spec->stack_count;
    if (options->top > most_top)
        return FAIL(error, top_too_large, "top", BRIEF(spec->stack_count), BRIEF(most_top));
    solver->gun.spec = spec;
    if (!tunes_machine)
        TRY(tnt_cannon_init(&solver->gun, spec, error));
    TRY(source_for(spec)(&solver->gun, options, &solver->main, error));
    if (options->explain && spec->minimize == MINIMIZE_CHANGES && !spec->mount.is_searched &&
        !tunes_machine) {
        source_maker *maker =
            spec->info.is_staged ? tnt_staged_change_source : tnt_single_change_source;
        TRY(maker(&solver->gun, options, &solver->single_change, error));
        TRY(tnt_report_init(&solver->single_report, spec, error));
    }
    solver->reports = calloc(options->top, sizeof(shot_report));
    solver->solutions = calloc(options->top, sizeof(tnt_shot *));
    if (!solver->reports || !solver->solutions)
        return OUT_OF_MEMORY(error);
    for (size_t i = 0; i < options->top; i++) {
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
    tnt_facing_trials_release(&solver->facings);
    source_free(solver->hasty);
    source_free(solver->reach);
    source_free(solver->single_change);
    source_free(solver->main);
    tnt_cannon_release(&solver->gun);
    free(solver);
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

/* Flies each design again, last first, so that the first's world is there to be examined. */
static tnt_status make_result(tnt_solver *solver, source *from, const search_outcome *found,
                              tnt_message *error)
{
    size_t count = found->best->count;
    warning_list *warnings = &solver->warnings;
    const shot_report *first = &solver->reports[0];
    warnings->count = 0;
    for (size_t i = count; i-- > 0;)
        TRY(from->methods->report(from, i, &solver->reports[i], i == 0 ? warnings : NULL, error));
    if (!found->proven && found->ran_out && !solver->is_stopped)
        SAY(tnt_warning_add(warnings), work_limit, NULL, BRIEF(found->work));
    bool is_design = !solver->gun.spec->info.is_machine;
    if (count > 0 && is_design)
        tnt_warn_about_answer(warnings, &solver->gun, first, &solver->target);
    bool is_hit = count > 0 && first->shot.is_hit;
    if (!is_hit && is_design)
        tnt_warn_about_bare_cannon(warnings, solver->gun.spec);
    solver->answering = from;
    solver->fit_is_in_the_way =
        count > 0 && is_unvouched(&solver->gun, &first->shot, &solver->target);
    solver->result = (tnt_result){.hit = is_hit,
                                  .proven = found->proven && !solver->fit_is_in_the_way,
                                  .work = found->work,
                                  .solution_count = count,
                                  .solutions = solver->solutions,
                                  .warning_count = warnings->count,
                                  .warnings = warnings->items};
    note_stop(solver);
    return solver->options.explain ? tnt_solver_explain(solver, error) : TNT_OK;
}

static tnt_status add_single_change(tnt_solver *solver, tnt_message *error)
{
    source *from = solver->single_change;
    tnt_result *result = &solver->result;
    if (!from || result->cancelled || (result->hit && result->solutions[0]->change_count <= 1))
        return TNT_OK;
    search_outcome found;
    TRY(from->methods->search(from, &solver->target, &found, error));
    if (note_stop(solver) || found.best->count == 0)
        return TNT_OK;
    result->single_change = &solver->single_report.shot;
    return from->methods->report(from, 0, &solver->single_report, NULL, error);
}

static tnt_status find_reason(tnt_solver *solver, tnt_message *reason, tnt_message *error)
{
    const tnt_spec *spec = solver->gun.spec;
    if (solver->fit_is_in_the_way) {
        SAY(reason, fit_too_loose, "tolerance", BRIEF(solver->solutions[0]->miss_95),
            BRIEF(spec->info.tolerance));
        return TNT_OK;
    }
    bool turning_helps = false;
    TRY(tnt_find_other_facing(&solver->gun, &solver->options, &solver->target, &solver->facings,
                              &turning_helps, reason, error));
    if (!turning_helps && !solver->is_stopped)
        TRY(solver->answering->methods->explain(solver->answering, reason, error));
    return solver->is_stopped || tnt_has_offer(reason)
               ? TNT_OK
               : tnt_offer_other_blocks(spec, &solver->options, &solver->target, reason, error);
}

tnt_status tnt_solver_explain(tnt_solver *solver, tnt_message *error)
{
    tnt_message *reason = &solver->reason;
    const tnt_result *last = &solver->result;
    if (!last->solutions || last->hit || last->cancelled || last->reason)
        return TNT_OK;
    solver->result.reason = reason;
    TRY(find_reason(solver, reason, error));
    /* A trial that was cut short would have the wrong limit blamed. */
    if (note_stop(solver))
        solver->result.reason = NULL;
    else if (!tnt_has_offer(reason) && last->solution_count > 0)
        tnt_offer_tolerance(reason, last->solutions[0]);
    return TNT_OK;
}

/* Mounts that miss are sought only after those that hit, so a stopped search may have none. */
static tnt_status find_any_mount(tnt_solver *solver, search_outcome *found, tnt_message *error)
{
    uint64_t work = found->work;
    solver->haste = solver->options;
    solver->haste.top = solver->haste.work_limit = 1;
    solver->haste.progress = NULL;
    source_free(solver->hasty);
    TRY(tnt_mount_source(&solver->gun, &solver->haste, &solver->hasty, error));
    TRY(solver->hasty->methods->search(solver->hasty, &solver->target, found, error));
    found->work += work;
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
    if (!tnt_target_is_sound(target))
        return FAIL(error, bad_target, "target", BRIEF(MAX_COORDINATE));

    search_outcome found;
    begin_question(solver, target);
    TRY(solver->main->methods->search(solver->main, &solver->target, &found, error));
    bool lacks_mount = found.cancelled && found.best->count == 0 &&
                       source_for(solver->gun.spec) == tnt_mount_source;
    if (lacks_mount)
        TRY(find_any_mount(solver, &found, error));
    TRY(make_result(solver, lacks_mount ? solver->hasty : solver->main, &found, error));
    TRY(add_single_change(solver, error));
    *result = &solver->result;
    return TNT_OK;
}

static tnt_status prepare_reach(tnt_solver *solver, tnt_message *error)
{
    tnt_status status = tnt_reach_source(&solver->gun, &solver->options, &solver->reach, error);
    if (status != TNT_OK) {
        source_free(solver->reach);
        solver->reach = NULL;
    }
    return status;
}

tnt_status tnt_solver_reach(tnt_solver *solver, double height, const tnt_result **result,
                            tnt_message *error)
{
    tnt_target level = {{-INFINITY, height, -INFINITY}, {INFINITY, height, INFINITY}};
    *result = NULL;
    if (!(fabs(height) <= MAX_COORDINATE))
        return FAIL(error, bad_target, "height", BRIEF(MAX_COORDINATE));
    if (solver->gun.spec->info.is_machine)
        return FAIL(error, machine_is_no_design, "presses", NULL);
    TRY(tnt_spec_refuse_stages(solver->gun.spec, "reach", error));
    if (!solver->reach)
        TRY(prepare_reach(solver, error));

    search_outcome found;
    begin_question(solver, &level);
    TRY(solver->reach->methods->search(solver->reach, &solver->target, &found, error));
    /* The plain search gives the nearest design, and the limit in the way. */
    if (found.best->count == 0 && !solver->is_stopped)
        return tnt_solver_solve(solver, &level, result, error);
    TRY(make_result(solver, solver->reach, &found, error));
    *result = &solver->result;
    return TNT_OK;
}
