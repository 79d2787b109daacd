#include "solve/offsets/offsets.h"

#include <gsl/gsl_multifit_nlinear.h>
#include <gsl/gsl_multiroots.h>
#include <stdlib.h>

enum {
    LIFT_ROW = AXES, /* After the miss on each axis comes the breach of the floor or ceiling. */
    RESIDUALS,
    MAX_ROUNDS = 60,
    ROOT_ITERATIONS = 16,
    FIT_ITERATIONS = 12,
};

/* In blocks: well under what the ranking can see. */
#define EXACT_ENOUGH 2e-10
#define LIFT_PENALTY 10.0

struct refiner {
    /* GSL sizes a workspace once, so there is one for each number of unknowns. */
    gsl_multiroot_fdfsolver *root_finders[AXES];
    gsl_multifit_nlinear_workspace *minimizers[AXES];

    push_system *system;
    box3 box;          /* Where the push should be. */
    vec3 rows;         /* 1 for each component of the push that has needed correcting. */
    vec3 root;         /* The push that the root-finder seeks. */
    double lift_shift; /* The augmented Lagrangian's multiplier, as a shift of the push's y. */
    vec3 best_push;
    double best_error;
};

refiner *tnt_refiner_create(void)
{
    refiner *p = calloc(1, sizeof *p);
    if (!p)
        return NULL;
    gsl_multifit_nlinear_parameters parameters = gsl_multifit_nlinear_default_parameters();
    parameters.scale = gsl_multifit_nlinear_scale_levenberg; /* The unknowns share one unit. */
    for (size_t i = 0; i < AXES; i++) {
        p->root_finders[i] = gsl_multiroot_fdfsolver_alloc(gsl_multiroot_fdfsolver_hybridsj, i + 1);
        p->minimizers[i] =
            gsl_multifit_nlinear_alloc(gsl_multifit_nlinear_trust, &parameters, RESIDUALS, i + 1);
        if (!p->root_finders[i] || !p->minimizers[i]) {
            tnt_refiner_free(p);
            return NULL;
        }
    }
    return p;
}

void tnt_refiner_free(refiner *p)
{
    if (!p)
        return;
    for (size_t i = 0; i < AXES; i++) {
        gsl_multiroot_fdfsolver_free(p->root_finders[i]);
        gsl_multifit_nlinear_free(p->minimizers[i]);
    }
    free(p);
}

static double lift_breach(const refiner *p, double lift)
{
    span limits = p->system->goal.aimed_lift;
    return lift - clamp(lift, limits.lo, limits.hi);
}

/* Fills the residuals, in blocks, and returns their length. */
static double residuals_of(const refiner *p, vec3 push, double residuals[RESIDUALS])
{
    double reach = p->system->goal.reach;
    vec3 miss = vec3_scale(vec3_sub(push, box_nearest(&p->box, push)), reach);
    vec3_store(miss, residuals);
    residuals[LIFT_ROW] = LIFT_PENALTY * reach * lift_breach(p, push.y + p->lift_shift);
    return sqrt(vec3_dot(miss, miss) + square(residuals[LIFT_ROW]));
}

/* GSL may end on a worse point than it has seen, or on NaN, so the best is kept here. */
static bool evaluate(refiner *p, const gsl_vector *x, vec3 *push, double residuals[RESIDUALS])
{
    double unknowns[AXES] = {0};
    for (size_t j = 0; j < x->size; j++) {
        unknowns[j] = gsl_vector_get(x, j);
        if (!(fabs(unknowns[j]) < 1e12))
            return false;
    }
    *push = tnt_system_try(p->system, unknowns);
    double error = residuals_of(p, *push, residuals);
    if (error < p->best_error) {
        p->best_error = error;
        p->best_push = *push;
        for (size_t k = 0; k < p->system->mover_count; k++)
            p->system->movers[k].offset = p->system->movers[k].trial.offset;
    }
    return isfinite(error);
}

