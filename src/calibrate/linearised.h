/* The fit made linear about the applied values, and turned to its principal axes. */
#ifndef TNT_LINEARISED_H
#define TNT_LINEARISED_H

#include "calibrate/fit.h"

/* One variable: what a unit of it adds to a stack's push. */
typedef struct {
    size_t stack;
    vec3 push;
} push_change;

/* Along axis i the shots leave a standard error of 1 / gains[i], and their best fit lies
 * pulls[i] such errors away. The gains descend; all are 0 if they could not be found. */
typedef struct {
    double axes[MAX_UNKNOWNS][MAX_UNKNOWNS]; /* An axis to a column, a variable to a row. */
    double gains[MAX_UNKNOWNS];
    double pulls[MAX_UNKNOWNS];
} principal_axes;

/* `noise` is a coordinate's standard error, and `prior` each variable's before any shot. */
tnt_status tnt_fit_linearise(fit *f, const push_change *variables, size_t count, double noise,
                             double prior, principal_axes *found, tnt_message *error);

#endif
