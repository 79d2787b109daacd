#include "format/encoding.h"

#include <iconv.h>
#include <string.h>

const char *tnt_encoding_detect(const char *bytes, size_t length, size_t *mark_length)
{
    *mark_length = length >= 3 && memcmp(bytes, "\xEF\xBB\xBF", 3) == 0 ? 3 : 0;
    if (length < 2)
        return NULL;
    if (memcmp(bytes, "\xFF\xFE", 2) == 0 || memcmp(bytes, "\xFE\xFF", 2) == 0) {
        *mark_length = 2;
        return bytes[0] == '\xFF' ? "UTF-16LE" : "UTF-16BE";
    }
    /* Without a mark, an ASCII character gives it away: half of it is zero. */
    if ((bytes[0] == 0) != (bytes[1] == 0))
        return bytes[1] == 0 ? "UTF-16LE" : "UTF-16BE";
    return NULL;
}

size_t tnt_encoding_convert(const char *encoding, const char *bytes, size_t length,
                            text_buffer *out)
{
    size_t room = 3 * length;
    char *to = tnt_text_reserve(out, room);
    if (!to)
        return 0;
    *to = '\0';
    iconv_t converter = iconv_open("UTF-8", encoding);
    if ((intptr_t)converter == -1)
        return 0;
    char *from = (char *)bytes; /* iconv does not write to its input. */
    size_t left = length;
    iconv(converter, &from, &left, &to, &room);
    iconv_close(converter);
    *to = '\0';
    out->length = (size_t)(to - out->data);
    return length - left;
}

tnt_status tnt_encoding_decode(const char *bytes, size_t length, text_buffer *out,
                               tnt_message *error)
{
    size_t used = 0;
    const char *wide = tnt_encoding_detect(bytes, length, &used);
    if (wide) {
        used += tnt_encoding_convert(wide, bytes + used, length - used, out);
    } else {
        tnt_text_add(out, length ? bytes + used : "", length - used);
        used = length;
    }
    if (out->failed)
        return OUT_OF_MEMORY(error);
    return used == length ? TNT_OK : FAIL(error, bad_encoding, NULL, "UTF-16");
}
