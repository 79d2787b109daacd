#include "calibrate/stages.h"

#include "model/push.h"

#include <gsl/gsl_linalg.h>

estimate tnt_start_as_built(const fit *f)
{
    estimate e = {.cost = INFINITY};
    for (size_t j = 0; j < f->unknown_count; j++) {
        const unknown *u = &f->unknowns[j];
        double usual = u->part == EXPOSURE_PART ? u->limits.hi : (u->limits.lo + u->limits.hi) / 2;
        e.values[j] =
            clamp(u->allowed.has_now ? u->allowed.now : usual, u->limits.lo, u->limits.hi);
    }
    return e;
}

estimate tnt_start_at_random(fit *f)
{
    estimate e = {.cost = INFINITY};
    for (size_t j = 0; j < f->unknown_count; j++)
        e.values[j] = fit_draw(f, f->unknowns[j].limits);
    return e;
}

estimate tnt_start_in_reach(fit *f)
{
    estimate e = tnt_start_at_random(f);
    double radius = 0;
    for (size_t j = 0; j < f->unknown_count; j++) {
        const unknown *u = &f->unknowns[j];
        if (j == 0 || u->stack != u[-1].stack)
            radius = BLAST_REACH * gsl_rng_uniform(f->random) / 2;
        if (u->part == EXPOSURE_PART)
            continue;
        quantity reach = tnt_default_place(f->given, &f->given->stacks[u->stack], u->part);
        double middle = clamp((reach.min + reach.max) / 2, u->limits.lo, u->limits.hi);
        span near = {greater(middle - radius, u->limits.lo), lesser(middle + radius, u->limits.hi)};
        e.values[j] = fit_draw(f, near);
    }
    return e;
}

push_set tnt_applied_pushes(const fit *f)
{
    push_set pushes = {.cost = 0};
    for (size_t k = 0; k < f->fitted_count; k++)
        pushes.of[k] = f->pushes[f->fitted[k]];
    return pushes;
}

/* Shot i ends at `base[i] + reach[i] * launch` along the axis. Sets that part of the pushes, and
 * adds to their cost. A slight ridge keeps what the shots leave open near the applied pushes. */
static void solve_axis(const fit *f, int axis, const double *reach, const double *base,
                       push_set *pushes)
{
    size_t n = f->fitted_count;
    size_t shot_count = f->shot_count;
    double normal[MAX_FITTED_STACKS * MAX_FITTED_STACKS];
    double moves[MAX_FITTED_STACKS] = {0};
    double gaps[MAX_SHOTS];
    gsl_matrix_view matrix = gsl_matrix_view_array(normal, n, n);
    gsl_vector_view vector = gsl_vector_view_array(moves, n);
    gsl_matrix_set_zero(&matrix.matrix);
    for (size_t i = 0; i < shot_count; i++) {
        const fired_shot *shot = &f->shots[i];
        double landing = base[i] + reach[i] * tnt_fit_launch(f, shot).axis[axis];
        gaps[i] = shot->shown.is_outlier ? NAN : shot->shown.observed[axis] - landing;
        for (size_t a = 0; a < n && !isnan(gaps[i]); a++) {
            double slope = reach[i] * shot->counts[f->fitted[a]];
            moves[a] += slope * gaps[i];
            for (size_t b = 0; b < n; b++)
                normal[a * n + b] += slope * reach[i] * shot->counts[f->fitted[b]];
        }
    }
    gsl_matrix_add_diagonal(&matrix.matrix, 1e-11 * (1 + gsl_matrix_max(&matrix.matrix)));
    if (gsl_linalg_cholesky_decomp1(&matrix.matrix) != 0 ||
        gsl_linalg_cholesky_svx(&matrix.matrix, &vector.vector) != 0)
        gsl_vector_set_zero(&vector.vector);
    for (size_t k = 0; k < n; k++)
        pushes->of[k].axis[axis] = f->pushes[f->fitted[k]].axis[axis] + moves[k];
    for (size_t i = 0; i < shot_count; i++) {
        for (size_t k = 0; k < n; k++)
            gaps[i] -= reach[i] * f->shots[i].counts[f->fitted[k]] * moves[k];
        pushes->cost += isnan(gaps[i]) ? 0 : square(gaps[i]);
    }
}

estimate tnt_values_for_pushes(const fit *f, const push_set *pushes)
{
    estimate e = tnt_start_as_built(f);
    size_t k = 0;
    for (size_t j = 0; j < f->unknown_count; j++) {
        const unknown *u = &f->unknowns[j];
        const stack_spec *stack = &f->trial.stacks[u->stack];
        k += f->fitted[k] != u->stack;
        double length = vec3_length(pushes->of[k]);
        if (u->part == EXPOSURE_PART || length == 0)
            continue;
        double strength = clamp(length / stack_exposure(stack), 1e-4, 1 - 1e-4);
        vec3 offset = tnt_push_offset(vec3_unit(pushes->of[k]), BLAST_REACH * (1 - strength),
                                      f->gun.physics.eye_height);
        vec3 place = stack->by_position ? tnt_offset_to_feet(&f->trial, offset) : offset;
        e.values[j] = clamp(place.axis[u->part], u->limits.lo, u->limits.hi);
    }
    e.cost = pushes->cost;
    return e;
}

/* A guess at the projectile's own feet says nothing, though for a pearl it pushes straight up. */
void tnt_apply_guess(fit *f)
{
    estimate guess = tnt_start_as_built(f);
    tnt_fit_apply(f, guess.values);
    for (size_t k = 0; k < f->fitted_count; k++)
        if (vec3_length(fit_offset(f, f->fitted[k])) < 0.1)
            f->pushes[f->fitted[k]] = VEC3_ZERO;
}

estimate tnt_start_from_bursts(fit *f)
{
    double reach[MAX_SHOTS];
    double base[MAX_SHOTS];
    tnt_apply_guess(f);
    push_set pushes = tnt_applied_pushes(f);
    for (int axis = 0; axis < AXES; axis++) {
        for (size_t i = 0; i < f->shot_count; i++) {
            flight_terms terms = tnt_flight_terms(&f->gun.law, (int)f->shots[i].shown.ticks);
            reach[i] = terms.reach;
            base[i] = f->trial.info.position[axis] + (axis == AXIS_Y ? terms.drop : 0);
        }
        solve_axis(f, axis, reach, base, &pushes);
    }
    return tnt_values_for_pushes(f, &pushes);
}
