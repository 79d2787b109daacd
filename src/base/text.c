#include "base/text.h"

#include <stdlib.h>

bool tnt_text_grow(text_buffer *text, size_t length)
{
    size_t capacity = 2 * (text->length + length) + 64;
    char *data = text->failed ? NULL : realloc(text->data, capacity);
    text->failed = !data;
    if (data) {
        text->data = data;
        text->capacity = capacity;
    }
    return data != NULL;
}

void tnt_text_put_all(text_buffer *text, const char *const *strings)
{
    for (; *strings; strings++)
        tnt_text_put(text, *strings);
}

void tnt_text_put_number(text_buffer *text, double value)
{
    char *end = tnt_text_reserve(text, TNT_NUMBER_SIZE);
    if (end)
        text->length += tnt_number_format(value, end);
}

char *tnt_text_finish(text_buffer *text)
{
    tnt_text_put(text, "");
    char *data = text->data;
    if (text->failed) {
        free(data);
        data = NULL;
    }
    *text = (text_buffer){0};
    return data;
}

void tnt_text_free(char *text)
{
    free(text);
}

size_t tnt_utf8_length(const char *bytes, size_t available)
{
    unsigned lead = (unsigned char)bytes[0];
    if (lead < 0x80)
        return 1;
    size_t length = lead < 0xE0 ? 2 : lead < 0xF0 ? 3 : 4;
    if (lead < 0xC2 || lead > 0xF4 || length > available)
        return 0;
    uint32_t code = lead & (0x7FU >> length);
    for (size_t i = 1; i < length; i++) {
        unsigned next = (unsigned char)bytes[i];
        if ((next & 0xC0) != 0x80)
            return 0;
        code = code << 6 | (next & 0x3F);
    }
    static const uint32_t smallest[] = {0, 0, 0x80, 0x800, 0x10000};
    bool surrogate = code >= 0xD800 && code <= 0xDFFF;
    return code >= smallest[length] && code <= 0x10FFFF && !surrogate ? length : 0;
}
