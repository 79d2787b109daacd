/* A burst is exactly linear in the pushes, however little is known of the places. So each push gets
 * a Gaussian prior that spans all that it could be, and the shots narrow that by least squares.
 * What they never constrained keeps the prior's size. */
#include "calibrate/stages.h"

#include <gsl/gsl_linalg.h>

enum { SAMPLES = 256 };

_Static_assert(MAX_FIT_ERRORS > AXES * MAX_FITTED_STACKS, "a saved fit must hold every error");

/* Wide enough that the prior adds next to nothing to what the shots say of the value. */
static span possible_values(const fit *f, const unknown *u, const tnt_fitted_value *v)
{
    quantity in_reach = u->part == EXPOSURE_PART
                            ? quantity_range(0, 1, 0)
                            : tnt_default_place(f->given, &f->given->stacks[u->stack], u->part);
    span near = {greater(v->value - 5 * v->uncertainty, in_reach.min),
                 lesser(v->value + 5 * v->uncertainty, in_reach.max)};
    /* A limit that stopped the fit may be wrong. */
    bool is_known = isfinite(v->uncertainty);
    return (span){
        is_known && v->value == u->allowed.min ? near.lo : greater(near.lo, u->allowed.min),
        is_known && v->value == u->allowed.max ? near.hi : lesser(near.hi, u->allowed.max)};
}

/* The axes of an ellipsoid about the fitted push, as standard errors. Every push that was sampled
 * lies within one and a half of them. */
static void find_prior(fit *f, size_t stack, const tnt_fitted_value *values, push_change *prior)
{
    double samples[SAMPLES][AXES];
    double trial[MAX_UNKNOWNS];
    for (size_t j = 0; j < f->unknown_count; j++)
        trial[j] = values[j].value;
    tnt_fit_apply(f, trial);
    vec3 fitted = f->pushes[stack];
    for (size_t i = 0; i < SAMPLES; i++) {
        for (size_t j = 0; j < f->unknown_count; j++) {
            if (f->unknowns[j].stack != stack)
                continue;
            trial[j] = fit_draw(f, possible_values(f, &f->unknowns[j], &values[j]));
        }
        tnt_fit_apply(f, trial);
        vec3_store(vec3_sub(f->pushes[stack], fitted), samples[i]);
    }

    double axes[AXES][AXES];
    double lengths[AXES];
    gsl_matrix_view sample_view = gsl_matrix_view_array(*samples, SAMPLES, AXES);
    gsl_matrix_view axes_view = gsl_matrix_view_array(*axes, AXES, AXES);
    gsl_vector_view length_view = gsl_vector_view_array(lengths, AXES);
    bool failed =
        gsl_linalg_SV_decomp_jacobi(&sample_view.matrix, &axes_view.matrix, &length_view.vector);
    double farthest = 0;
    for (size_t i = 0; i < SAMPLES; i++)
        farthest = greater(farthest, vec3_length(vec3_load(samples[i])));
    for (int i = 0; i < AXES; i++) {
        /* No charge pushes by more than 1. */
        double length = failed ? 1 : lengths[i] * farthest / 1.5;
        prior[i] =
            (push_change){stack, vec3_scale(vec3_of(axes[0][i], axes[1][i], axes[2][i]), length)};
    }
}

tnt_status tnt_find_push_errors(fit *f, const tnt_fitted_value *values, double noise,
                                stack_fit *fits, tnt_message *error)
{
    size_t count = AXES * f->fitted_count;
    push_change prior[MAX_UNKNOWNS];
    double best[MAX_UNKNOWNS];
    principal_axes found;
    for (size_t k = 0; k < f->fitted_count; k++)
        find_prior(f, f->fitted[k], values, &prior[AXES * k]);
    for (size_t j = 0; j < f->unknown_count; j++)
        best[j] = values[j].value;
    tnt_fit_apply(f, best);
    TRY(tnt_fit_linearise(f, prior, count, noise, 1, &found, error));

    /* The last error is the pull of the shots against the limits. */
    for (size_t k = 0; k < f->fitted_count; k++) {
        fits[k] = (stack_fit){.offset = fit_offset(f, f->fitted[k]), .error_count = count + 1};
        vec3 *errors = fits[k].errors;
        for (size_t i = 0; i < count; i++) {
            for (size_t j = AXES * k; j < AXES * (k + 1); j++)
                errors[i] = vec3_add_scaled(
                    errors[i], found.axes[j][i] / greater(found.gains[i], 1), prior[j].push);
            errors[count] = vec3_add_scaled(errors[count], found.pulls[i], errors[i]);
        }
    }
    return TNT_OK;
}
