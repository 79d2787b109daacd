#include "calibrate/stages.h"

#include "model/push.h"

#include <gsl/gsl_blas.h>
#include <gsl/gsl_multifit_nlinear.h>

enum {
    RANDOM_STARTS = 24,
    CRATER_SEARCHES = 3,
    MOST_CRATER_SEARCHES = 12, /* While the misses are more than rounding explains. */
    AIR_ITERATIONS = 200,
    TERRAIN_ITERATIONS = 40,
    STEPS_BACK = 200,
    NEARBY_STEPS = 8000,
    CENTRING_STEPS = 3000,
};

/* A cost that no other stair would better. */
#define EXACT_ENOUGH 1e-4

/* GSL knows no bounds, so they are springs: one row for each unknown and for each stack's distance,
 * after three for each shot. Its variables are moves from `origin`, which may be millions out. */
typedef struct {
    fit *f;
    estimate origin;
    double stiffness, blur;
} descent;

double tnt_fit_excess_distance(const fit *f, size_t stack)
{
    span given = f->given->stacks[stack].distance;
    double distance = vec3_length(fit_offset(f, stack));
    double most = fmin(given.hi, BLAST_REACH - 1e-6);
    return distance - clamp(distance, lesser(fmax(given.lo, 0), most), most);
}

static double excess_value(const unknown *u, double value)
{
    return value - clamp(value, u->limits.lo, u->limits.hi);
}

static estimate move_to(const descent *d, const gsl_vector *moves)
{
    estimate e = d->origin;
    for (size_t j = 0; j < d->f->unknown_count; j++)
        e.values[j] += gsl_vector_get(moves, j);
    tnt_fit_apply(d->f, e.values);
    return e;
}

static int fill_residuals(const gsl_vector *moves, void *context, gsl_vector *rows)
{
    const descent *d = context;
    fit *f = d->f;
    estimate e = move_to(d, moves);
    size_t row = 0;
    for (const fired_shot *shot = f->shots; shot < f->shots + f->shot_count; shot++) {
        vec3 gap =
            shot->shown.is_outlier ? VEC3_ZERO : shot_residual(shot, tnt_fit_landing(f, shot));
        for (int axis = 0; axis < AXES; axis++)
            gsl_vector_set(rows, row++, -gap.axis[axis]);
    }
    for (size_t j = 0; j < f->unknown_count; j++)
        gsl_vector_set(rows, row++, d->stiffness * excess_value(&f->unknowns[j], e.values[j]));
    for (size_t k = 0; k < f->fitted_count; k++)
        gsl_vector_set(rows, row++, d->stiffness * tnt_fit_excess_distance(f, f->fitted[k]));
    return GSL_SUCCESS;
}

static int fill_jacobian(const gsl_vector *moves, void *context, gsl_matrix *rows)
{
    const descent *d = context;
    fit *f = d->f;
    estimate e = move_to(d, moves);
    gsl_matrix_set_zero(rows);
    for (size_t i = 0; i < f->shot_count; i++) {
        vec3 slopes[MAX_UNKNOWNS];
        if (f->shots[i].shown.is_outlier)
            continue;
        tnt_fit_slopes(f, &f->shots[i], d->blur, slopes);
        for (size_t j = 0; j < f->unknown_count; j++)
            for (size_t axis = 0; axis < AXES; axis++)
                gsl_matrix_set(rows, AXES * i + axis, j, slopes[j].axis[axis]);
    }
    size_t springs = AXES * f->shot_count;
    for (size_t j = 0, k = 0; j < f->unknown_count; j++) {
        const unknown *u = &f->unknowns[j];
        vec3 offset = fit_offset(f, u->stack);
        k += f->fitted[k] != u->stack;
        if (excess_value(u, e.values[j]) != 0 || u->limits.lo == u->limits.hi)
            gsl_matrix_set(rows, springs + j, j, d->stiffness);
        if (u->part < AXES && tnt_fit_excess_distance(f, u->stack) != 0 && vec3_length(offset) > 0)
            gsl_matrix_set(rows, springs + f->unknown_count + k, j,
                           d->stiffness * fit_place_sign(f, u->stack) *
                               vec3_unit(offset).axis[u->part]);
    }
    return GSL_SUCCESS;
}

