/* A mount that exists, by itself or in a wired cannon. */
#ifndef TNT_MOUNT_TUNE_H
#define TNT_MOUNT_TUNE_H

#include "mount/search/search.h"

/* A miss that is shorter by less than this is the same miss, rounded another way. */
#define LEAST_GAIN 1e-6

/* as_built.c: its shots with its blocks left as built. Every count and T is flown, so varying the
 * mount cannot give a worse answer than holding it. */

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

/* Sets `push`, as the blocks shield it. */
void tnt_as_built_find_push(as_built_mount *b);

/* Fills the shortlist. Its work is added to the search's, and to its limit. */
void tnt_as_built_search(as_built_mount *b, mount_search *s);

/* Replays the shortlist and ranks it with what the search has found, leaving out changes that gain
 * nothing. */
void tnt_as_built_merge(as_built_mount *b, const mount_search *s, ranking *merged);

/* Afterwards `plan` is this count and T, ready for `firing`. */
void tnt_as_built_set_up(as_built_mount *b, double count, int ticks);

/* Times the pistons of `mount` for the shot that is set up, and says whether they seat its TNT. */
bool tnt_as_built_loads(const as_built_mount *b, layout *mount);

/* standing.c: a wired cannon that stands already. */

typedef struct {
    const tnt_spec *machine;
    wired_knobs *knobs;
    const wired_shot *shot; /* NULL if the machine is not wired, and then the rest is unset. */
    tnt_spec design;        /* Borrows from the machine. Its limits are those of the knobs. */
    stack_spec stack;
    cannon gun;
    wired_cannon *tried; /* These two are the last trial's. */
    building_site site;
} standing_cannon;

/* `c` starts zeroed and must not move. It is to be released even on failure. */
tnt_status tnt_standing_init(standing_cannon *c, const tnt_spec *spec, tnt_message *error);
void tnt_standing_release(standing_cannon *c);

/* Rather than scenery. */
static inline bool is_standing_part(const standing_cannon *c, const block *b)
{
    return box_distance(&c->shot->cells, b->cell) == 0 && b->state && !b->has_own_collision &&
           !b->other_item && !block_is_air(b);
}

/* tnt_wired_trial, with these changes made. */
tnt_status tnt_standing_trial(standing_cannon *c, const tnt_change *changes, size_t count,
                              vec3 landing, bool *passes, uint64_t *steps);

#endif
