/* One run of the search, which has two ways to go through the offsets. */
#ifndef TNT_MOUNT_PASS_H
#define TNT_MOUNT_PASS_H

#include "mount/search/aims.h"
#include "mount/search/assemble.h"

typedef struct {
    mount_search *search;
    assembly assembly;
    proposal shot;
    double miss; /* Of `shot`, by the formulas. */
    box3 landings;
    vec3 centre; /* Of a ball that holds every landing within the window, from home. */
    double radius;
    bool is_in_order; /* Of cost, so that a full ranking ends the search. */
    uint64_t stop_at;
} pass;

/* propose.c: what becomes of an offset. */

bool tnt_pass_goes_on(pass *p);

/* With the count, T and rays of `shot`: assembles, replays and ranks it, if it could rank. */
void tnt_pass_propose(pass *p, const push_aim *a, const offset_component *const components[AXES]);

/* sweep.c: every count at once, for a small target. */

bool tnt_suits_sweep(const mount_search *s);
void tnt_sweep(pass *p, int ticks, double least_count);

/* Every T, the longest first. */
void tnt_sweep_all(pass *p, double least_count);

#endif
