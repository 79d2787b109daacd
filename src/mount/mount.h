/* Mounts: the blocks that hold one stack of charges and the projectile in place. The formats use
 * the pieces, and the solver the source. */
#ifndef TNT_MOUNT_H
#define TNT_MOUNT_H

#include "mount/pieces/pieces.h"
#include "rank/source.h"

/* Designs a mount at the spec's site or, without a site, alters the one among its blocks. */
source_maker tnt_mount_source;

/* In place of that source's search, for a spec with a site: the mount that serves the most targets
 * by its count and T alone, set for one of them. It finds none if no mount hits any. Its progress
 * has the number of targets left unserved in place of a miss. */
tnt_status tnt_mount_for_list(source *s, const box3 *targets, size_t count, search_outcome *found,
                              tnt_message *error);

/* Re-aims a machine: exactly if it is a wired cannon, and otherwise as tnt_machine_source does. Of
 * `gun` it uses only the spec. */
source_maker tnt_wired_source;

/* Whether a design's mount seats its TNT in time, or a wired cannon passes its trial with every
 * shot at `landing`. False for any other cannon. */
tnt_status tnt_cannon_loads(const tnt_spec *spec, vec3 landing, bool *loads, tnt_message *error);

#endif
