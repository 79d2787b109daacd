/* Text that grows. A failed allocation is remembered, so a writer checks once, at the end. */
#ifndef TNT_TEXT_H
#define TNT_TEXT_H

#include <tntsolve/tntsolve.h>

#include <string.h>

typedef struct {
    char *data; /* Terminated, unless NULL. */
    size_t length;
    size_t capacity;
    bool failed;
} text_buffer;

bool tnt_text_grow(text_buffer *text, size_t length);

/* Room for `length` more bytes and a terminator, or NULL. The caller adds to `length`. */
static inline char *tnt_text_reserve(text_buffer *text, size_t length)
{
    bool has_room = text->length + length < text->capacity || tnt_text_grow(text, length);
    return has_room ? text->data + text->length : NULL;
}

static inline void tnt_text_add(text_buffer *text, const char *bytes, size_t length)
{
    char *end = tnt_text_reserve(text, length);
    if (!end)
        return;
    if (length > 0)
        memcpy(end, bytes, length);
    end[length] = '\0';
    text->length += length;
}

static inline void tnt_text_put(text_buffer *text, const char *string)
{
    tnt_text_add(text, string, strlen(string));
}

/* Adds several strings. */
void tnt_text_put_all(text_buffer *text, const char *const *strings);
#define PUT(text, ...) tnt_text_put_all(text, (const char *const[]){__VA_ARGS__, NULL})

void tnt_text_put_number(text_buffer *text, double value);

/* Hands the text over and empties the buffer. NULL if any allocation failed. */
char *tnt_text_finish(text_buffer *text);

/* The length of the character at `bytes` if it could steer a terminal, or else 0. */
static inline size_t tnt_control_length(const char *bytes)
{
    const unsigned char *at = (const unsigned char *)bytes;
    return at[0] < ' ' || at[0] == 0x7F ? 1 : at[0] == 0xC2 && (at[1] & 0xE0) == 0x80 ? 2 : 0;
}

/* The length of the start of `text` that is printable ASCII, without quotes or backslashes. */
static inline size_t tnt_plain_length(const char *text)
{
    const char *at = text;
    while (*at >= ' ' && *at <= '~' && *at != '"' && *at != '\\')
        at++;
    return (size_t)(at - text);
}

/* The length of the valid UTF-8 character at `bytes`, or 0. */
size_t tnt_utf8_length(const char *bytes, size_t available);

#endif
