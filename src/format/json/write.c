#include "format/json/write.h"

#include <math.h>
#include <stdio.h>

static void new_line(json_writer *out, int indent)
{
    tnt_text_put(out->text, "\n");
    for (int i = 0; i < indent; i++)
        tnt_text_put(out->text, "  ");
}

static void begin_entry(json_writer *out, const char *key)
{
    bool spread = out->depth > 0 && out->depth <= out->spread_depth;
    if (out->has_entry)
        tnt_text_add(out->text, ", ", spread ? 1 : 2);
    if (spread)
        new_line(out, out->depth);
    out->has_entry = true;
    if (key) {
        tnt_text_add(out->text, "\"", 1);
        tnt_text_put(out->text, key);
        tnt_text_add(out->text, "\": ", 3);
    }
}

void tnt_json_open(json_writer *out, const char *key, char bracket, json_layout layout)
{
    begin_entry(out, key);
    tnt_text_add(out->text, &bracket, 1);
    if (layout == JSON_SPREAD && out->spread_depth == out->depth)
        out->spread_depth++;
    out->depth++;
    out->has_entry = false;
}

void tnt_json_close(json_writer *out, char bracket)
{
    if (out->spread_depth == out->depth--) {
        out->spread_depth--;
        if (out->has_entry)
            new_line(out, out->depth);
    }
    tnt_text_add(out->text, &bracket, 1);
    out->has_entry = out->depth > 0;
    if (out->depth == 0)
        tnt_text_put(out->text, "\n");
}

void tnt_json_put_null(json_writer *out, const char *key)
{
    begin_entry(out, key);
    tnt_text_put(out->text, "null");
}

void tnt_json_put_number(json_writer *out, const char *key, double value)
{
    if (!isfinite(value)) {
        tnt_json_put_null(out, key);
        return;
    }
    begin_entry(out, key);
    tnt_text_put_number(out->text, value);
}

void tnt_json_put_string(json_writer *out, const char *key, const char *value)
{
    begin_entry(out, key);
    tnt_text_put(out->text, "\"");
    const char *plain = value;
    for (; *value; value++) {
        size_t control = tnt_control_length(value);
        if (!control && *value != '"' && *value != '\\')
            continue;
        tnt_text_add(out->text, plain, (size_t)(value - plain));
        value += control == 2;
        unsigned char c = (unsigned char)*value;
        char escape[8] = {'\\', (char)(c == '\n' ? 'n' : c)};
        if (control && c != '\n')
            snprintf(escape, sizeof escape, "\\u%04x", c);
        tnt_text_put(out->text, escape);
        plain = value + 1;
    }
    tnt_text_put(out->text, plain);
    tnt_text_put(out->text, "\"");
}

void tnt_json_put_bool(json_writer *out, const char *key, bool value)
{
    begin_entry(out, key);
    tnt_text_put(out->text, value ? "true" : "false");
}

void tnt_json_put_numbers(json_writer *out, const char *key, const double *values, size_t count)
{
    tnt_json_open(out, key, '[', JSON_INLINE);
    for (size_t i = 0; i < count; i++)
        tnt_json_put_number(out, NULL, values[i]);
    tnt_json_close(out, ']');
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
