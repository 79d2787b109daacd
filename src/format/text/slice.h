/* Reading text in place. */
#ifndef TNT_SLICE_H
#define TNT_SLICE_H

#include <stdbool.h>
#include <string.h>

#define DIGITS "0123456789"
#define SPACES " \t\r\n"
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

static inline slice slice_between(const char *start, const char *end)
{
    return (slice){start, (size_t)(end - start)};
}

static inline bool is_white_space(char c)
{
    return c == ' ' || c == '\t' || c == '\r' || c == '\n';
}

slice tnt_slice_trim(slice text);

/* Ignores the case of ASCII letters. */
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

/* Removes the start of `*text` through the first `separator`, and returns it without that. */
static inline slice slice_cut(slice *text, const char *separator)
{
    slice before;
    tnt_slice_split(*text, separator, &before, text);
    return before;
}

/* Removes the start of `*text` through the first `marker`, or all of it if there is none. */
static inline bool slice_skip_past(slice *text, const char *marker)
{
    return tnt_slice_split(*text, marker, &(slice){0}, text);
}

static inline bool slice_contains(slice text, const char *marker)
{
    return slice_skip_past(&text, marker);
}

typedef struct {
    char text[128];
} short_text;

/* A terminated copy, cut short if need be, for a message. */
short_text tnt_slice_text(slice text);

#endif
