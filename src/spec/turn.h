/* A cannon, stood another way. Every listed block is the cannon's; the target, the ground and the
 * terrain stay where they are. */
#ifndef TNT_TURN_H
#define TNT_TURN_H

#include "spec/spec.h"

/* About the middle of the cell `pivot`. A typed number comes out as it would be typed. */
vec3 tnt_place_turned(turning how, vec3 pivot, vec3 place);

/* Fails if turning has taken `place` more than `limit` out. */
tnt_status tnt_check_turned(vec3 place, double limit, tnt_message *error);

/* `turned` starts zeroed, and is to be released even on failure. */
tnt_status tnt_blocks_turned(const block_set *set, bool are_parts, turning how, vec3 pivot,
                             block_set *turned, tnt_message *error);

/* A copy that stands as `how` says, counted from the spec as it was read. Free it even on failure.
 */
tnt_status tnt_spec_turned(const tnt_spec *spec, turning how, vec3 pivot, tnt_spec **turned,
                           tnt_message *error);

/* A design's first block that is too far from its projectile to be part of a cannon, or NULL. */
const block *tnt_far_block(const tnt_spec *spec);

#endif
