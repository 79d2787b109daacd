#include "sampling.h"

#include <math.h>

static double sample_near(rng *r, const values *v, double at, double spread)
{
    double value = at + spread * uniform(r, -1, 1) * fmin(v->max - v->min, 64);
    value = fmin(fmax(value, v->min), v->max);
    return v->step > 0 ? v->min + v->step * round((value - v->min) / v->step) : value;
}

/* Gives one stack the offset, allowed or not, that lands on a point in or at the edge of the
 * tolerance. */
static void aim_stack(rng *r, const trial *t, trial_design *d, int k)
{
    double count = d->counts[k];
    d->counts[k] = 0;
    outcome without = fly_by_ticks(t, d);
    trial faster = *t;
    faster.velocity[0] += 1;
    double reach = fly_by_ticks(&faster, d).position[0] - without.position[0];
    d->counts[k] = count;
    double way[3] = {uniform(r, -1, 1), 0, 0};
    way[1] = chance(r, 0.3) ? -100 : uniform(r, -1, 1);
    way[2] = uniform(r, -1, 1);
    double edge = t->tolerance * (chance(r, 0.7) ? 0.999999 : uniform(r, 0, 1)) /
                  hypot(hypot(way[0], way[1]), way[2]);
    double push[3];
    for (int axis = 0; axis < 3; axis++)
        push[axis] = (uniform(r, t->target.min[axis], t->target.max[axis]) + edge * way[axis] -
                      without.position[axis]) /
                     reach / count;
    double strength = hypot(hypot(push[0], push[1]), push[2]);
    double rise = t->body->eye * push[1] / strength;
    double to_eye = rise + sqrt(pow(8 - 8 * strength, 2) - pow(t->body->eye, 2) + rise * rise);
    for (int axis = 0; axis < 3 && isfinite(to_eye); axis++)
        d->offsets[k][axis] = push[axis] / strength * to_eye - (axis == 1 ? t->body->eye : 0);
}

/* The least figure of the hits among samples, both far and wide and ever nearer to the best so far.
 */
static double least_sampled(rng *r, const trial *t, trial_design best, int samples)
{
    double least = INFINITY;
    for (int i = 0; i < samples; i++) {
        trial_design d = best;
        double spread = i == 0 ? 0 : pow(10, uniform(r, -3, 0));
        d.ticks = (int)sample_near(r, &t->ticks, d.ticks, spread);
        for (int k = 0; k < t->stack_count; k++) {
            d.counts[k] = sample_near(r, &t->stacks[k].count, d.counts[k], spread);
            for (int axis = 0; axis < 3; axis++)
                d.offsets[k][axis] =
                    sample_near(r, &t->stacks[k].offset[axis], d.offsets[k][axis], spread);
        }
        int aimed = between(r, 0, t->stack_count - 1);
        if (i % 2 && d.counts[aimed] > 0)
            aim_stack(r, t, &d, aimed);
        outcome flown = fly_by_ticks(t, &d);
        if (flown.miss > t->tolerance || broken_limit(t, &d, &flown))
            continue;
        double figure = figure_by_ticks(t, &d, &flown);
        best = figure < least ? d : best;
        least = fmin(least, figure);
    }
    return least;
}

double excess_over_samples(rng *r, const trial *t, const trial_design *found,
                           const trial_design *planted, int samples)
{
    outcome flown = fly_by_ticks(t, found);
    if (flown.miss > t->tolerance || broken_limit(t, found, &flown))
        return INFINITY;
    double figure = figure_by_ticks(t, found, &flown);
    double least = least_sampled(r, t, *planted, samples / 2);
    least = fmin(least, least_sampled(r, t, *found, samples / 2));
    return t->minimize[0] == 'a' || least == 0 ? figure - least : figure / least - 1;
}

trial continuous_trial(rng *r, trial_design *truth)
{
    static const double TOLERANCES[] = {0.01, 0.5, 0.5, 4, 20};
    const body *projectile = &BODIES[chance(r, 0.6) ? 0 : between(r, 0, BODY_COUNT - 1)];
    trial t = freed_design(r, projectile, between(r, 1, 3), truth);
    for (int k = 0; k < t.stack_count; k++) {
        int kind = between(r, 0, 3);
        for (int axis = 0; axis < 3 && kind > 0; axis++) {
            double at = truth->offsets[k][axis];
            double below = uniform(r, 0, 1.5);
            t.stacks[k].offset[axis] =
                kind == 1 ? range(-8, 8, 0) : range(at - below, at + uniform(r, 0, 1.5), 0);
            if (kind == 3 && axis == 1)
                t.stacks[k].offset[axis] = range(at - 0.5, at + 0.5, 0.25);
        }
        t.stacks[k].count = chance(r, 0.5) ? range(0, 64, 1) : t.stacks[k].count;
    }
    outcome flown = fly_by_ticks(&t, truth);
    t.ticks = chance(r, 0.5) ? range(1, 80, 1) : t.ticks;
    t.tolerance = TOLERANCES[between(r, 0, 4)];
    t.target.max[between(r, 0, 2)] += chance(r, 0.3) ? 10 : 0;
    t.max_charges = chance(r, 0.3) ? flown.total + 2 : INFINITY;
    t.floor = chance(r, 0.2) ? flown.lowest - 0.1 : -INFINITY;
    t.ceiling = chance(r, 0.2) ? flown.highest + 0.1 : INFINITY;
    return t;
}
