/* Remedies for a miss, from a design that hits or from the nearest shot. */
#ifndef TNT_OFFERS_H
#define TNT_OFFERS_H

#include "base/remedy.h"
#include "spec/spec.h"

/* Lifts the floor and the ceiling, as far as the spec has them. */
void tnt_offer_any_height(tnt_message *reason, const tnt_spec *spec);

/* Allows a total of charges that hits. `count` is the most in one stack if some stack's own counts
 * forbid the hit, and else 0. */
void tnt_offer_charges(tnt_message *reason, const tnt_spec *spec, double total, double count);

/* The tolerance that the shot keeps, unless no tolerance makes it a hit. */
void tnt_offer_tolerance(tnt_message *reason, const tnt_shot *nearest);

#endif
