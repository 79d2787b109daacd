/* Puts what a reader accepted to every use, at little cost. */
#ifndef FUZZ_EXERCISE_H
#define FUZZ_EXERCISE_H

#include "promises.h"

/* One that gives up early; NULL if the spec is refused. */
tnt_solver *hasty_solver(const tnt_spec *spec);

/* Saves and solves the spec, and fires, exports and draws its design. */
void exercise_spec(const tnt_spec *spec);

/* Writes, draws and frees the flight. `design` is NULL for a scene. */
void exercise_flight(const tnt_spec *design, tnt_flight *flight);

#endif
