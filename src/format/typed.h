/* Numbers, ranges and coordinates as people type them. Errors carry no path. */
#ifndef TNT_TYPED_H
#define TNT_TYPED_H

#include "format/json_field.h"

#include <string.h>

/* Part of a longer text, without a terminator. */
typedef struct {
    const char *at;
    size_t length;
} slice;

static inline slice slice_of(const char *text)
{
    return (slice){text, strlen(text)};
}

slice tnt_slice_trim(slice text);

/* Ignores case; `word` is in lower case. */
bool tnt_slice_is(slice text, const char *word);

/* Cuts `text` at the first `separator`. If there is none, `before` is all of it. */
bool tnt_slice_split(slice text, const char *separator, slice *before, slice *after);

/* A terminated copy, cut short if need be, for a message. */
json_text tnt_slice_text(slice text);

tnt_status tnt_typed_number(slice text, number_rule rule, double *value, tnt_message *error);

/* "X,Y,Z", with commas or spaces. `~` is relative to `origin`. */
tnt_status tnt_typed_position(slice text, vec3 origin, vec3 *position, tnt_message *error);

/* The same, or "X,Z" at any height. An entry may also be a range, "60..70", or "any". */
tnt_status tnt_typed_target(slice text, vec3 origin, tnt_target *target, tnt_message *error);

/* Moves x and z to the middle of their block. y stays on the block's floor, where feet rest. */
void tnt_target_centre(tnt_target *target);

#endif
