/* Times the least apex or sensitivity on seeded problems, and holds each answer against dense
 * samples. Prints one line of JSON. */
#include "sampling.h"
#include "stopwatch.h"

#include <gsl/gsl_errno.h>
#include <math.h>
#include <stdio.h>

enum { CASES = 300, SAMPLES = 10000 };

static int by_value(const void *a, const void *b)
{
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

int main(int argc, char **argv)
{
    if (argc != 2) {
        fputs("usage: bench_figures apex|sensitivity\n", stderr);
        return 2;
    }
    static double times[CASES];
    int proven = 0;
    double excess = 0;
    gsl_set_error_handler_off();
    for (int i = 0; i < CASES; i++) {
        rng r = {(uint64_t)i + 6000000};
        trial_design planted;
        trial t = continuous_trial(&r, &planted);
        t.minimize = argv[1];
        double start = seconds();
        solved s = solve_text(trial_json(&t), NULL);
        times[i] = seconds() - start;
        if (!s.result || !s.result->hit)
            return 1;
        trial_design found = design_of_shot(s.result->solutions[0]);
        excess = fmax(excess, excess_over_samples(&r, &t, &found, &planted, SAMPLES));
        proven += s.result->proven;
        solved_free(&s);
    }
    qsort(times, CASES, sizeof *times, by_value);
    printf("{\"proven\": %d, \"excess\": %g, \"median\": %g, \"worst\": %g}\n", proven, excess,
           times[CASES / 2], times[CASES - 1]);
    return 0;
}
