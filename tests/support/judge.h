/* Holds the solver's answers against the per-tick rule and against brute force. */
#ifndef TEST_JUDGE_H
#define TEST_JUDGE_H

#include "checks.h"
#include "trial.h"

enum { MOST_KEPT = 5 };

/* Steps of work past which check_hurried_proofs would make a test slow. */
enum { HURRIED_BELOW = 30000 };

typedef struct {
    trial_design design;
    outcome flown;
} judged;

typedef struct {
    int count;
    judged best[MOST_KEPT];
} true_ranking;

/* Fails the test, showing the problem. */
_Noreturn void fail_trial(const trial *t, const char *what);

static inline void require(bool holds, const trial *t, const char *what)
{
    if (!holds)
        fail_trial(t, what);
}

/* Flies a shot again, and checks its figures and every limit. */
judged judge_shot(const trial *t, const tnt_shot *shot);

/* Solves `json` again under work limits from 1 to a few times `work`, and fails if one of them
 * proves a first design that `rival` beats. */
void check_hurried_proofs(const trial *t, const char *json, uint64_t work, const judged *rival);

/* Tries every design. A continuous range is sampled at `samples` values, both ends included. */
true_ranking brute_force(const trial *t, int top, int samples);

/* The level range of the hit that goes furthest; negative if there is none. */
double longest_by_brute_force(const trial *t);

#endif
