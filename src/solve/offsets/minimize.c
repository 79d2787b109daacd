#include "solve/offsets/offsets.h"

#include <gsl/gsl_blas.h>
#include <gsl/gsl_multimin.h>
#include <stdlib.h>

enum { MOST_ROUNDS = 24, MOST_ITERATIONS = 50 };

#define FIRST_STEP 0.01
#define LINE_TOLERANCE 0.1
#define PENALTY_GROWTH 5.0
#define MOST_PENALTY 1e6
/* Limits that hold to this are near enough for a root-finder to finish. */
#define NEARLY_MET 1e-4

struct minimizer {
    /* GSL sizes a workspace once, so unknowns that no stack needs stay at 0. */
    gsl_multimin_fdfminimizer *bfgs;
    gsl_vector *unknowns;
};

minimizer *tnt_minimizer_create(size_t most_stacks)
{
    minimizer *m = calloc(1, sizeof *m);
    if (!m)
        return NULL;
    size_t size = UNKNOWNS_PER_STACK * most_stacks;
    m->bfgs = gsl_multimin_fdfminimizer_alloc(gsl_multimin_fdfminimizer_vector_bfgs2, size);
    m->unknowns = gsl_vector_alloc(size);
    if (m->bfgs && m->unknowns)
        return m;
    tnt_minimizer_free(m);
    return NULL;
}

void tnt_minimizer_free(minimizer *m)
{
    if (!m)
        return;
    gsl_multimin_fdfminimizer_free(m->bfgs);
    gsl_vector_free(m->unknowns);
    free(m);
}

static double value_at(const gsl_vector *x, void *context)
{
    return tnt_lagrangian_value(context, x->data, NULL);
}

static void value_and_gradient_at(const gsl_vector *x, void *context, double *value,
                                  gsl_vector *gradient)
{
    gsl_vector_set_zero(gradient);
    *value = tnt_lagrangian_value(context, x->data, gradient->data);
}

static void gradient_at(const gsl_vector *x, void *context, gsl_vector *gradient)
{
    double value = 0;
    value_and_gradient_at(x, context, &value, gradient);
}

/* Leaves the stacks at the last point that was a number. */
static void descend(minimizer *m, lagrangian *l, double flat_enough)
{
    gsl_multimin_function_fdf function = {value_at, gradient_at, value_and_gradient_at,
                                          m->unknowns->size, l};
    int status =
        gsl_multimin_fdfminimizer_set(m->bfgs, &function, m->unknowns, FIRST_STEP, LINE_TOLERANCE);
    for (int i = 0; status == GSL_SUCCESS && i < MOST_ITERATIONS &&
                    gsl_blas_dnrm2(m->bfgs->gradient) > flat_enough;
         i++) {
        double before = m->bfgs->f;
        status = gsl_multimin_fdfminimizer_iterate(m->bfgs);
        if (status != GSL_SUCCESS || !(m->bfgs->f < before))
            break;
        gsl_vector_memcpy(m->unknowns, m->bfgs->x);
    }
    value_at(m->unknowns, l);
}

bool tnt_minimize(minimizer *m, lagrangian *l, double precision)
{
    gsl_vector_set_zero(m->unknowns);
    tnt_lagrangian_begin(l, m->unknowns->data);
    double change = 1;
    double growth = 1;
    double flat_enough = 1e-3;
    for (int round = 0; round < MOST_ROUNDS && l->penalty < MOST_PENALTY; round++) {
        descend(m, l, flat_enough);
        double before = change;
        change = tnt_lagrangian_update(l, growth);
        if (change <= precision && flat_enough <= 100 * precision)
            break;
        growth = change > before / 4 && change > precision ? PENALTY_GROWTH : 1;
        flat_enough = clamp(change, 10 * precision, flat_enough);
    }
    for (varied_stack *v = l->stacks; v < l->stacks + l->stack_count; v++) {
        v->offset = tnt_cell_project(&v->offsets, v->offset).offset;
        v->count = clamp(v->count, v->counts.lo, v->counts.hi);
    }
    return change <= NEARLY_MET;
}