static tnt_status run_gsl(descent *d, tnt_message *error)
{
    fit *f = d->f;
    gsl_multifit_nlinear_fdf problem = {.f = fill_residuals,
                                        .df = fill_jacobian,
                                        .n = AXES * f->shot_count + f->unknown_count +
                                             f->fitted_count,
                                        .p = f->unknown_count,
                                        .params = d};
    gsl_multifit_nlinear_parameters settings = gsl_multifit_nlinear_default_parameters();
    /* Unscaled damping leaves alone whatever the shots say nothing about. */
    settings.scale = gsl_multifit_nlinear_scale_levenberg;
    gsl_multifit_nlinear_workspace *w =
        gsl_multifit_nlinear_alloc(gsl_multifit_nlinear_trust, &settings, problem.n, problem.p);
    if (!w)
        return OUT_OF_MEMORY(error);
    double none[MAX_UNKNOWNS] = {0};
    gsl_vector_view start = gsl_vector_view_array(none, problem.p);
    int status = gsl_multifit_nlinear_init(&start.vector, &problem, w);
    int left = spec_has_terrain(&f->trial) ? TERRAIN_ITERATIONS : AIR_ITERATIONS;
    for (double last = INFINITY; status == GSL_SUCCESS && left > 0; left--) {
        double size = gsl_blas_dnrm2(gsl_multifit_nlinear_residual(w));
        if (!(size < last * (1 - 1e-12)) || size < 1e-11 || !tnt_fit_goes_on(f, 2 * FIT_WORK_LIMIT))
            break;
        last = size;
        status = gsl_multifit_nlinear_iterate(w);
    }
    d->origin = move_to(d, gsl_multifit_nlinear_position(w));
    gsl_multifit_nlinear_free(w);
    return TNT_OK;
}

/* The most that a landing moves for a unit of every push. */
static double leverage(const fit *f)
{
    double most = 1;
    for (const fired_shot *shot = f->shots; shot < f->shots + f->shot_count; shot++) {
        double total = 0;
        for (size_t k = 0; k < f->fitted_count; k++)
            total += shot->counts[f->fitted[k]];
        most = greater(most, total * tnt_flight_terms(&f->gun.law, (int)shot->shown.ticks).reach);
    }
    return most;
}

double tnt_fit_distance_strain(const fit *f)
{
    double strain = 0;
    for (size_t k = 0; k < f->fitted_count; k++)
        strain += fabs(tnt_fit_excess_distance(f, f->fitted[k]));
    return strain;
}

/* Stiffens the springs until the limits hold. Replaces `*best` if it ends clearly lower. */
static tnt_status descend(fit *f, estimate start, double blur, estimate *best, tnt_message *error)
{
    descent d = {f, start, leverage(f) / 10, blur};
    double strain = INFINITY;
    for (int stage = 0; stage < 4 && strain > 1e-10; stage++) {
        TRY(run_gsl(&d, error));
        d.stiffness *= 30;
        strain = tnt_fit_distance_strain(f);
        for (size_t j = 0; j < f->unknown_count; j++)
            strain += fabs(excess_value(&f->unknowns[j], d.origin.values[j]));
    }
    estimate *end = &d.origin;
    for (size_t j = 0; j < f->unknown_count; j++)
        end->values[j] = clamp(end->values[j], f->unknowns[j].limits.lo, f->unknowns[j].limits.hi);
    tnt_fit_judge(f, end);
    end->cost += square(leverage(f) * tnt_fit_distance_strain(f));
    if (end->cost < best->cost * (1 - 1e-6) - 1e-16)
        *best = *end;
    return TNT_OK;
}

/* Over terrain, first down the slope of the staircase, and then along one stair. */
tnt_status tnt_fit_descend(fit *f, estimate start, estimate *best, tnt_message *error)
{
    estimate end = start;
    if (spec_has_terrain(&f->trial)) {
        end.cost = INFINITY;
        TRY(descend(f, start, LANDING_BLUR, &end, error));
    }
    return descend(f, end, 0, best, error);
}

static bool may_improve(fit *f, const estimate *best, double least_cost)
{
    return best->cost > least_cost * (1 + 1e-6) + 1e-12 && tnt_fit_goes_on(f, FIT_WORK_LIMIT);
}

static bool has_craters(const fit *f)
{
    bool any = false;
    for (size_t i = 0; i < f->shot_count && spec_has_terrain(&f->trial); i++)
        any |= isfinite(f->shots[i].level.height);
    return any;
}

tnt_status tnt_fit_search(fit *f, search_effort effort, estimate *best, tnt_message *error)
{
    bool is_thorough = effort == SEARCH_THOROUGH;
    estimate earlier = *best;
    estimate linear = tnt_start_from_bursts(f);
    double least_cost = spec_has_terrain(&f->trial) ? EXACT_ENOUGH : linear.cost;
    *best = linear;
    best->cost = INFINITY;
    TRY(tnt_fit_descend(f, linear, best, error));
    if (isfinite(earlier.cost))
        TRY(tnt_fit_descend(f, earlier, best, error));
    int most_searches = f->flies == BY_ROUGH_FORMULA ? CRATER_SEARCHES : MOST_CRATER_SEARCHES;
    int searches = !has_craters(f) ? 0 : is_thorough ? most_searches : 1;
    double rounding_cost = least_cost + 1.5 * tnt_fit_spare(f) * square(f->rounding);
    double least_bred = INFINITY;
    for (int i = 0; i < searches; i++) {
        if (!may_improve(f, best, i < CRATER_SEARCHES ? least_cost : rounding_cost))
            break;
        estimate bred = tnt_start_from_craters(f);
        least_bred = lesser(least_bred, bred.cost);
        TRY(tnt_fit_descend(f, bred, best, error));
    }
    /* Those searches ignore the limits. If that gained them nothing, other starts will not either.
     */
    if (tnt_fit_has_closed_form(f) && isfinite(least_bred))
        least_cost = greater(least_cost, least_bred * 1.001);
    for (int i = 0; is_thorough && i <= RANDOM_STARTS && may_improve(f, best, least_cost); i++)
        TRY(tnt_fit_descend(f, i == 0 ? tnt_start_as_built(f) : tnt_start_at_random(f), best,
                            error));
    return TNT_OK;
}

