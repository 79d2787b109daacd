/* The shots of a mount that is being tuned, with its blocks left as they stand. Every count and T
 * is flown, so varying the mount cannot give a worse answer than holding it. */
#ifndef TNT_UNALTERED_H
#define TNT_UNALTERED_H

#include "mount/hunt.h"

typedef struct {
    firing firing;
    double count;
    vec3 place;
    design plan;
    proposal shot;
    vec3 push; /* Of one charge. */
    sight sight;
    bool walls_clear_drift;
    int ready; /* The latest of those of the projectile's floor and walls. */
    ranking shortlist;
} unaltered_mount;

/* Also gives the blocks of the standing layout their roles. `u` must not move. A zeroed one may be
 * released. */
tnt_status tnt_unaltered_init(unaltered_mount *u, mount_problem *problem,
                              const existing_mount *found, const ranking *like, tnt_message *error);
void tnt_unaltered_release(unaltered_mount *u);

/* Fills the shortlist. Its work is added to the hunt's, and to its limit. */
void tnt_unaltered_search(unaltered_mount *u, hunt *h);

/* Replays the shortlist and ranks it with what the hunt has found, leaving out changes that gain
 * nothing. */
void tnt_unaltered_merge(unaltered_mount *u, const hunt *h, ranking *merged);

/* Afterwards `plan` is this count and T, ready for `firing`. */
void tnt_unaltered_set_up(unaltered_mount *u, double count, int ticks);

/* Times the pistons of `mount` for the shot that is set up, and says whether they seat its TNT. */
bool tnt_unaltered_loads(const unaltered_mount *u, layout *mount);

#endif
