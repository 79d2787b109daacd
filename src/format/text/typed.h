/* Numbers, ranges and coordinates as people type them. Errors carry no path. */
#ifndef TNT_TYPED_H
#define TNT_TYPED_H

#include "format/json/field.h"

#include <string.h>

#define DIGITS "0123456789"
#define LETTERS "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"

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

static inline bool slice_starts(slice text, const char *prefix)
{
    return text.length >= strlen(prefix) && memcmp(text.at, prefix, strlen(prefix)) == 0;
}

/* Removes `prefix`, if `*text` starts with it. */
static inline bool slice_skip(slice *text, const char *prefix)
{
    size_t length = slice_starts(*text, prefix) ? strlen(prefix) : 0;
    *text = (slice){text->at + length, text->length - length};
    return length > 0;
}

/* Removes and returns the start of `*text` that is made of characters in `set`, or of those not in
 * it. Full-width and typographic forms count as their ASCII. */
slice tnt_slice_take(slice *text, const char *set);
slice tnt_slice_take_until(slice *text, const char *set);

/* Without spaces, or any of the ASCII in `set`, at either end. */
slice tnt_slice_strip(slice text, const char *set);

/* The place of `text` among `words`, as tnt_slice_is matches them, or -1. They end with NULL. */
int tnt_slice_index(slice text, const char *const *words);

static inline bool slice_has_any(slice text, const char *set)
{
    tnt_slice_take_until(&text, set);
    return text.length > 0;
}

/* Cuts `text` at the first `separator`. If there is none, `before` is all of it. */
bool tnt_slice_split(slice text, const char *separator, slice *before, slice *after);

/* A terminated copy, cut short if need be, for a message. */
json_text tnt_slice_text(slice text);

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
