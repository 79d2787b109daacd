/* One search by the formulas for one target, and the memory that it reuses for the next. T is
 * chosen here, together with the counts and offsets: each method tries every arc that its bounds
 * leave. */
#ifndef TNT_SEARCH_H
#define TNT_SEARCH_H

#include "solve/bounds/bounds.h"
#include "solve/offsets/offsets.h"

/* Work is counted in steps, each about ten nanoseconds' worth. */
typedef struct {
    uint64_t used;
    uint64_t limit;
    uint64_t pass_limit; /* Where the pass in progress stops. */
    uint64_t next_check;
    bool stopped; /* The pass is over; the rest of it stays unsettled. */
    bool cancelled;
    tnt_progress_callback progress;
    void *context;
} budget;

void tnt_budget_reset(budget *b);

/* How a pass over a mixed group goes about lowering a figure. */
typedef enum {
    UNGUIDED,     /* By the bounds alone, which can prove. */
    FIRST_GUESS,  /* For each T, only the whole counts nearest to the best real ones. */
    OTHER_STARTS, /* The same, from starts that may lead to other minima. */
    EVERY_GUESS,  /* All counts, until the best real ones no longer rank. */
} guidance;

typedef struct {
    const problem *problem;
    aim aim;
    shortlist shortlist;
    region region;
    convex_hull convex_hull;
    symmetry_list symmetries;
    budget budget;
    design candidate;
    int depth;
    double least_miss; /* The bound on the region in hand, at its first arc. */

    bool by_changes; /* Whether passes go through the sets of changes, smallest first. */

    /* For mixed groups. */
    refiner *refiner;
    mover *movers;
    bool in_rank_order; /* Else nearest first. */
    int effort;         /* Cells to examine for one choice of counts and T. */
    int cells_examined;
    enum { STAGE_TOTALS, STAGE_EXACT_HITS, STAGE_NEAR_HITS } stage;
    bool skipped_cells;     /* The stage of exact hits left some counts unsettled. */
    convex_hull whole_hull; /* Of the group in hand; without parts at other times. */
    plane_list planes;

    /* For mixed groups with a figure to lower. */
    minimizer *minimizer;
    varied_stack *varied;
    guidance guidance;
    design guess; /* The last minimum with real counts. Its places are offsets. */

    struct lattice *lattices; /* For each group whose places are fixed, the last one made. */
    struct halves *halves;    /* NULL unless several stacks have listed places. */
    double *scratch;          /* One for each arc. */
} search;

tnt_status tnt_search_init(search *s, const problem *p, const tnt_options *options,
                           tnt_message *error);
void tnt_search_release(search *s);

/* Leaves the answer in the shortlist. With `hits_only`, makes no effort to find the nearest miss.
 */
tnt_status tnt_search_run(search *s, const box3 *target, bool hits_only, tnt_message *error);

/* Clears the answer and the work done, for a caller that runs the passes itself. */
void tnt_search_begin(search *s, const box3 *target);

/* Forgets what was unsettled. The pass stops when `pass_limit` steps have been used in all. */
void tnt_search_begin_pass(search *s, uint64_t pass_limit);

/* Stops the pass if its work is spent or the caller cancels. */
void tnt_search_check_budget(search *s);

static inline void search_spend(search *s, uint64_t steps)
{
    s->budget.used += steps;
    if (s->budget.used >= s->budget.next_check)
        tnt_search_check_budget(s);
}

/* An apex to beat is one more ceiling. That may leave no lift at all, with lo > hi. */
void tnt_keep_under_apex(const search *s, size_t arc, goal *g);

static inline goal search_goal(const search *s, size_t arc)
{
    goal g = goal_of(s->problem, &s->aim, s->region.group->fixed_velocity, arc);
    if (s->problem->minimize == MINIMIZE_APEX)
        tnt_keep_under_apex(s, arc, &g);
    return g;
}

/* Makes the group's whole region the one in hand, and builds its convex hull. False if it is empty.
 */
static inline bool search_whole_hull(search *s, const stack_group *group)
{
    tnt_region_reset(&s->region, group);
    return tnt_region_balance(&s->region, s->problem->max_total) &&
           tnt_convex_hull_build(&s->convex_hull, &s->region);
}

/* longest.c: the longest shot from stacks that have a choice of places. */

/* In blocks: a longest shot is proven if none is longer by this much. */
#define RANGE_RESOLUTION 1e-3

/* Leaves in the shortlist the longest shot that keeps to its arc's lift, with what it falls short
 * of `far` as its miss. `proven` with an empty shortlist means that there is no such shot. */
tnt_status tnt_search_longest(search *s, double far, bool *proven, tnt_message *error);

#endif
