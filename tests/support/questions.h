/* Random questions to ask of a cannon. */
#ifndef TEST_QUESTIONS_H
#define TEST_QUESTIONS_H

#include "trial.h"

/* Picks the projectile, and where it starts. */
trial random_trial(rng *r);

/* Picks a target near where some design of the cannon lands, and perhaps a tolerance, an objective,
 * a limit on the charges, a floor and a ceiling. */
void ask_random_question(rng *r, trial *t);

/* Gives most quantities a `now`, which its limits need not allow, and asks for fewest changes. */
void ask_for_changes(rng *r, trial *t);

#endif
