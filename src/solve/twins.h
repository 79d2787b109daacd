/* Stacks that can stand in for one another. Where two push alike, or push against each other, or
 * one does not push at all, whole families of designs land on one spot. Only the first few of a
 * family can rank, so the rest are cut off unseen. */
#ifndef TNT_TWINS_H
#define TNT_TWINS_H

#include "solve/region.h"

typedef struct {
    size_t first, second; /* Stacks, in the spec's order. */
    bool opposed;
} twin_pair;

enum { MAX_TWIN_PAIRS = 4 * MAX_SEARCHED_STACKS };

typedef struct {
    size_t count;
    twin_pair pairs[MAX_TWIN_PAIRS];
} twin_list;

/* For a region whose places are all settled. `felt` is 1 on the axes where a push matters, and
 * `top` is how many of a family to keep. Limits the counts of stacks that do not push. */
void tnt_twins_find(twin_list *twins, region *g, vec3 felt, size_t top);

/* Returns false if every design in the region has `top` better ones that land where it does. */
bool tnt_twins_limit(const twin_list *twins, region *g, size_t top);

#endif
