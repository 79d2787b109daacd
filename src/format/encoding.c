#include "format/encoding.h"

#include "format/system/convert.h"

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
    /* Without a mark, a Latin character gives it away: half of it is zero. Stray bytes can look
     * like an accented one, so that needs a second. */
    size_t zero = bytes[1] == 0;
    bool is_ascii = (unsigned char)bytes[1 - zero] < 0x80;
    if (bytes[zero] == 0 && bytes[1 - zero] != 0 &&
        (is_ascii || (length >= 4 && bytes[2 + zero] == 0)))
        return zero ? "UTF-16LE" : "UTF-16BE";
    return NULL;
}

tnt_status tnt_encoding_status(const decoder *d, tnt_message *error)
{
    if (!d->unavailable)
        return TNT_OK;
    SAY(error, no_converter, NULL, d->unavailable);
    return TNT_ERR_SYSTEM;
}

size_t tnt_encoding_convert(decoder *d, const char *encoding, const char *bytes, size_t length,
                            text_buffer *out)
{
    char *to = tnt_text_reserve(out, 3 * length);
    if (!to)
        return 0;
    size_t used = 0;
    if (!tnt_convert_to_utf8(encoding, bytes, length, &used, &to))
        d->unavailable = encoding;
    *to = '\0';
    out->length = (size_t)(to - out->data);
    return used;
}

bool tnt_is_utf8(const char *bytes, size_t length)
{
    for (size_t at = 0; at < length;) {
        size_t width =
            (unsigned char)bytes[at] < 0x80 ? 1 : tnt_utf8_length(bytes + at, length - at);
        if (width == 0)
            return false;
        at += width;
    }
    return true;
}

/* Western text has its high bytes one or two at a time, among letters. Kana and the common kanji
 * start with a byte from 0x81 to 0x9F, which in Western text is punctuation. */
static bool looks_japanese(const unsigned char *bytes, size_t length)
{
    size_t run = 0;
    for (size_t i = 0; i < length; i++) {
        bool after_letter = i > 0 && (bytes[i - 1] | 0x20) >= 'a' && (bytes[i - 1] | 0x20) <= 'z';
        run = bytes[i] >= 0x80 ? run + 1 : 0;
        if (run >= 3 || (bytes[i] >= 0x81 && bytes[i] <= 0x9F && !after_letter))
            return true;
    }
    return false;
}

void tnt_encoding_convert_legacy(decoder *d, const char *bytes, size_t length, text_buffer *out)
{
    out->length = 0;
    if ((d->is_japanese || looks_japanese((const unsigned char *)bytes, length)) &&
        tnt_encoding_convert(d, "CP932", bytes, length, out) == length) {
        d->is_japanese = true;
        return;
    }
    out->length = 0;
    for (size_t at = 0; at < length; at++) {
        at += tnt_encoding_convert(d, "CP1252", bytes + at, length - at, out);
        if (at < length)
            tnt_text_put(out, REPLACEMENT_CHARACTER);
    }
}

tnt_status tnt_encoding_decode(const char *bytes, size_t length, text_buffer *out,
                               tnt_message *error)
{
    size_t used = 0;
    decoder d = {0};
    const char *wide = tnt_encoding_detect(bytes, length, &used);
    if (wide) {
        used += tnt_encoding_convert(&d, wide, bytes + used, length - used, out);
    } else {
        tnt_text_add(out, length ? bytes + used : "", length - used);
        used = length;
    }
    if (out->failed)
        return OUT_OF_MEMORY(error);
    TRY(tnt_encoding_status(&d, error));
    return used == length ? TNT_OK : FAIL(error, bad_encoding, NULL, "UTF-16");
}
