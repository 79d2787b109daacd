#include "format/json/write.h"

#include "base/fraction.h"

#include <math.h>
#include <stdio.h>

/* A comma, a space or a new line, and a key's quotes, colon and space. */
enum { ENTRY_MARKS = 6, INDENT = 2 };

static char *copy(char *at, const char *bytes, size_t length)
{
    memcpy(at, bytes, length);
    return at + length;
}

static char *new_line(char *at, int depth)
{
    *at++ = '\n';
    memset(at, ' ', INDENT * (size_t)depth);
    return at + INDENT * (size_t)depth;
}

char *tnt_json_make_room(json_writer *out, size_t room)
{
    char *at = tnt_text_reserve(out->text, ENTRY_MARKS + INDENT * (size_t)out->depth + room);
    bool follows = out->has_entry;
    out->has_entry = true;
    if (!at)
        return NULL;
    if (out->depth <= out->spread_depth && out->depth > 0)
        return new_line(follows ? copy(at, ",", 1) : at, out->depth);
    return follows ? copy(at, ", ", 2) : at;
}

static void end_at(json_writer *out, char *at)
{
    *at = '\0';
    out->text->length = (size_t)(at - out->text->data);
}

static inline char *write_number(char *at, double value)
{
    if (value >= 0 && value < 100 && value == (int)value) {
        unsigned whole = (unsigned)(int)value;
        *at = (char)('0' + whole / 10);
        at += whole >= 10;
        *at = (char)('0' + whole % 10);
        return at + 1;
    }
#ifdef HAS_QUICK_FRACTIONS
    if (is_quick_fraction(value))
        return at + tnt_fraction_format(value, at);
#endif
    return isfinite(value) ? at + tnt_number_format(value, at) : copy(at, "null", 4);
}

static char *write_numbers(char *at, const double *values, size_t count)
{
#ifdef HAS_QUICK_FRACTIONS
    if (count == 3 && is_quick_fraction(values[0]) && is_quick_fraction(values[1]) &&
        is_quick_fraction(values[2]))
        return at + tnt_fraction_format_three(values, at);
#endif
    for (size_t i = 0; i < count; i++)
        at = write_number(i > 0 ? copy(at, ", ", 2) : at, values[i]);
    return at;
}

void tnt_json_open_at(json_writer *out, char *at, char bracket, json_layout layout)
{
    if (at)
        end_at(out, copy(at, &bracket, 1));
    if (layout == JSON_SPREAD && out->spread_depth == out->depth)
        out->spread_depth++;
    out->depth++;
    out->has_entry = false;
}

void tnt_json_close(json_writer *out, char bracket)
{
    bool is_spread = out->spread_depth == out->depth--;
    bool ends_line = is_spread && out->has_entry;
    out->spread_depth -= is_spread;
    out->has_entry = out->depth > 0;
    char *at = tnt_text_reserve(out->text, ENTRY_MARKS + INDENT * (size_t)out->depth);
    if (!at)
        return;
    at = copy(ends_line ? new_line(at, out->depth) : at, &bracket, 1);
    end_at(out, out->depth == 0 ? new_line(at, 0) : at);
}

void tnt_json_put_null(json_writer *out, const char *key)
{
    tnt_json_put_number(out, key, NAN);
}

void tnt_json_number_at(json_writer *out, char *at, double value)
{
    if (at)
        end_at(out, write_number(at, value));
}

void tnt_json_string_at(json_writer *out, char *at, const char *value)
{
    if (!at)
        return;
    size_t plain = tnt_plain_length(value);
    at = copy(copy(at, "\"", 1), value, plain);
    for (value += plain; *value; value++) {
        size_t control = tnt_control_length(value);
        value += control == 2;
        if (*value == '\n')
            at = copy(at, "\\n", 2);
        else if (control)
            at += snprintf(at, LONGEST_ESCAPE + 1, "\\u%04x", (unsigned char)*value);
        else
            at = copy(*value == '"' || *value == '\\' ? copy(at, "\\", 1) : at, value, 1);
    }
    end_at(out, copy(at, "\"", 1));
}

void tnt_json_put_bool(json_writer *out, const char *key, bool value)
{
    char *at = json_begin_entry(out, key, sizeof "false");
    if (at)
        end_at(out, value ? copy(at, "true", 4) : copy(at, "false", 5));
}

void tnt_json_numbers_at(json_writer *out, char *at, const double *values, size_t count)
{
    if (at)
        end_at(out, copy(write_numbers(copy(at, "[", 1), values, count), "]", 1));
}

void tnt_json_put_if_finite(json_writer *out, const char *key, double value)
{
    if (isfinite(value))
        tnt_json_put_number(out, key, value);
}

void tnt_json_put_if_given(json_writer *out, const char *key, const char *text)
{
    if (text)
        tnt_json_put_string(out, key, text);
}

void tnt_json_squeeze_if_long(text_buffer *text)
{
    if (text->length <= TNT_MAX_SPEC_BYTES || text->failed)
        return;
    char *to = text->data;
    bool is_quoted = false;
    for (const char *from = text->data; *from; from++) {
        if (*from == '\\')
            *to++ = *from++;
        else if (*from == '"')
            is_quoted = !is_quoted;
        if (is_quoted || (*from != ' ' && *from != '\n'))
            *to++ = *from;
    }
    text->length = (size_t)(to - text->data);
    tnt_text_put(text, "\n");
}
