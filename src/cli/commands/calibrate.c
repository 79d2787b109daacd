#include "commands/commands.h"

#include <string.h>

static int fit_and_present(const arguments *args, tnt_calibrator *calibrator)
{
    const char *save_path = args->values[FLAG_SAVE];
    bool spec_takes_stdout = save_path && strcmp(save_path, "-") == 0;
    const tnt_calibration *fit = NULL;
    tnt_message error;
    input shots;
    CHECK(open_list(&shots, args));
    tnt_status status = tnt_calibrator_read_shots(calibrator, args->values[FLAG_CENTRE] != NULL,
                                                  read_input, &shots, &error);
    CHECK(close_input(&shots, status, &error));
    defer_interrupts();
    tnt_calibrator_set_progress(calibrator, goes_on_until_interrupt, NULL);
    status = tnt_calibrator_fit(calibrator, &fit, &error);
    if (!fit)
        return report_error(status, &error, args->files[error.path[0] ? 0 : 1]);
    if (!spec_takes_stdout && args->values[FLAG_JSON])
        CHECK(save_text(NULL, tnt_calibration_json(fit)));
    else if (!spec_takes_stdout)
        show_calibration(fit);
    report_warnings(fit->warnings, fit->warning_count);
    /* An unfinished fit must not replace a finished one. */
    if (fit->cancelled && !spec_takes_stdout)
        return EXIT_DONE;
    return save_path ? save_spec(save_path, fit->spec, NULL) : EXIT_DONE;
}

static int calibrate(const arguments *args, tnt_spec *spec)
{
    tnt_calibrator *calibrator = NULL;
    tnt_message error;
    CHECK(report_error(tnt_calibrator_create(spec, &calibrator, &error), &error, args->files[0]));
    int code = fit_and_present(args, calibrator);
    tnt_calibrator_free(calibrator);
    return code;
}

static int run(const arguments *args)
{
    CHECK(check_lone_list(args));
    return with_spec(args, calibrate);
}

const command CALIBRATE_COMMAND = {
    .name = "calibrate",
    .files = "[SPEC] SHOTS",
    .least_files = 1,
    .most_files = 2,
    .takes_list = true,
    .groups = SPEC_FLAGS,
    .flags = FLAG_LIST(FLAG_SAVE, FLAG_JSON),
    .summary = N_("fit unknown offsets and exposures to shots that were really fired"),
    .examples =
        "  tntsolve calibrate examples/unknown-cannon.json examples/shots.csv --save known.json\n",
    .run = run,
};
