/* One pass of the search over mounts. */
#ifndef TNT_HUNT_H
#define TNT_HUNT_H

#include "mount/firing_range.h"
#include "mount/podium.h"

/* A projectile that cannot rise over its own wall goes nowhere. */
#define LEAST_LIFT 0.11

/* What does not depend on the target. */
typedef struct {
    const cannon *gun;
    building_plot plot;
    stop_axis axes[AXES];
    span distance;
    bool is_tuning;
    layout standing;
    firing_range range;
    struct push_aim *aims; /* Room for MOST_AIMS. */
    builder *builder;
} mount_problem;

typedef struct {
    mount_problem *problem;
    const box3 *target; /* The solver's. */
    quantity counts, ticks;
    span heights;
    objective minimize;
    ranking *best;

    /* A pass that is only after the nearest miss proposes within a wider window, and for a push
     * that is not out of the question. */
    bool takes_misses;
    double window;
    double longest_push;
    double least_lift;

    uint64_t work, work_limit;
    const tnt_options *options;
    bool cancelled;
} hunt;

void tnt_hunt(hunt *h);

/* `mount` may be NULL, for the least that a shot could cost. */
rank_key tnt_hunt_key(const hunt *h, const proposal *shot, const layout *mount, double miss);

/* The next that the limits and the switches allow, or infinity. */
double tnt_hunt_next_count(const hunt *h, double after);

bool tnt_hunt_allows_heights(const hunt *h, span flown);

#endif
