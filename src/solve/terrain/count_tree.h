#ifndef TNT_COUNT_TREE_H
#define TNT_COUNT_TREE_H

#include "solve/terrain/stages.h"

/* One stack, in the order of exploding. Its entity has the same index. */
typedef struct {
    size_t stack;
    quantity counts;
    span range;
    double now; /* The count that costs no change, or NAN. */
    span later; /* The total of the stacks after it. */
} level;

typedef struct {
    replayer *replayer;
    search *search;
    world *world;
    launch_screen screen;
    level levels[MOST_TREE_STACKS];
    double room_below[MOST_TREE_STACKS];
    size_t level_count;
    double total_cap;
    double change_cost;  /* Of the places, and of the counts that are chosen. */
    double horizon;      /* No greater miss is of interest. */
    uint64_t contenders; /* Designs so far that came within the cutoff. */
} count_tree;

count_tree tnt_count_tree_for(replayer *r, bool hits_only);

/* Judges every design that could rank with the places of the replayer's plan, which also has the
 * counts of the stacks that are no members. */
void tnt_count_tree_walk(count_tree *t, const stack_group *group, double total_cap);

#endif