/* Either output may be NULL. */
static int root_system(const gsl_vector *x, void *context, gsl_vector *f, gsl_matrix *jacobian)
{
    refiner *p = context;
    vec3 push;
    vec3 slopes[AXES];
    double residuals[RESIDUALS];
    if (!evaluate(p, x, &push, residuals))
        return GSL_EBADFUNC;
    if (jacobian)
        tnt_system_slopes(p->system, slopes);
    size_t row = 0;
    for (int axis = 0; axis < AXES; axis++) {
        if (p->rows.axis[axis] == 0)
            continue;
        if (f)
            gsl_vector_set(f, row, push.axis[axis] - p->root.axis[axis]);
        for (size_t j = 0; jacobian && j < x->size; j++)
            gsl_matrix_set(jacobian, row, j, slopes[j].axis[axis]);
        row++;
    }
    return GSL_SUCCESS;
}

static int root_values(const gsl_vector *x, void *context, gsl_vector *f)
{
    return root_system(x, context, f, NULL);
}

static int root_slopes(const gsl_vector *x, void *context, gsl_matrix *jacobian)
{
    return root_system(x, context, NULL, jacobian);
}

static int fit_values(const gsl_vector *x, void *context, gsl_vector *f)
{
    vec3 push;
    double residuals[RESIDUALS];
    if (!evaluate(context, x, &push, residuals))
        return GSL_EBADFUNC;
    for (size_t row = 0; row < RESIDUALS; row++)
        gsl_vector_set(f, row, residuals[row]);
    return GSL_SUCCESS;
}

static int fit_slopes(const gsl_vector *x, void *context, gsl_matrix *jacobian)
{
    refiner *p = context;
    vec3 push;
    vec3 slopes[AXES];
    double residuals[RESIDUALS];
    if (!evaluate(p, x, &push, residuals))
        return GSL_EBADFUNC;
    tnt_system_slopes(p->system, slopes);
    double reach = p->system->goal.reach;
    for (size_t j = 0; j < x->size; j++) {
        for (size_t axis = 0; axis < AXES; axis++) {
            bool is_flat = residuals[axis] == 0 && p->box.lo.axis[axis] < p->box.hi.axis[axis];
            gsl_matrix_set(jacobian, axis, j, is_flat ? 0 : reach * slopes[j].axis[axis]);
        }
        gsl_matrix_set(jacobian, LIFT_ROW, j,
                       residuals[LIFT_ROW] == 0 ? 0 : LIFT_PENALTY * reach * slopes[j].y);
    }
    /* GSL would raise an error for a Jacobian of rank 0. */
    return gsl_matrix_norm1(jacobian) > 1e-100 ? GSL_SUCCESS : GSL_ENOPROG;
}

/* Returns false if nothing can move. */
static bool anchor(refiner *p)
{
    double residuals[RESIDUALS];
    residuals_of(p, p->best_push, residuals);
    for (int axis = 0; axis < AXES; axis++)
        if (residuals[axis] != 0 || p->box.lo.axis[axis] == p->box.hi.axis[axis] ||
            (axis == AXIS_Y && residuals[LIFT_ROW] != 0))
            p->rows.axis[axis] = 1;
    residuals[AXIS_Y] += LIFT_PENALTY * residuals[LIFT_ROW];
    tnt_system_anchor(p->system, p->rows, vec3_scale(vec3_load(residuals), -1));
    return p->system->unknowns > 0;
}

