/* How well the shots determine the fitted values, and what they cannot tell apart. */
#ifndef TNT_DOUBTS_H
#define TNT_DOUBTS_H

#include "solve/fit/fit.h"

/* The standard error that the last digit of the shots' coordinates stands for. */
double tnt_rounding_noise(const fit *f);

/* Each applied value's standard error, or INFINITY, if a coordinate's is `noise`. */
tnt_status tnt_find_uncertainties(fit *f, double noise, tnt_fitted_value *values,
                                  tnt_message *error);

void tnt_warn_about_values(const fit *f, const tnt_fitted_value *values, warning_list *warnings);

#endif
