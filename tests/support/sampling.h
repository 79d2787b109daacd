/* Dense samples of the designs that hit, to hold a least apex or sensitivity against. */
#ifndef TEST_SAMPLING_H
#define TEST_SAMPLING_H

#include "trial.h"

/* Stacks that are free, boxed, stepped or fixed, around a design that hits. */
trial continuous_trial(rng *r, trial_design *truth);

/* How far `found` is above the best hit sampled, from it and from `planted`: in blocks of apex, or
 * as a share of the sensitivity. INFINITY if it is no hit itself. */
double excess_over_samples(rng *r, const trial *t, const trial_design *found,
                           const trial_design *planted, int samples);

#endif
