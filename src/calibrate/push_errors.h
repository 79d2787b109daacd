/* How well the shots determine each stack's push: what a saved fit keeps, to aim with. */
#ifndef TNT_PUSH_ERRORS_H
#define TNT_PUSH_ERRORS_H

#include "calibrate/fit.h"

/* Fills `fits`, one for each fitted stack, if a coordinate's standard error is `noise`. The
 * `values` are applied before and after. */
tnt_status tnt_find_push_errors(fit *f, const tnt_fitted_value *values, double noise,
                                stack_fit *fits, tnt_message *error);

#endif
