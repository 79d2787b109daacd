#include "commands/commands.h"

#include <math.h>
#include <string.h>

static bool show_progress(const tnt_progress *progress, void *context)
{
    progress_line *line = context;
    if (!progress_is_due(line) || is_interrupted())
        return !is_interrupted();
    cell_text text = isfinite(progress->best_miss)
                         ? formatted(tr("of the work limit; searching, best miss %s"),
                                     miss_text(progress->best_miss).text)
                         : formatted("%s", tr("of the work limit; searching"));
    progress_show(line, (double)progress->work / (double)progress->work_limit, text.text);
    return true;
}

static int present(const arguments *args, const tnt_spec *spec, question asked,
                   const tnt_result *result)
{
    const char *save_path = args->values[FLAG_SAVE];
    bool design_takes_stdout = save_path && strcmp(save_path, "-") == 0;
    if (!design_takes_stdout && args->values[FLAG_JSON])
        CHECK(save_text(NULL, tnt_result_json(result)));
    else if (!design_takes_stdout)
        asked.show(result, spec);
    else if (result->reason)
        report_warnings(result->reason, 1);
    bool shows_notes = !design_takes_stdout && !args->values[FLAG_JSON];
    for (size_t i = 0; i < result->warning_count; i++)
        if (!shows_notes || !is_note(&result->warnings[i]))
            report_warnings(&result->warnings[i], 1);
    if (save_path && result->solution_count > 0)
        CHECK(save_spec(save_path, spec, result->solutions[0]));
    obey_interrupt();
    if (args->values[FLAG_PLOT] && result->solution_count > 0)
        CHECK(asked.plot(args, spec, result->solutions[0]));
    return result->hit ? EXIT_DONE : EXIT_MISSED;
}

/* The tuned machine's shot and craters. */
static int plot_setting(const arguments *args, const tnt_spec *spec, const tnt_shot *shot)
{
    tnt_message error;
    tnt_spec *tuned = NULL;
    tnt_flight *flight = NULL;
    tnt_status status = tnt_spec_of_shot(spec, shot, &tuned, &error);
    if (status == TNT_OK)
        status = tnt_replay_spread(tuned, shot->shots, 1, &flight, &error);
    int code = flight ? plot_flight(args, tuned, flight) : report_error(status, &error, "--plot");
    tnt_flight_free(flight);
    tnt_spec_free(tuned);
    return code;
}

int answer_question(const arguments *args, const tnt_spec *spec, question asked)
{
    if (tnt_spec_get_info(spec)->is_machine) {
        if (args->values[FLAG_SENSITIVITY])
            return usage_error("a machine has no --sensitivity; table shows what each knob does");
        asked.show = show_settings;
        asked.plot = plot_setting;
    }
    tnt_options options;
    CHECK(load_options(args, &options));
    progress_line line = progress_start();
    options.progress = show_progress;
    options.progress_context = &line;

    tnt_message error;
    tnt_solver *solver = NULL;
    const tnt_result *result = NULL;
    tnt_status status = tnt_solver_create(spec, &options, &solver, &error);
    defer_interrupts();
    if (status == TNT_OK)
        status = asked.height ? tnt_solver_reach(solver, *asked.height, &result, &error)
                              : tnt_solver_solve(solver, NULL, &result, &error);
    progress_clear(&line);
    int code =
        result ? present(args, spec, asked, result) : report_error(status, &error, args->files[0]);
    tnt_solver_free(solver);
    return code;
}

int answer_with_flight(const arguments *args, const tnt_spec *design, tnt_flight *flight)
{
    bool in_json = args->values[FLAG_JSON];
    int code = in_json ? save_text(NULL, tnt_flight_json(flight)) : EXIT_DONE;
    size_t shown = in_json ? 0 : show_flight(flight, design);
    report_warnings(flight->warnings + shown, flight->warning_count - shown);
    code = code == EXIT_DONE ? plot_flight(args, design, flight) : code;
    tnt_flight_free(flight);
    return code;
}
