#include "search.h"

#include "complain.h"
#include "input.h"
#include "output.h"
#include "plot.h"
#include "progress.h"
#include "show.h"
#include "show_mount.h"

#include <math.h>
#include <string.h>

static bool show_progress(const tnt_progress *progress, void *context)
{
    progress_line *line = context;
    if (!progress_is_due(line))
        return true;
    cell_text text = isfinite(progress->best_miss)
                         ? formatted(tr("of the work limit; searching, best miss %s"),
                                     miss_text(progress->best_miss).text)
                         : formatted("%s", tr("of the work limit; searching"));
    progress_show(line, (double)progress->work / (double)progress->work_limit, text.text);
    return true;
}

void show_verdict(const tnt_result *result)
{
    if (result->reason)
        printf(tr("No hit: %s.\n"), translated(result->reason).text);
    if (result->solution_count == 0)
        return;
    const tnt_shot *best = result->solutions[0];
    int64_t count = best->total_charges;
    printf(result->hit ? tr_count("Hit with %s charge at T = %s (%s).\n\n",
                                  "Hit with %s charges at T = %s (%s).\n\n", count)
                       : tr_count("The closest design has %s charge at T = %s (%s).\n\n",
                                  "The closest design has %s charges at T = %s (%s).\n\n", count),
           whole(count).text, whole(best->ticks).text, certainty_of(result));
}

void show_designs(const tnt_result *result, const tnt_spec_info *spec)
{
    show_verdict(result);
    if (result->solution_count == 0)
        return;
    const tnt_shot *best = result->solutions[0];
    show_shot(best, spec);
    show_notes(result);
    if (best->mount) {
        show_mount(best);
        show_other_mounts(result);
    } else {
        show_runners_up(result, spec);
    }
}

static int present(const arguments *args, const tnt_spec *spec, const question *asked,
                   const tnt_result *result)
{
    const char *save_path = args->values[FLAG_SAVE];
    bool design_takes_stdout = save_path && strcmp(save_path, "-") == 0;
    if (!design_takes_stdout && args->values[FLAG_JSON])
        CHECK(print_text(tnt_result_json(result)));
    else if (!design_takes_stdout)
        asked->show(result, tnt_spec_get_info(spec));
    else if (result->reason)
        warn_of(result->reason, 1);
    bool shows_notes = !design_takes_stdout && !args->values[FLAG_JSON];
    for (size_t i = 0; i < result->warning_count; i++)
        if (!shows_notes || !is_note(&result->warnings[i]))
            warn_of(&result->warnings[i], 1);
    if (save_path && result->solution_count > 0)
        CHECK(save_spec(save_path, spec, result->solutions[0]));
    CHECK(plot_result(args, spec, result));
    return result->hit ? EXIT_DONE : EXIT_MISSED;
}

int answer_question(const arguments *args, const tnt_spec *spec, const question *asked)
{
    tnt_options options;
    CHECK(load_options(args, &options));
    progress_line line = progress_start();
    options.progress = show_progress;
    options.progress_context = &line;

    tnt_message error;
    tnt_solver *solver = NULL;
    const tnt_result *result = NULL;
    tnt_status status = tnt_solver_create(spec, &options, &solver, &error);
    if (status == TNT_OK)
        status = asked->height ? tnt_solver_reach(solver, *asked->height, &result, &error)
                               : tnt_solver_solve(solver, NULL, &result, &error);
    progress_clear(&line);
    int code =
        result ? present(args, spec, asked, result) : complain(status, &error, args->files[0]);
    tnt_solver_free(solver);
    return code;
}
