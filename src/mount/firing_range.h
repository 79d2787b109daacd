/* A mount set up on its plot, to be fired by the replay. */
#ifndef TNT_FIRING_RANGE_H
#define TNT_FIRING_RANGE_H

#include "mount/assemble.h"
#include "replay/firing.h"

typedef struct {
    tnt_spec spec; /* Borrows from the one being solved. */
    stack_spec stack;
    cannon gun;
    firing firing;
    double count;
    vec3 place, unknown_place;
    design plan;
} firing_range;

/* `r` must not move. A zeroed one may be released. */
tnt_status tnt_range_init(firing_range *r, const cannon *gun, const building_plot *plot,
                          tnt_message *error);
void tnt_range_release(firing_range *r);

/* Afterwards `plan` is the shot, ready for `firing`. */
void tnt_range_set_up(firing_range *r, const proposal *shot, const layout *mount);

/* Whether the last flight ran into the mount. */
bool tnt_range_mount_was_hit(const firing_range *r, const layout *mount);

#endif
