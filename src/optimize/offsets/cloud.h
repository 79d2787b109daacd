/* The pushes that would hit a sample of the targets, each at every T: what starts are made from. */
#ifndef TNT_OPTIMIZE_CLOUD_H
#define TNT_OPTIMIZE_CLOUD_H

#include "optimize/offsets/stages.h"

enum { MOST_TARGETS = 40, MOST_ARCS = 36 };

/* The pushes that hit one target at one T. */
typedef struct {
    size_t target;
    box3 box;
    double reach;
    double weight; /* Their volume, over that of `blur`, times the arcs that this stands for. */
} cloud_goal;

struct goal_cloud {
    const placing *task;
    vec3 blur; /* Half the size of a typical goal, with its tolerance. */
    size_t target_count, goal_count;
    cloud_goal goals[MOST_TARGETS * MOST_ARCS]; /* In the order of their targets. */
};

#endif
