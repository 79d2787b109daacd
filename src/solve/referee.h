/* Judges designs by their replay, and finds more by trying them. */
#ifndef TNT_REFEREE_H
#define TNT_REFEREE_H

#include "shot/firing.h"
#include "solve/search.h"

typedef struct {
    search *search; /* Its ranker holds the answer, and its arcs list the allowed T. */
    firing firing;
    design plan;       /* Scratch. */
    bool skipped_some; /* Designs too large to replay. */
} referee;

/* Moves the continuous offsets of `plan` to make up for what the formulas got wrong, and judges it.
 */
void tnt_referee_correct(referee *r, const design *plan);

/* Steps the counts of the best designs for as long as that helps. */
void tnt_referee_climb(referee *r);

/* Judges the allowed design that is nearest to the cannon as built, and its neighbours. */
void tnt_referee_try_as_built(referee *r);

/* Judges every design of a discrete problem that could rank, lowest totals first. Records a doubt
 * if the work runs out. */
void tnt_referee_try_all(referee *r);

#endif
