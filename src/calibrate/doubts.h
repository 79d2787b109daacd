/* How coarse the shots are, and what they cannot tell apart. */
#ifndef TNT_DOUBTS_H
#define TNT_DOUBTS_H

#include "calibrate/fit.h"

/* The standard error that the last digit of the shots' coordinates stands for. */
double tnt_rounding_noise(const fit *f);

void tnt_warn_about_values(const fit *f, const tnt_fitted_value *values, warning_list *warnings);

#endif
