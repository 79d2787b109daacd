/* Differential evolution (Storn and Price) on the replay alone, for the hits that no formula
 * foresees: those that graze a block, or come from a stack that scatters. */
#ifndef TNT_EVOLUTION_H
#define TNT_EVOLUTION_H

#include "solve/referee.h"

enum { POPULATION = 32 };

typedef struct {
    design plans[POPULATION];
    double shortfalls[POPULATION];
} population;

/* A zeroed one may be released. */
tnt_status tnt_population_init(population *all, size_t stack_count, tnt_message *error);
void tnt_population_release(population *all);

/* Starts from the referee's nearest misses, and stops at a hit or when it gains no more. */
void tnt_evolve(population *all, referee *r);

#endif
