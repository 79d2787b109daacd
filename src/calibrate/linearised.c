#include "calibrate/stages.h"

#include <gsl/gsl_blas.h>
#include <gsl/gsl_linalg.h>

/* Its rounding error is the earlier shot's too, so it adds nothing to what is known. */
static bool repeats_a_shot(const fit *f, const fired_shot *shot)
{
    for (const fired_shot *earlier = f->shots; earlier < shot; earlier++)
        if (!earlier->shown.is_outlier && tnt_fit_same_setting(f, earlier, shot) &&
            shot_has_height(earlier) == shot_has_height(shot) &&
            vec3_equal(shot_residual(shot, vec3_load(earlier->shown.observed)), VEC3_ZERO))
            return true;
    return false;
}

tnt_status tnt_fit_linearise(fit *f, const push_change *variables, size_t count, double noise,
                             double prior, principal_axes *found, tnt_message *error)
{
    size_t shot_rows = AXES * f->shot_count;
    gsl_matrix *system = gsl_matrix_calloc(shot_rows + count, count + 1);
    if (!system)
        return OUT_OF_MEMORY(error);
    for (size_t i = 0; i < f->shot_count; i++) {
        const fired_shot *shot = &f->shots[i];
        if (shot->shown.is_outlier || repeats_a_shot(f, shot))
            continue;
        mat3 flight = tnt_fit_flight_slope(f, shot, LANDING_BLUR);
        for (size_t j = 0; j <= count; j++) {
            vec3 move = j == count ? shot_residual(shot, tnt_fit_landing(f, shot))
                                   : vec3_scale(mat3_apply(&flight, variables[j].push),
                                                shot->counts[variables[j].stack]);
            for (size_t axis = 0; axis < AXES; axis++)
                gsl_matrix_set(system, AXES * i + axis, j, move.axis[axis] / noise);
        }
    }
    for (size_t j = 0; j < count; j++)
        gsl_matrix_set(system, shot_rows + j, j, 1 / prior);

    /* A triangle holds all that the rows say, and is far quicker to decompose. */
    double reflections[MAX_UNKNOWNS + 1];
    gsl_vector_view reflection_view = gsl_vector_view_array(reflections, count + 1);
    gsl_linalg_QR_decomp(system, &reflection_view.vector);
    for (size_t i = 0; i < count; i++)
        for (size_t j = 0; j < i; j++)
            gsl_matrix_set(system, i, j, 0);
    gsl_matrix_view jacobian = gsl_matrix_submatrix(system, 0, 0, count, count);
    gsl_vector_view residuals = gsl_matrix_subcolumn(system, count, 0, count);
    gsl_matrix_view axes = gsl_matrix_view_array_with_tda(*found->axes, count, count, MAX_UNKNOWNS);
    gsl_vector_view gains = gsl_vector_view_array(found->gains, count);
    gsl_vector_view pulls = gsl_vector_view_array(found->pulls, count);
    /* GSL's other decomposition allocates, and crashes if that fails. */
    if (gsl_linalg_SV_decomp_jacobi(&jacobian.matrix, &axes.matrix, &gains.vector) != 0) {
        gsl_vector_set_zero(&gains.vector);
        gsl_vector_set_zero(&residuals.vector);
    }
    gsl_blas_dgemv(CblasTrans, 1, &jacobian.matrix, &residuals.vector, 0, &pulls.vector);
    gsl_matrix_free(system);
    return TNT_OK;
}
