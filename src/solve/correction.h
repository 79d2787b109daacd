/* Moves a design's continuous offsets to make up for what the formulas got wrong. */
#ifndef TNT_CORRECTION_H
#define TNT_CORRECTION_H

#include "solve/referee.h"

/* Flights of one kind, which the formulas can follow. */
typedef struct {
    const arc_table *arcs;
    box3 target;       /* Where the formulas should end. Open on an axis that a surface decides. */
    double error;      /* How far the replay may be from them, if nothing else is in the way. */
    double fixed_miss; /* On the open axes, whatever the push. */
} phase;

/* Judges `plan` and its corrections, and returns their least miss. `formulas` has the phase's arcs.
 */
double tnt_correct(referee *r, const problem *formulas, const phase *stage, const design *plan);

#endif