tnt_status tnt_fit_choose_steps(fit *f, estimate *best, tnt_message *error)
{
    for (size_t j = 0; j < f->unknown_count; j++) {
        unknown *u = &f->unknowns[j];
        if (quantity_is_continuous(&u->allowed))
            continue;
        estimate start = *best;
        double sides[] = {tnt_quantity_at_most(&u->allowed, start.values[j]),
                          tnt_quantity_at_least(&u->allowed, start.values[j])};
        best->cost = INFINITY;
        for (int side = 0; side < 2 && isfinite(sides[side]); side++) {
            u->limits = (span){sides[side], sides[side]};
            start.values[j] = sides[side];
            TRY(tnt_fit_descend(f, start, best, error));
        }
        u->limits = (span){best->values[j], best->values[j]};
    }
    return TNT_OK;
}

static bool has_shot_on_edge(fit *f)
{
    const vec3 hair = vec3_of(0, 2e-6, 0);
    for (const fired_shot *shot = f->shots; shot < f->shots + f->shot_count; shot++) {
        vec3 launch = tnt_fit_launch(f, shot);
        vec3 higher = tnt_fit_coast(f, shot, vec3_add(launch, hair));
        vec3 lower = tnt_fit_coast(f, shot, vec3_sub(launch, hair));
        if (vec3_length(vec3_sub(higher, lower)) > 0.01)
            return true;
    }
    return false;
}

/* A descent cannot see the next stair, which may be lower. */
static void try_nearby_stairs(fit *f, estimate *best)
{
    lift_walk walk;
    tnt_lift_walk_begin(f, &walk, best->cost + 4 * square(f->least_noise));
    for (int i = 0; i < NEARBY_STEPS && tnt_fit_goes_on(f, FIT_WORK_LIMIT); i++) {
        estimate e;
        if (!tnt_lift_walk_step(f, &walk, &e) || e.cost > best->cost * 0.999)
            continue;
        tnt_fit_judge(f, &e);
        if (e.cost < best->cost && tnt_fit_distance_strain(f) == 0)
            *best = e;
    }
    tnt_fit_apply(f, best->values);
}

/* All of a stair fits the shots alike, but its middle is the best guess for other loads. */
static void centre_on_stair(fit *f, estimate *best)
{
    lift_walk walk;
    estimate middle = *best;
    double most_cost = best->cost * 1.001 + 1e-6;
    double count = 0;
    tnt_lift_walk_begin(f, &walk, most_cost);
    for (int i = 0; i < CENTRING_STEPS && tnt_fit_goes_on(f, FIT_WORK_LIMIT); i++) {
        estimate e;
        if (!tnt_lift_walk_step(f, &walk, &e))
            continue;
        count++;
        for (size_t j = 0; j < f->unknown_count; j++)
            middle.values[j] = clamp(middle.values[j] + (e.values[j] - middle.values[j]) / count,
                                     f->unknowns[j].limits.lo, f->unknowns[j].limits.hi);
    }
    tnt_fit_judge(f, &middle);
    if (middle.cost <= most_cost && tnt_fit_distance_strain(f) == 0)
        *best = middle;
    tnt_fit_apply(f, best->values);
}

void tnt_fit_leave_edges(fit *f, estimate *best)
{
    tnt_fit_judge(f, best);
    if (tnt_fit_has_closed_form(f)) {
        try_nearby_stairs(f, best);
        centre_on_stair(f, best);
    }
    if (!spec_has_terrain(&f->trial) || !has_shot_on_edge(f))
        return;
    for (int i = 0; i < STEPS_BACK && tnt_fit_goes_on(f, FIT_WORK_LIMIT); i++) {
        estimate e = *best;
        for (size_t j = 0; j < f->unknown_count; j++)
            e.values[j] = clamp(e.values[j] + 1e-4 * (gsl_rng_uniform(f->random) - 0.5),
                                f->unknowns[j].limits.lo, f->unknowns[j].limits.hi);
        tnt_fit_judge(f, &e);
        if (e.cost < best->cost + square(f->least_noise) / 4 && !has_shot_on_edge(f)) {
            *best = e;
            return;
        }
    }
}
