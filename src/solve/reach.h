/* The longest shot that ends at a height. */
#ifndef TNT_REACH_H
#define TNT_REACH_H

#include "solve/search.h"

typedef struct {
    design plan;  /* The caller's. */
    double range; /* Negative if no design was found. */
    bool proven;
    budget spent;
} longest_shot;

tnt_status tnt_find_longest(const cannon *gun, const tnt_options *options, double height,
                            longest_shot *best, tnt_message *error);

#endif
