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

/* `key` is NULL inside a list. `bracket` is '{' or '['. Nothing spreads inside an inline one. */
void tnt_json_open(json_writer *out, const char *key, char bracket, json_layout layout);
void tnt_json_close(json_writer *out, char bracket);

void tnt_json_put_null(json_writer *out, const char *key);

/* A number that is not finite is written as null. */
void tnt_json_put_number(json_writer *out, const char *key, double value);
void tnt_json_put_string(json_writer *out, const char *key, const char *value);
void tnt_json_put_bool(json_writer *out, const char *key, bool value);

/* A list on one line, inside a container that is open. */
void tnt_json_put_numbers(json_writer *out, const char *key, const double *values, size_t count);

/* These leave the key out for a number that is not finite, or for NULL. */
void tnt_json_put_if_finite(json_writer *out, const char *key, double value);
void tnt_json_put_if_given(json_writer *out, const char *key, const char *text);

/* Drops the white space from a finished document that would be too long to read back. */
void tnt_json_squeeze_if_long(text_buffer *text);

#endif
