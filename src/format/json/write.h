/* Writes JSON as it goes. cJSON's printer changes one double in six, and needs a tree. */
#ifndef TNT_JSON_WRITE_H
#define TNT_JSON_WRITE_H

#include "base/text.h"

typedef struct {
    text_buffer *text;
    int depth;
    int spread_depth; /* Containers down to this depth give each entry a line. */
    bool has_entry;   /* The open container has one already. */
} json_writer;

typedef enum { JSON_INLINE, JSON_SPREAD } json_layout;

enum { LONGEST_ESCAPE = sizeof "\\u0000" - 1 };

/* Lists run to millions of rows, so room is made once for a whole entry, and its key is copied
 * inline, where its length is known. `at` is where the value goes, or NULL if memory ran out. */
char *tnt_json_make_room(json_writer *out, size_t room);
void tnt_json_open_at(json_writer *out, char *at, char bracket, json_layout layout);
void tnt_json_number_at(json_writer *out, char *at, double value);
void tnt_json_string_at(json_writer *out, char *at, const char *value);
void tnt_json_numbers_at(json_writer *out, char *at, const double *values, size_t count);

static inline char *json_begin_entry(json_writer *out, const char *key, size_t room)
{
    size_t length = key ? strlen(key) : 0;
    char *at = tnt_json_make_room(out, length + room);
    if (!at || !key)
        return at;
    *at++ = '"';
    memcpy(at, key, length + 1);
    memcpy(at + length, "\": ", sizeof "\": ");
    return at + length + strlen("\": ");
}

/* `key` is NULL inside a list. `bracket` is '{' or '['. Nothing spreads inside an inline one. */
static inline void tnt_json_open(json_writer *out, const char *key, char bracket,
                                 json_layout layout)
{
    tnt_json_open_at(out, json_begin_entry(out, key, 1), bracket, layout);
}

void tnt_json_close(json_writer *out, char bracket);

/* A number that is not finite is written as null. */
static inline void tnt_json_put_number(json_writer *out, const char *key, double value)
{
    tnt_json_number_at(out, json_begin_entry(out, key, TNT_NUMBER_SIZE), value);
}

static inline void tnt_json_put_string(json_writer *out, const char *key, const char *value)
{
    tnt_json_string_at(out, json_begin_entry(out, key, LONGEST_ESCAPE * strlen(value) + 2), value);
}

/* A list on one line, inside a container that is open. */
static inline void tnt_json_put_numbers(json_writer *out, const char *key, const double *values,
                                        size_t count)
{
    char *at = json_begin_entry(out, key, count * (TNT_NUMBER_SIZE + 2) + 2);
    tnt_json_numbers_at(out, at, values, count);
}

void tnt_json_put_null(json_writer *out, const char *key);
void tnt_json_put_bool(json_writer *out, const char *key, bool value);

/* These leave the key out for a number that is not finite, or for NULL. */
void tnt_json_put_if_finite(json_writer *out, const char *key, double value);
void tnt_json_put_if_given(json_writer *out, const char *key, const char *text);

/* Drops the white space from a finished document that would be too long to read back. */
void tnt_json_squeeze_if_long(text_buffer *text);

#endif
