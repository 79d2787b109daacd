/* How far a calibrated cannon's shot may be from where its fitted values put it. */
#ifndef TNT_UNCERTAINTY_H
#define TNT_UNCERTAINTY_H

#include "shot/cannon.h"

/* What the fit's errors add to the design's miss at most, 19 times in 20. 0 without a fit. */
double tnt_landing_uncertainty(const cannon *gun, const design *plan, const box3 *target);

/* What a search ranks the design by: its `miss` plus that radius. A radius far past the tolerance
 * counts for less, or the nearest design of a vague fit would be one with no charges. */
double tnt_cautious_miss(const cannon *gun, const design *plan, const box3 *target, double miss);

/* Whether one charge of some stack does more in this T than the fit can foresee within a block.
 * Then a load that misses on paper may hit, so no miss is certain. */
bool tnt_fit_is_vague(const cannon *gun, int ticks, const box3 *target);

#endif
