/* Goes through the sets of counts that a problem allows, each with every timing of its stages, or
 * through a sample of them. */
#ifndef TNT_COUNT_SETS_H
#define TNT_COUNT_SETS_H

#include "solve/problem/problem.h"

typedef struct {
    const problem *problem;
    double *counts, *delays; /* The caller's design's. */
    bool is_timed;           /* The counts have more timings to go through. */
    double total;
    size_t group;        /* Past the last before the first set. */
    size_t draws, drawn; /* The size of the sample; 0 for every set. */
    uint64_t random;
} count_sets;

static inline count_sets count_sets_of(const problem *p, const design *plan)
{
    return (count_sets){
        .problem = p, .counts = plan->counts, .delays = plan->delays, .group = p->group_count};
}

/* False at the end. Unless they are a sample, the sets then start again. */
bool tnt_count_sets_next(count_sets *sets);

#endif
