/* How well the shots determine each fitted value. */
#ifndef TNT_VALUE_ERRORS_H
#define TNT_VALUE_ERRORS_H

#include "calibrate/fit.h"

/* Sets each value's standard error, or INFINITY, if a coordinate's is `noise`. `best` is applied
 * before and after. */
tnt_status tnt_find_value_errors(fit *f, const estimate *best, double noise,
                                 tnt_fitted_value *values, tnt_message *error);

#endif
