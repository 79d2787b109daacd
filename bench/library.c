/* Times the library on seeded workloads. Prints one line of JSON for the workload named. */
#include "stopwatch.h"
#include "trial.h"

#include <gsl/gsl_errno.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

enum { CASES = 1000, REPEATS = 5 };

/* Makes a problem, and a design that the answer must not rank behind, if it knows one. */
typedef trial (*workload)(rng *r, int index, trial_design *rival);

static trial free_stacks(rng *r, int stack_count)
{
    trial t = default_trial();
    double bearing = uniform(r, 0, 6.283185307179586);
    double distance = uniform(r, 30, 1500);
    aim_at_point(&t,
                 (double[]){distance * cos(bearing), uniform(r, -40, 40), distance * sin(bearing)});
    t.stack_count = stack_count;
    return t;
}

static trial one_stack(rng *r, int index, trial_design *rival)
{
    (void)index;
    (void)rival;
    return free_stacks(r, 1);
}

static trial four_stacks(rng *r, int index, trial_design *rival)
{
    (void)index;
    (void)rival;
    return free_stacks(r, 4);
}

/* Four stacks, each free within its own box, and every count from 0 to 64. */
static trial four_boxes(rng *r, int index, trial_design *rival)
{
    (void)index;
    trial t = freed_design(r, &BODIES[0], 4, rival);
    t.tolerance = 0.5;
    t.ticks = range(1, 71, 1);
    for (int k = 0; k < 4; k++) {
        t.stacks[k].count = range(0, 64, 1);
        for (int axis = 0; axis < 3; axis++)
            t.stacks[k].offset[axis] = range(rival->offsets[k][axis] - uniform(r, 0, 1.5),
                                             rival->offsets[k][axis] + uniform(r, 0, 1.5), 0);
    }
    return t;
}

static trial freed(rng *r, int index, trial_design *rival)
{
    return freed_design(r, &BODIES[0], 1 + index % MOST_STACKS, rival);
}

/* A built cannon of four stacks, and a target that some other counts and T hit. */
static trial four_built(rng *r, int index, trial_design *rival)
{
    (void)index;
    trial t = freed_design(r, &BODIES[0], 4, rival);
    t.tolerance = 0.5;
    t.ticks = range(1, 71, 2);
    t.ticks.has_now = true;
    t.ticks.now = 1 + 2 * between(r, 0, 35);
    rival->ticks |= 1;
    for (int k = 0; k < 4; k++) {
        t.stacks[k].count = range(0, 64, 1);
        t.stacks[k].count.has_now = true;
        t.stacks[k].count.now = chance(r, 0.5) ? rival->counts[k] : between(r, 1, 40);
        for (int axis = 0; axis < 3; axis++)
            t.stacks[k].offset[axis] = fixed(rival->offsets[k][axis]);
    }
    aim_at_point(&t, fly_by_ticks(&t, rival).position);
    return t;
}

static trial four_tuned(rng *r, int index, trial_design *rival)
{
    trial t = four_built(r, index, rival);
    t.minimize = "changes";
    return t;
}

static int by_value(const void *a, const void *b)
{
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

static bool is_good(const trial *t, const tnt_result *result, const trial_design *rival)
{
    if (!result->hit)
        return false;
    trial_design found = design_of_shot(result->solutions[0]);
    outcome flown = fly_by_ticks(t, &found);
    outcome rival_flown = fly_by_ticks(t, rival);
    return flown.miss <= t->tolerance && !broken_limit(t, &found, &flown) &&
           (rival->ticks == 0 || compare_rank(t, &found, &flown, rival, &rival_flown) <= 0);
}

static int measure(workload make, size_t top)
{
    static double times[CASES];
    int good = 0;
    int proven = 0;
    for (int i = 0; i < CASES; i++) {
        rng r = {(uint64_t)i + 5000000};
        trial_design rival = {0};
        trial t = make(&r, i, &rival);
        tnt_options options = TNT_OPTIONS_DEFAULT;
        options.top = top;
        solved s = solve_text(trial_json(&t), &options);
        if (!s.result)
            return 1;
        int repeats = s.result->work < 100000 ? REPEATS : 1;
        double start = seconds();
        for (int repeat = 0; repeat < repeats; repeat++)
            tnt_solver_solve(s.solver, NULL, &s.result, NULL);
        times[i] = (seconds() - start) / repeats;
        good += is_good(&t, s.result, &rival);
        proven += s.result->proven;
        solved_free(&s);
    }
    qsort(times, CASES, sizeof *times, by_value);
    printf("{\"cases\": %d, \"good\": %d, \"proven\": %d, \"median\": %g, \"p99\": %g, \"worst\": "
           "%g}\n",
           CASES, good, proven, times[CASES / 2], times[CASES * 99 / 100], times[CASES - 1]);
    return 0;
}

int main(int argc, char **argv)
{
    static const struct {
        const char *name;
        workload make;
    } WORKLOADS[] = {{"one-stack", one_stack},   {"four-stacks", four_stacks},
                     {"four-boxes", four_boxes}, {"freed", freed},
                     {"four-built", four_built}, {"four-tuned", four_tuned}};
    gsl_set_error_handler_off();
    for (size_t i = 0; argc == 3 && i < sizeof WORKLOADS / sizeof *WORKLOADS; i++)
        if (strcmp(argv[1], WORKLOADS[i].name) == 0)
            return measure(WORKLOADS[i].make, strtoul(argv[2], NULL, 10));
    fputs("usage: bench_library WORKLOAD TOP\n", stderr);
    return 2;
}