/* Powell's hybrid method, for as many unknowns as there are components to correct. */
static void find_root(refiner *p)
{
    size_t size = p->system->unknowns;
    double zeros[AXES] = {0};
    gsl_vector_view start = gsl_vector_view_array(zeros, size);
    gsl_multiroot_function_fdf function = {root_values, root_slopes, root_system, size, p};
    gsl_multiroot_fdfsolver *solver = p->root_finders[size - 1];
    p->root = box_nearest(&p->box, p->best_push);
    int status = gsl_multiroot_fdfsolver_set(solver, &function, &start.vector);
    for (int i = 0, idle = 0; status == GSL_SUCCESS && i < ROOT_ITERATIONS && idle < 3; i++) {
        double before = p->best_error;
        status = gsl_multiroot_fdfsolver_iterate(solver);
        idle = p->best_error < 0.9 * before ? 0 : idle + 1;
        if (p->best_error <= EXACT_ENOUGH)
            break;
    }
}

/* Levenberg-Marquardt, for when there are too few unknowns or no root. */
static void minimize(refiner *p)
{
    size_t size = p->system->unknowns;
    double zeros[AXES] = {0};
    gsl_vector_view start = gsl_vector_view_array(zeros, size);
    gsl_multifit_nlinear_fdf function = {
        .f = fit_values, .df = fit_slopes, .n = RESIDUALS, .p = size, .params = p};
    gsl_multifit_nlinear_workspace *solver = p->minimizers[size - 1];
    int status = gsl_multifit_nlinear_init(&start.vector, &function, solver);
    for (int i = 0; status == GSL_SUCCESS && i < FIT_ITERATIONS; i++) {
        double before = p->best_error;
        status = gsl_multifit_nlinear_iterate(solver);
        if (p->best_error <= EXACT_ENOUGH || (i > 0 && p->best_error > before * (1 - 1e-9)))
            break;
    }
}

static void run_round(refiner *p, bool *may_have_root)
{
    if (!anchor(p))
        return;
    if (*may_have_root && (double)p->system->unknowns == vec3_dot(p->rows, p->rows)) {
        double before = p->best_error;
        find_root(p);
        *may_have_root = p->best_error < 0.5 * before;
        if (p->best_error < 0.01 * before || p->best_error <= EXACT_ENOUGH || !anchor(p))
            return;
    }
    minimize(p);
}

static void descend(refiner *p, push_system *system, double allowed)
{
    const goal *g = &system->goal;
    bool may_have_root = goal_lift_gap(g, g->aimed_lift) * g->reach <= EXACT_ENOUGH;
    p->system = system;
    p->box = may_have_root ? goal_within_lift(g, g->aimed_lift) : g->box;
    p->rows = VEC3_ZERO;
    p->lift_shift = 0;
    p->best_push = tnt_system_push(system);

    for (int round = 0; round < MAX_ROUNDS; round++) {
        double residuals[RESIDUALS];
        double before = p->best_error = residuals_of(p, p->best_push, residuals);
        if (before <= EXACT_ENOUGH)
            break;
        run_round(p, &may_have_root);

        double gain = before - p->best_error;
        double shift = lift_breach(p, p->best_push.y + p->lift_shift);
        double shift_change = fabs(shift - p->lift_shift) * g->reach;
        double miss = box_distance(&g->box, p->best_push) * g->reach;
        bool hopeless = miss - allowed > 10 * gain && round > 0;
        if (hopeless || (gain <= EXACT_ENOUGH && shift_change <= EXACT_ENOUGH))
            break;
        p->lift_shift = shift;
    }
}

double tnt_refine_offsets(refiner *p, push_system *system, double allowed)
{
    goal *g = &system->goal;
    box3 wanted = g->box;
    descend(p, system, allowed);
    /* The pull of a far target leaves the push just past its limit, where the shortlist refuses it.
     */
    if (outside(p->best_push.y, g->allowed_lift.lo, g->allowed_lift.hi) > 0 &&
        box_distance(&wanted, p->best_push) * g->reach <= allowed) {
        g->box = (box3){vec3_of(-INFINITY, g->aimed_lift.lo, -INFINITY),
                        vec3_of(INFINITY, g->aimed_lift.hi, INFINITY)};
        descend(p, system, 0);
        g->box = wanted;
    }
    return box_distance(&wanted, p->best_push) * g->reach;
}
