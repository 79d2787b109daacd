/* Fitting unknown offsets and exposures to shots that were fired. calibrator.c runs the stages;
 * this is for the reader that fills it. */
#ifndef TNT_CALIBRATE_H
#define TNT_CALIBRATE_H

#include "calibrate/fit.h"

struct tnt_calibrator {
    fit problem;
    tnt_calibration result;
    tnt_fitted_value values[MAX_UNKNOWNS];
    stack_fit fits[MAX_FITTED_STACKS];
    key_path paths[MAX_UNKNOWNS];
    const tnt_fitted_value *value_list[MAX_UNKNOWNS];
    const tnt_fitted_shot *shot_list[MAX_SHOTS];
    warning_list reading; /* From reading the shots; each fit's warnings start with these. */
    warning_list warnings;
};

/* Forgets all but the first `count` shots. */
void tnt_calibrator_keep_shots(tnt_calibrator *calibrator, size_t count);

#endif
