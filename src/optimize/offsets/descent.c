/* With its counts and T held, a target's miss is smooth in the offsets. Whether it is hit is not,
 * so gsl_multimin is given a soft step at the tolerance, and then steeper ones. */
#include "optimize/offsets/stages.h"

#include <gsl/gsl_errno.h>
#include <gsl/gsl_multimin.h>
#include <stdlib.h>

/* A component with steps this fine is moved as if it had none, and then rounded. */
#define FINE_STEP 0.002

enum { MOST_ITERATIONS = 25, STEPS_PER_MOVER = 8 };

/* A target costs u/(1 + u), where u is (miss/radius)^2 squared `steepness` times, and a little for
 * the miss itself. */
typedef struct {
    int steepness;
    double radius;      /* In tolerances. */
    double miss_weight; /* For each radius of miss. */
} soft_step;

typedef struct {
    cell allowed;
    projection at;
    double exposure;
    vec3 aimed_push;
    vec3 push_change; /* Since it was aimed. */
    vec3 pull;        /* The cost's slope in the push. */
} mover;

typedef struct {
    const placing *task;
    const aiming *aimed;
    mover *movers;
    vec3 *rounded; /* Room for a cannon. */
    soft_step step;
    uint64_t work;
} descent;

static vec3 offset_of(const placing *task, size_t stack, const vec3 *places)
{
    return tnt_place_to_offset(task->spec, &task->spec->stacks[stack], places[stack]);
}

/* False if nothing of it can move smoothly. */
static bool set_up_mover(mover *m, const placing *task, size_t stack, const vec3 *places)
{
    const stack_limits *limits = &task->limits.stacks[stack];
    span allowed[AXES];
    for (int axis = 0; axis < AXES; axis++) {
        const quantity *q = &limits->place[axis];
        double now = places[stack].axis[axis];
        bool is_smooth = q->form == QUANTITY_RANGE && q->step <= FINE_STEP;
        allowed[axis] = is_smooth ? limits->places[axis] : (span){now, now};
    }
    m->allowed = tnt_places_cell(&task->limits, stack, allowed);
    m->aimed_push = tnt_cannon_push(&task->gun, stack, places[stack]);
    double full =
        vec3_length(tnt_push(offset_of(task, stack, places), task->gun.physics.eye_height));
    m->exposure = full > 0 ? vec3_length(m->aimed_push) / full : 0;
    return !places_are_one(allowed);
}

static void push_from(const descent *d, mover *m, vec3 offset)
{
    vec3 push = vec3_scale(tnt_push(offset, d->task->gun.physics.eye_height), m->exposure);
    m->push_change = vec3_sub(push, m->aimed_push);
}

/* Of a target's held settings, the one that now lands nearest, and its way from the target. */
static const held_setting *nearest_setting(const descent *d, size_t target, vec3 *way)
{
    const held_target *held = &d->aimed->targets[target];
    box3 box = target_box(&d->task->request->targets[target]);
    const held_setting *nearest = NULL;
    for (const held_setting *s = held->settings; s < held->settings + held->count; s++) {
        vec3 push = VEC3_ZERO;
        for (size_t i = 0; i < d->task->mover_count; i++)
            push = vec3_add_scaled(push, s->counts[i], d->movers[i].push_change);
        vec3 landing = vec3_add(s->landing, vec3_mul(s->reach, push));
        vec3 off = vec3_sub(landing, box_nearest(&box, landing));
        if (!nearest || vec3_dot(off, off) < vec3_dot(*way, *way)) {
            nearest = s;
            *way = off;
        }
    }
    return nearest;
}

