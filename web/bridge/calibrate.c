#include "page.h"

static bool was_cut_short;

bool page_fit_was_cut_short(void)
{
    return was_cut_short;
}

typedef struct {
    double effort;
    double spent; /* Each stage counts its work from 0. */
    uint64_t last_work;
} allowance;

static bool report_progress(const tnt_progress *progress, void *context)
{
    allowance *given = context;
    given->spent += (double)progress->work;
    given->spent -= progress->work > given->last_work ? (double)given->last_work : 0;
    given->last_work = progress->work;
    double share = given->spent / TNT_DEFAULT_WORK_LIMIT;
    host_progress(share);
    return given->effort >= 1 || share < given->effort;
}

bool page_calibrate(const char *text, size_t length, bool centre, double effort)
{
    allowance given = {.effort = effort};
    text_source source = {text, length, 0};
    tnt_message error;
    tnt_calibrator *calibrator = NULL;
    const tnt_calibration *fit = NULL;
    if (!succeeded(tnt_calibrator_create(problem.spec, &calibrator, &error), &error))
        return false;
    tnt_calibrator_set_progress(calibrator, report_progress, &given);
    bool fitted =
        succeeded(tnt_calibrator_read_shots(calibrator, centre, read_text, &source, &error),
                  &error) &&
        succeeded(tnt_calibrator_fit(calibrator, &fit, &error), &error);
    if (fitted) {
        was_cut_short = fit->cancelled;
        send_text("calibration", tnt_calibration_json(fit));
        send_design(fit->spec, NULL);
        send_messages("warning", fit->warnings, fit->warning_count);
    }
    tnt_calibrator_free(calibrator);
    return fitted;
}
