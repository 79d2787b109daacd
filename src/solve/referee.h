/* Judges designs by their replay, and finds more by trying them. */
#ifndef TNT_REFEREE_H
#define TNT_REFEREE_H

#include "replay/firing.h"
#include "solve/search.h"

typedef struct {
    search *search; /* Its ranker holds the answer, and its arcs list the allowed T. */
    firing firing;
    design plan;       /* Scratch. */
    bool skipped_some; /* Designs too large to replay. */
} referee;

/* What a replay showed of a design. */
typedef struct {
    bool was_flown;
    vec3 landing; /* At its own T, or where it ends on impact. */
    double miss;  /* INFINITY if that is no place for a hit, or it left the heights on the way. */
    /* The least miss at any T, plus a penalty for each limit broken: finite even for a design that
     * is not allowed, so that a search can find its way back. */
    double shortfall;
} verdict;

/* Replays a design once, and offers it with every allowed T. */
verdict tnt_referee_judge(referee *r, const design *plan);

/* Steps the counts of the best designs for as long as that helps. */
void tnt_referee_climb(referee *r);

/* Judges the allowed design that is nearest to the cannon as built, and its neighbours. */
void tnt_referee_try_as_built(referee *r);

/* Judges every design of a discrete problem that could rank, lowest totals first. Records a doubt
 * if the work runs out. */
void tnt_referee_try_all(referee *r);

#endif
