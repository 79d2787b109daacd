/* Over level ground a landing and a slide are linear in the level pushes, once the upward ones, or
 * lifts, have decided when each shot lands. So only the lifts need to be searched for. */
#include "calibrate/stages.h"

enum { GENERATIONS_PER_STACK = 100, PUSH_SAMPLES = 200 };

static void find_launches(const fit *f, lift_walk *walk)
{
    walk->origin = tnt_applied_pushes(f);
    for (size_t i = 0; i < f->shot_count; i++)
        walk->launches[i] = tnt_fit_launch(f, &f->shots[i]);
}

/* Sets each kept shot's reach, and its residual if the level pushes were the origin's. */
static void land_shots(fit *f, const lift_walk *walk, const push_set *pushes, double *reach,
                       vec3 *gaps)
{
    vec3 start = spec_start(&f->trial);
    for (size_t i = 0; i < f->shot_count; i++) {
        const fired_shot *shot = &f->shots[i];
        vec3 launch = walk->launches[i];
        reach[i] = 0;
        gaps[i] = VEC3_ZERO;
        if (shot->shown.is_outlier)
            continue;
        for (size_t k = 0; k < f->fitted_count; k++)
            launch.y += shot->counts[f->fitted[k]] * (pushes->of[k].y - walk->origin.of[k].y);
        double height = 0;
        f->work += STEPS_PER_FORMULA;
        if (!tnt_crater_find(&f->craters, &shot->level, launch.y, (int)shot->shown.ticks, &reach[i],
                             &height)) {
            vec3 flown = tnt_fit_coast(f, shot, vec3_of(1, launch.y, 0));
            reach[i] = flown.x - start.x;
            height = flown.y;
        }
        vec3 end = vec3_of(start.x + reach[i] * launch.x, height, start.z + reach[i] * launch.z);
        gaps[i] = shot_residual(shot, vec3_add(end, shot->correction));
    }
}

/* Solves a positive definite system in place. With so few rows, GSL's calls cost several times the
 * arithmetic, and this is the search's inner loop. */
static void eliminate(double *matrix, size_t n, double ridge, vec3 *sides)
{
    for (size_t a = 0; a < n; a++) {
        double inverse = 1 / (matrix[a * n + a] + ridge);
        for (size_t b = a + 1; b < n; b++)
            matrix[a * n + b] *= inverse;
        sides[a] = vec3_scale(sides[a], inverse);
        for (size_t row = 0; row < n; row++) {
            if (row == a)
                continue;
            for (size_t b = a + 1; b < n; b++)
                matrix[row * n + b] -= matrix[row * n + a] * matrix[a * n + b];
            sides[row] = vec3_add_scaled(sides[row], -matrix[row * n + a], sides[a]);
        }
    }
}

/* Given the lifts, finds the level pushes and the cost. A slight ridge keeps what the shots leave
 * open near the origin. */
static void complete_pushes(fit *f, const lift_walk *walk, push_set *pushes)
{
    size_t n = f->fitted_count;
    double reach[MAX_SHOTS];
    vec3 gaps[MAX_SHOTS];
    double normal[MAX_FITTED_STACKS * MAX_FITTED_STACKS];
    vec3 moves[MAX_FITTED_STACKS];
    double largest = 0;
    land_shots(f, walk, pushes, reach, gaps);
    for (size_t a = 0; a < n; a++) {
        vec3 pull = VEC3_ZERO;
        for (size_t i = 0; i < f->shot_count; i++)
            pull = vec3_add_scaled(pull, reach[i] * f->shots[i].counts[f->fitted[a]], gaps[i]);
        moves[a] = vec3_of(pull.x, 0, pull.z);
        for (size_t b = 0; b <= a; b++) {
            double sum = 0;
            for (size_t i = 0; i < f->shot_count; i++)
                sum += square(reach[i]) * f->shots[i].counts[f->fitted[a]] *
                       f->shots[i].counts[f->fitted[b]];
            normal[a * n + b] = normal[b * n + a] = sum;
            largest = greater(largest, sum);
        }
    }
    eliminate(normal, n, 1e-11 * (1 + largest), moves);

    pushes->cost = 0;
    for (size_t i = 0; i < f->shot_count; i++) {
        vec3 gap = gaps[i];
        for (size_t k = 0; k < n; k++)
            gap = vec3_add_scaled(gap, -reach[i] * f->shots[i].counts[f->fitted[k]], moves[k]);
        pushes->cost += vec3_dot(gap, gap);
    }
    for (size_t k = 0; k < n; k++) {
        pushes->of[k].x = walk->origin.of[k].x + moves[k].x;
        pushes->of[k].z = walk->origin.of[k].z + moves[k].z;
        /* No charge pushes by more than 1. */
        pushes->cost += square(1e3 * greater(vec3_length(pushes->of[k]) - 1, 0));
    }
}

