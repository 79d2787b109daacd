/* Numbers, ranges and coordinates as people type them. Errors carry no path. */
#ifndef TNT_TYPED_H
#define TNT_TYPED_H

#include "format/json/field.h"
#include "format/text/slice.h"

tnt_status tnt_typed_number(slice text, number_rule rule, double *value, tnt_message *error);

/* One axis of a target: a number, "~100" from `origin`, a range "60..70", or "any". */
bool tnt_typed_axis(slice text, double origin, span *range);

/* Requires each axis to be in order and within the limits. */
tnt_status tnt_target_check(const tnt_target *target, tnt_message *error);

/* "X,Y,Z", with commas or spaces. `~` is relative to `origin`. */
tnt_status tnt_typed_position(slice text, vec3 origin, vec3 *position, tnt_message *error);

/* Three axes, or "X,Z" at any height. */
tnt_status tnt_typed_target(slice text, vec3 origin, tnt_target *target, tnt_message *error);

/* Moves x and z to the middle of their block. y stays on the block's floor, where feet rest. */
void tnt_target_centre(tnt_target *target);

#endif
