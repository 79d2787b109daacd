#include "page.h"

bool page_calibrate(const char *text, size_t length, bool centre)
{
    text_source source = {text, length, 0};
    tnt_message error;
    tnt_calibrator *calibrator = NULL;
    const tnt_calibration *fit = NULL;
    bool fitted =
        succeeded(tnt_calibrator_create(problem.spec, &calibrator, &error), &error) &&
        succeeded(tnt_calibrator_read_shots(calibrator, centre, read_text, &source, &error),
                  &error) &&
        succeeded(tnt_calibrator_fit(calibrator, &fit, &error), &error);
    if (fitted) {
        send_text("calibration", tnt_calibration_json(fit));
        send_design(fit->spec, NULL);
        send_messages("warning", fit->warnings, fit->warning_count);
    }
    tnt_calibrator_free(calibrator);
    return fitted;
}
