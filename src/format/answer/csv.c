#include "format/answer/csv.h"

#include "base/number.h"

#include <string.h>

/* A list's every row may have a reason, so this runs in vector instructions. */
static bool may_need_escapes(const char *text, size_t length)
{
    unsigned char found = 0;
    for (size_t i = 0; i < length; i++)
        found |= ((unsigned char)(text[i] - ' ') > '~' - ' ') | (text[i] == '"');
    return found;
}

void tnt_csv_put_text(text_buffer *out, const char *text)
{
    size_t length = strlen(text);
    char first = text[strspn(text, " \t\r\n")];
    bool quoted = strcspn(text, ",;\"\t\r\n") < length || *text == ' ';
    if (quoted)
        tnt_text_put(out, "\"");
    if (first && strchr("=+-@", first))
        tnt_text_put(out, "'");
    size_t plain = may_need_escapes(text, length) ? tnt_plain_length(text) : length;
    tnt_text_add(out, text, plain);
    for (const char *at = text + plain; *at; at++) {
        bool is_layout = *at == '\t' || *at == '\n' || (*at == '\r' && at[1] == '\n');
        size_t control = is_layout ? 0 : tnt_control_length(at);
        tnt_text_add(out, "\"", *at == '"');
        tnt_text_add(out, control ? "?" : at, 1);
        at += control ? control - 1 : 0;
    }
    tnt_text_put(out, quoted ? "\"," : ",");
}

void tnt_csv_put_word(text_buffer *out, const char *word)
{
    tnt_text_put(out, word);
    tnt_text_add(out, ",", 1);
}

void tnt_csv_put_number(text_buffer *out, double value)
{
    tnt_text_put_number(out, value);
    tnt_text_add(out, ",", 1);
}

void tnt_csv_put_rounded(text_buffer *out, double value)
{
    char text[TNT_NUMBER_SIZE];
    tnt_number_format_fixed(value, text);
    tnt_csv_put_word(out, text);
}

void tnt_csv_end_row(text_buffer *out)
{
    if (!out->failed && out->length > 0)
        out->data[out->length - 1] = '\n';
}
