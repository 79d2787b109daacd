/* The continuous work: with the counts and T chosen, moves offsets until the push meets its goal.
 * The only code that calls GSL. */
#ifndef TNT_POLISH_H
#define TNT_POLISH_H

#include "solve/residual.h"

typedef struct polisher polisher;

/* NULL if memory ran out. */
polisher *tnt_polisher_create(void);
void tnt_polisher_free(polisher *p);

/* Moves each mover's offset from where it is to a local optimum, giving up early on one that
 * plainly misses by more than `allowed`. Returns the miss in blocks. */
double tnt_polish(polisher *p, push_system *system, double allowed);

#endif