/* Adds the target's slope to each mover's pull. */
static double cost_of_target(const descent *d, size_t target)
{
    const double rounding = 0.01; /* Of the miss's point at 0, in radii. */
    vec3 way = VEC3_ZERO;
    const held_setting *setting = nearest_setting(d, target, &way);
    if (!setting)
        return 0;
    double tolerance = d->task->spec->info.tolerance;
    double radius = d->step.radius * greater(tolerance - setting->doubt, tolerance / 10);
    double squared = vec3_dot(way, way) / square(radius) + square(rounding);
    double u = lesser(squared, 1e4);
    double power = 1;
    for (int i = 0; i < d->step.steepness; i++) {
        u *= u;
        power *= 2;
    }
    /* The miss counts as itself nearby, and as its root far off, where it will not be hit. */
    double miss = sqrt(squared);
    double eased = sqrt(1 + miss / 2);
    double slope = (squared < 1e4 ? power * u / (squared * square(1 + u)) : 0) +
                   d->step.miss_weight / (2 * miss * eased);
    vec3 pull = vec3_scale(vec3_mul(way, setting->reach), 2 * slope / square(radius));
    for (size_t i = 0; i < d->task->mover_count; i++)
        d->movers[i].pull = vec3_add_scaled(d->movers[i].pull, setting->counts[i], pull);
    return u / (1 + u) + d->step.miss_weight * 4 * eased;
}

/* GSL takes no bounds, so each offset is projected within its limits. */
static void place_movers(const descent *d, const gsl_vector *x)
{
    for (size_t i = 0; i < d->task->mover_count; i++) {
        mover *m = &d->movers[i];
        m->at = tnt_cell_project(&m->allowed, vec3_load(x->data + AXES * i));
        m->pull = VEC3_ZERO;
        push_from(d, m, m->at.offset);
    }
}

static void cost_and_gradient(const gsl_vector *x, void *context, double *cost,
                              gsl_vector *gradient)
{
    descent *d = context;
    d->work += (d->task->request->target_count + STEPS_PER_MOVER) * d->task->mover_count;
    place_movers(d, x);
    *cost = 0;
    for (size_t target = 0; target < d->task->request->target_count; target++)
        *cost += cost_of_target(d, target);
    for (size_t i = 0; gradient && i < d->task->mover_count; i++) {
        const mover *m = &d->movers[i];
        mat3 jacobian = tnt_push_jacobian(m->at.offset, d->task->gun.physics.eye_height);
        vec3 slope = VEC3_ZERO;
        for (int axis = 0; axis < AXES; axis++)
            slope = vec3_add_scaled(slope, m->exposure * m->pull.axis[axis], jacobian.row[axis]);
        vec3_store(tnt_projection_slope(&m->at, slope), gradient->data + AXES * i);
    }
}

static double cost_alone(const gsl_vector *x, void *context)
{
    double cost = 0;
    cost_and_gradient(x, context, &cost, NULL);
    return cost;
}

static void gradient_alone(const gsl_vector *x, void *context, gsl_vector *gradient)
{
    double cost = 0;
    cost_and_gradient(x, context, &cost, gradient);
}

/* Moves `x` downhill. */
static void minimize(descent *d, gsl_multimin_fdfminimizer *minimizer, gsl_vector *x)
{
    const double line_tolerance = 0.5;
    const double least_gain = 1e-3;
    double first_step = 0.003 * d->step.radius * d->task->spec->info.tolerance;
    gsl_multimin_function_fdf cost = {cost_alone, gradient_alone, cost_and_gradient, x->size, d};
    if (gsl_multimin_fdfminimizer_set(minimizer, &cost, x, first_step, line_tolerance))
        return;
    for (int i = 0, slow = 0; i < MOST_ITERATIONS && slow < 2; i++) {
        double before = minimizer->f;
        if (gsl_multimin_fdfminimizer_iterate(minimizer) || !(minimizer->f <= before))
            return;
        gsl_vector_memcpy(x, minimizer->x);
        slow = before - minimizer->f < least_gain ? slow + 1 : 0;
    }
}