/* About how far down and up each stack can push within its limits. */
static void find_lifts(fit *f, span *lifts)
{
    const double margin = 0.1;
    for (size_t k = 0; k < MAX_FITTED_STACKS; k++)
        lifts[k] = (span){INFINITY, -INFINITY};
    for (int sample = 0; sample < PUSH_SAMPLES; sample++) {
        estimate e = tnt_start_at_random(f);
        tnt_fit_apply(f, e.values);
        for (size_t k = 0; k < f->fitted_count; k++) {
            double lift = f->pushes[f->fitted[k]].y;
            lifts[k] = span_including(span_including(lifts[k], lift - margin), lift + margin);
        }
    }
}

static const push_set *pick(fit *f, const lift_walk *walk)
{
    return &walk->population[gsl_rng_uniform_int(f->random, POPULATION)];
}

/* Differential evolution, since the cost is a staircase with a long narrow valley. */
static void breed(fit *f, lift_walk *walk, push_set *parent)
{
    push_set child = *pick(f, walk);
    const push_set *from = pick(f, walk);
    const push_set *to = pick(f, walk);
    double stride = 0.3 + 0.6 * gsl_rng_uniform(f->random);
    if (from == to)
        return;
    for (size_t k = 0; k < f->fitted_count; k++)
        child.of[k].y += stride * (from->of[k].y - to->of[k].y);
    complete_pushes(f, walk, &child);
    if (child.cost < parent->cost)
        *parent = child;
}

static bool have_converged(const push_set *population)
{
    span costs = {INFINITY, -INFINITY};
    for (size_t i = 0; i < POPULATION; i++)
        costs = span_including(costs, population[i].cost);
    return costs.hi <= costs.lo * 1.02 + 1e-9;
}

estimate tnt_start_from_craters(fit *f)
{
    span lifts[MAX_FITTED_STACKS];
    lift_walk walk;
    push_set *population = walk.population;
    find_lifts(f, lifts);
    tnt_apply_guess(f);
    find_launches(f, &walk);
    for (size_t i = 0; i < POPULATION; i++) {
        population[i] = walk.origin;
        for (size_t k = 0; k < f->fitted_count; k++)
            population[i].of[k].y = fit_draw(f, lifts[k]);
        complete_pushes(f, &walk, &population[i]);
    }
    size_t births = f->fitted_count * GENERATIONS_PER_STACK * POPULATION;
    for (size_t i = 0; i < births && tnt_fit_goes_on(f, FIT_WORK_LIMIT); i++) {
        if (i % POPULATION == 0 && have_converged(population))
            break;
        breed(f, &walk, &population[i % POPULATION]);
    }
    const push_set *best = population;
    for (size_t i = 1; i < POPULATION; i++)
        best = population[i].cost < best->cost ? &population[i] : best;
    return tnt_values_for_pushes(f, best);
}

estimate tnt_values_for_lifts(fit *f)
{
    lift_walk walk;
    find_launches(f, &walk);
    push_set pushes = walk.origin;
    complete_pushes(f, &walk, &pushes);
    return tnt_values_for_pushes(f, &pushes);
}

/* Most walkers start a few landing ticks away, to find the stairs that do not adjoin this one. */
void tnt_lift_walk_begin(fit *f, lift_walk *walk, double most_cost)
{
    find_launches(f, walk);
    walk->most_cost = most_cost;
    for (size_t i = 0; i < POPULATION; i++) {
        double scatter = LANDING_BLUR * square((double)i / POPULATION);
        walk->population[i] = walk->origin;
        for (size_t k = 0; k < f->fitted_count; k++)
            walk->population[i].of[k].y += fit_draw(f, (span){-scatter, scatter});
        complete_pushes(f, walk, &walk->population[i]);
    }
}

/* The gap between two walkers has the shape of the valley. A nudge of any size spreads them. */
bool tnt_lift_walk_step(fit *f, lift_walk *walk, estimate *found)
{
    push_set *walker = &walk->population[gsl_rng_uniform_int(f->random, POPULATION)];
    const push_set *from = pick(f, walk);
    const push_set *to = pick(f, walk);
    double stride = gsl_rng_uniform(f->random);
    double nudge = 0.02 * square(square(gsl_rng_uniform(f->random)));
    push_set next = *walker;
    for (size_t k = 0; k < f->fitted_count; k++)
        next.of[k].y += stride * (to->of[k].y - from->of[k].y) + fit_draw(f, (span){-nudge, nudge});
    complete_pushes(f, walk, &next);
    if (next.cost <= greater(walk->most_cost, walker->cost))
        *walker = next;
    if (!(next.cost <= walk->most_cost))
        return false;
    *found = tnt_values_for_pushes(f, &next);
    return true;
}
