#include "commands.h"
#include "complain.h"
#include "input.h"
#include "output.h"
#include "show.h"

#include <errno.h>
#include <math.h>
#include <string.h>

static ptrdiff_t read_table(char *buffer, size_t size, void *context)
{
    FILE *file = context;
    if (feof(file))
        return 0;
    size_t count = fread(buffer, 1, size, file);
    return ferror(file) ? -1 : (ptrdiff_t)count;
}

static int read_shots(const arguments *args, tnt_calibrator *calibrator)
{
    const char *path = args->files[1];
    FILE *file = NULL;
    tnt_message error;
    CHECK(open_input(path, &file));
    tnt_status status = tnt_calibrator_read_shots(calibrator, args->values[FLAG_CENTRE] != NULL,
                                                  read_table, file, &error);
    int code =
        ferror(file) ? complain_about_file("read", path, errno) : complain(status, &error, path);
    close_input(file);
    return code;
}

/* Down to the second digit of the uncertainty. */
static int places_worth_showing(double uncertainty)
{
    return isfinite(uncertainty) ? (int)fmax(1, fmin(9, 1 - floor(log10(uncertainty)))) : 4;
}

static void show_values(const tnt_calibration *fit)
{
    for (table t = table_start("llrr"); table_pass(&t);) {
        TABLE_ROW(&t, tr("stack"), tr("unknown"), tr("value"), tr("uncertainty"));
        for (size_t i = 0; i < fit->value_count; i++) {
            const tnt_fitted_value *v = fit->values[i];
            int places = places_worth_showing(v->uncertainty);
            TABLE_ROW(&t, v->stack, tr(v->label), decimal(v->value, places).text,
                      isfinite(v->uncertainty) ? decimal(v->uncertainty, places).text
                                               : tr("undetermined"));
        }
    }
}

static void show_residuals(const tnt_calibration *fit)
{
    for (table t = table_start("rrrrrrrrrl"); table_pass(&t);) {
        TABLE_ROW(&t, tr("line"), "T", "x", "y", "z", tr("off in x"), tr("in y"), tr("in z"),
                  tr("miss"));
        for (size_t i = 0; i < fit->shot_count; i++) {
            const tnt_fitted_shot *shot = fit->shots[i];
            table_cell(&t, decimal((double)shot->line, 0).text);
            table_cell(&t, decimal((double)shot->ticks, 0).text);
            for (int column = 0; column < 6; column++) {
                double value = (column < 3 ? shot->observed : shot->residual)[column % 3];
                table_cell(&t, isnan(value) ? "-" : decimal(value, 2).text);
            }
            table_cell(&t, decimal(shot->miss, 2).text);
            if (shot->is_outlier)
                table_cell(&t, tr("left out"));
            table_end_row(&t);
        }
    }
}

static void show_calibration(const tnt_calibration *fit)
{
    int64_t kept = 0;
    for (size_t i = 0; i < fit->shot_count; i++)
        kept += !fit->shots[i]->is_outlier;
    int64_t values = (int64_t)fit->value_count;
    int64_t shots = (int64_t)fit->shot_count;
    printf(
        shots == 1
            ? tr_count("Fitted %s value to %s of %s shot, with a typical miss of %s blocks.\n\n",
                       "Fitted %s values to %s of %s shot, with a typical miss of %s blocks.\n\n",
                       values)
            : tr_count("Fitted %s value to %s of %s shots, with a typical miss of %s blocks.\n\n",
                       "Fitted %s values to %s of %s shots, with a typical miss of %s blocks.\n\n",
                       values),
        whole(values).text, whole(kept).text, whole(shots).text, decimal(fit->rms_miss, 2).text);
    show_values(fit);
    printf("\n");
    show_residuals(fit);
    printf(tr("\nThe fitted cannon's tolerance is %s blocks; it is never finer than the shots.\n"),
           miss_text(tnt_spec_get_info(fit->spec)->tolerance).text);
}

static int fit_and_present(const arguments *args, tnt_calibrator *calibrator)
{
    const char *save_path = args->values[FLAG_SAVE];
    bool spec_takes_stdout = save_path && strcmp(save_path, "-") == 0;
    const tnt_calibration *fit = NULL;
    tnt_message error;
    CHECK(read_shots(args, calibrator));
    tnt_status status = tnt_calibrator_fit(calibrator, &fit, &error);
    if (!fit)
        return complain(status, &error, args->files[error.path[0] ? 0 : 1]);
    if (!spec_takes_stdout && args->values[FLAG_JSON])
        CHECK(print_text(tnt_calibration_json(fit)));
    else if (!spec_takes_stdout)
        show_calibration(fit);
    warn_of(fit->warnings, fit->warning_count);
    return save_path ? save_spec(save_path, fit->spec, NULL) : EXIT_DONE;
}

static int calibrate(const arguments *args, const tnt_spec *spec)
{
    tnt_calibrator *calibrator = NULL;
    tnt_message error;
    CHECK(complain(tnt_calibrator_create(spec, &calibrator, &error), &error, args->files[0]));
    int code = fit_and_present(args, calibrator);
    tnt_calibrator_free(calibrator);
    return code;
}

static int run(const arguments *args)
{
    if (strcmp(args->files[0], "-") == 0 && strcmp(args->files[1], "-") == 0)
        return complain_usage("only one of the two files can be standard input");
    /* The spec may be updated in place, but shots cannot be fired again. */
    const arguments shots = {
        .values[FLAG_OUTPUT] = args->values[FLAG_SAVE], .file_count = 1, .files = {args->files[1]}};
    CHECK(check_output_is_no_input(&shots));
    return with_spec(args, calibrate);
}

const command CALIBRATE_COMMAND = {
    .name = "calibrate",
    .files = "SPEC SHOTS",
    .least_files = 2,
    .most_files = 2,
    .flags = SPEC_FLAGS | FLAG_BIT(FLAG_SAVE) | FLAG_BIT(FLAG_JSON),
    .summary = N_("fit unknown offsets and exposures to shots that were really fired"),
    .examples =
        "  tntsolve calibrate examples/unknown-cannon.json examples/shots.csv --save known.json\n",
    .run = run,
};
