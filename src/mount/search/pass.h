/* One run of the search, which has two ways to go through the offsets. */
#ifndef TNT_MOUNT_PASS_H
#define TNT_MOUNT_PASS_H

#include "mount/search/aims.h"
#include "mount/search/assemble.h"

#define ROUNDING 1e-6

typedef struct {
    mount_search *search;
    assembly assembly;
    proposal shot;
    double miss; /* Of `shot`, by the formulas. */
    box3 landings;
    vec3 centre; /* Of a ball that holds every landing within the window, from home. */
    double radius, level_radius;
    bool is_in_order; /* Of cost, so that a full ranking ends the search. */
    uint64_t stop_at;
    int spoiled; /* Mounts of `shot` whose replays had a worse figure than the formulas promised. */
    uint64_t work_on_ties; /* Since a shot last ranked for more than a simpler mount. */
} pass;

/* pass.c: what becomes of an offset. */

/* `p` must not move. */
void tnt_pass_begin(pass *p, mount_search *s);

/* Lets it go on to the work limit, or as far as a better hit than one in hand is worth. */
void tnt_pass_renew(pass *p);

bool tnt_pass_goes_on(pass *p);

/* With the count, T and rays of `shot`: assembles, replays and ranks it, if it could rank. */
void tnt_pass_propose(pass *p, flight_terms terms, const offset_component *const components[AXES]);

/* Whether the ranking is full of fewer charges or ticks than this, if those are minimized. */
bool tnt_is_full_below(const mount_search *s, double cost);

/* counts.c: one count after another, which is quick where hits are many. */

/* Returns whether it left counts untried because the work passed `pause_at`. */
bool tnt_try_counts(pass *p, const push_aim *aims, size_t aim_count, uint64_t pause_at);

/* sweep.c: every count at once, for a target that is narrow as seen from above. */

/* The memory that a sweep works in. `free` it; NULL if memory ran out. */
typedef struct sweeper sweeper;
sweeper *tnt_sweeper_create(void);

/* Of the landings as seen from above, which a sweep's work grows with; INFINITY if none can be
 * made. */
double tnt_sweep_width(const mount_search *s);

/* Any wider, and it is only for where the counts find nothing. */
#define SUITABLE_WIDTH 8.0

static inline bool tnt_suits_sweep(const mount_search *s)
{
    return tnt_sweep_width(s) <= SUITABLE_WIDTH;
}

/* Each T that is allowed, from `shortest` to `longest`. Returns whether it got to the end. */
bool tnt_sweep(pass *p, int shortest, int longest);

#endif
