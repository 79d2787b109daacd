/* The best designs of one search, what another must do to join them, and whether the first is
 * proven. Every candidate is flown again before it is ranked, so a fault in a search can cost an
 * answer but cannot produce a wrong one. */
#ifndef TNT_SHORTLIST_H
#define TNT_SHORTLIST_H

#include "rank/ranking.h"
#include "solve/problem/problem.h"

/* The best that any design in some part of the search could be, its miss aside. */
typedef struct {
    double total;
    double ticks;
    const span *counts; /* For every stack; may be NULL. */
    bool counts_are_known;
    double change_cost;
    double figure;
} prospect;

/* What a design with some prospect must not exceed if it is to be kept. */
typedef struct {
    double miss; /* Negative if nothing would do. */
    double total;
    double change_cost;
    double figure;
} cutoff;

typedef struct shortlist {
    const problem *problem;
    const box3 *target; /* The caller's. */
    double tolerance;
    ranking best;

    /* A search may narrow the cutoffs: to misses within a horizon, to totals under a cap, or to
     * beating the first. */
    double horizon;
    double total_cap;
    bool first_place_only;

    /* Proposals are no use unless they could join the list that judges them, or else NULL. There
     * they have a further miss, at right angles, and may gain the leeway. */
    const struct shortlist *judged;
    double fixed_miss;
    double leeway;

    /* For an objective with a figure. With continuous offsets, the lowest figure is at the edge of
     * the tolerance, and no bound closes on it exactly. */
    double model_error;  /* How far a replay may end from the formulas, beyond rounding. */
    double inset;        /* How far inside that edge to aim. */
    double least_figure; /* No hit is to be had much below this, so those up to it tie. */
    double
        margin; /* What a region must be able to gain: blocks of apex, or a share of sensitivity. */

    /* The best that the parts of the search which were given up on might have held. */
    bool has_unsettled;
    ranked_design unsettled;
} shortlist;

/* admit.c */

tnt_status tnt_shortlist_init(shortlist *list, const problem *p, size_t top, tnt_message *error);
void tnt_shortlist_release(shortlist *list);
void tnt_shortlist_reset(shortlist *list, const box3 *target);

void tnt_shortlist_offer(shortlist *list, const design *plan);

/* For a design that the caller has flown, and has found to keep to the floor and the ceiling. Only
 * a hit needs its `figure`. */
void tnt_shortlist_admit(shortlist *list, const design *plan, vec3 landing, double figure);

/* The same, for a design whose miss the caller has judged. */
void tnt_shortlist_admit_miss(shortlist *list, const design *plan, double miss, double figure);

/* cutoff.c */

cutoff tnt_shortlist_cutoff(const shortlist *list, const prospect *hope);

/* proof.c */

/* Records a part of the search that was not settled, where no miss is below `least_miss`. */
void tnt_leave_unsettled(shortlist *list, const prospect *hope, double least_miss);

/* The same, for the designs that rank no better than this one. */
void tnt_leave_unsettled_behind(shortlist *list, const ranked_design *like, double least_miss);

/* Whether no design can rank ahead of the first. */
bool tnt_shortlist_is_proven(const shortlist *list);

static inline prospect prospect_of(const ranked_design *entry)
{
    return (prospect){.total = entry->key.total,
                      .ticks = entry->key.ticks,
                      .change_cost = entry->key.cost,
                      .figure = entry->key.cost * FIGURE_RESOLUTION};
}

static inline bool shortlist_has_hit(const shortlist *list)
{
    return ranking_has_hit(&list->best);
}

#endif