static score held_score(const descent *d)
{
    score sum = {0};
    for (size_t target = 0; target < d->task->request->target_count; target++) {
        vec3 way = VEC3_ZERO;
        const held_setting *setting = nearest_setting(d, target, &way);
        double miss = setting ? vec3_length(way) + setting->doubt : NO_SHOT_MISS;
        sum.hits += setting && miss <= d->task->spec->info.tolerance;
        sum.miss += miss;
    }
    return sum;
}

static void keep_if_better(const descent *d, const gsl_vector *x, vec3 *places, score *best)
{
    const placing *task = d->task;
    place_movers(d, x);
    copy_places(task, d->rounded, places);
    for (size_t i = 0; i < task->mover_count; i++) {
        size_t stack = task->movers[i];
        d->rounded[stack] = tnt_places_snap(&task->limits, stack, task->limits.stacks[stack].places,
                                            d->movers[i].at.offset);
        if (!tnt_place_keeps_distance(&task->limits, stack, d->rounded[stack]))
            return;
        push_from(d, &d->movers[i], offset_of(task, stack, d->rounded));
    }
    score found = held_score(d);
    if (score_beats(found, *best)) {
        *best = found;
        copy_places(task, places, d->rounded);
    }
}

/* While few targets are hit, the step starts as wide as the miss of the next one. */
static double first_radius(const descent *d)
{
    double least = INFINITY;
    double tolerance = d->task->spec->info.tolerance;
    for (size_t target = 0; target < d->task->request->target_count; target++) {
        vec3 way = VEC3_ZERO;
        if (nearest_setting(d, target, &way) && vec3_length(way) > tolerance)
            least = lesser(least, vec3_length(way));
    }
    return isinf(least) ? 1 : least / tolerance;
}

static void descend_by_stages(descent *d, gsl_multimin_fdfminimizer *minimizer, gsl_vector *x,
                              vec3 *places, score *best)
{
    const soft_step STAGES[] = {{1, 1.3, 0.1}, {2, 1.1, 0.1}, {4, 1, 0.1}};
    d->step = (soft_step){0, first_radius(d), 0};
    while (d->step.radius > 2) {
        minimize(d, minimizer, x);
        d->step.radius /= 4;
    }
    for (size_t i = 0; i < sizeof STAGES / sizeof *STAGES; i++) {
        d->step = STAGES[i];
        minimize(d, minimizer, x);
        keep_if_better(d, x, places, best);
    }
    if (best->hits < d->task->request->target_count)
        return;
    d->step = (soft_step){4, 1, 2};
    minimize(d, minimizer, x);
    keep_if_better(d, x, places, best);
}

tnt_status tnt_fit_offsets(const placing *task, const aiming *aimed, vec3 *places, score *promise,
                           uint64_t *work, tnt_message *error)
{
    size_t unknowns = AXES * task->mover_count;
    descent d = {.task = task,
                 .aimed = aimed,
                 .movers = calloc(task->mover_count, sizeof *d.movers),
                 .rounded = calloc(task->spec->stack_count, sizeof *d.rounded)};
    gsl_vector *x = gsl_vector_alloc(unknowns);
    gsl_multimin_fdfminimizer *minimizer =
        gsl_multimin_fdfminimizer_alloc(gsl_multimin_fdfminimizer_vector_bfgs2, unknowns);
    bool has_memory = d.movers && d.rounded && x && minimizer;
    bool can_move = false;
    for (size_t i = 0; has_memory && i < task->mover_count; i++) {
        can_move |= set_up_mover(&d.movers[i], task, task->movers[i], places);
        vec3_store(offset_of(task, task->movers[i], places), x->data + AXES * i);
    }
    *promise = aimed->found;
    if (can_move)
        descend_by_stages(&d, minimizer, x, places, promise);
    *work += d.work;
    gsl_multimin_fdfminimizer_free(minimizer);
    gsl_vector_free(x);
    free(d.movers);
    free(d.rounded);
    return has_memory ? TNT_OK : OUT_OF_MEMORY(error);
}
