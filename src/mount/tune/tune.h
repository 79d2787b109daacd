/* The shots of a mount that is being tuned, with its blocks left as built. Every count and T is
 * flown, so varying the mount cannot give a worse answer than holding it. */
#ifndef TNT_MOUNT_TUNE_H
#define TNT_MOUNT_TUNE_H

#include "mount/search/search.h"

typedef struct {
    firing firing;
    double count;
    vec3 place;
    design plan;
    proposal shot;
    vec3 push; /* Of one charge. */
    blast_rays rays;
    bool walls_clear_drift;
    int ready; /* The latest of those of the projectile's floor and walls. */
    ranking shortlist;
} as_built_mount;

/* `b` must not move. A zeroed one may be released. */
tnt_status tnt_as_built_init(as_built_mount *b, mount_problem *problem, const ranking *like,
                             tnt_message *error);
void tnt_as_built_release(as_built_mount *b);

/* Part of the init: finds the seats, and gives the problem's existing blocks their roles. */
void tnt_as_built_measure(as_built_mount *b, mount_problem *problem);

/* Fills the shortlist. Its work is added to the search's, and to its limit. */
void tnt_as_built_search(as_built_mount *b, mount_search *s);

/* Replays the shortlist and ranks it with what the search has found, leaving out changes that gain
 * nothing. */
void tnt_as_built_merge(as_built_mount *b, const mount_search *s, ranking *merged);

/* Afterwards `plan` is this count and T, ready for `firing`. */
void tnt_as_built_set_up(as_built_mount *b, double count, int ticks);

/* Times the pistons of `mount` for the shot that is set up, and says whether they seat its TNT. */
bool tnt_as_built_loads(const as_built_mount *b, layout *mount);

#endif
