#include "format/text/encoding.h"

#include "format/text/slice.h"

#include <stdlib.h>

enum { MOST_GROWTH = 4, LONGEST_CHARACTER = 4 };

/* The iconv name of the UTF-16 that the first bytes show, or NULL for a byte encoding. */
static const char *detect_utf16(const char *bytes, size_t length, size_t *mark_length)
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

static converter *open_converter(decoder *d, const char *encoding)
{
    converter *opened = tnt_converter_open(encoding);
    if (!opened)
        d->unavailable = encoding;
    return opened;
}

size_t tnt_decoder_begin(decoder *d, const char *bytes, size_t length)
{
    size_t mark = 0;
    const char *encoding = d->named ? d->named : detect_utf16(bytes, length, &mark);
    if (!encoding)
        return mark;
    d->converter = open_converter(d, encoding);
    slice family = {encoding, strnlen(encoding, strlen("utf-16"))};
    d->unit = tnt_slice_is(family, "utf-16") ? 2 : 1;
    return mark;
}

void tnt_decoder_release(decoder *d)
{
    if (d->converter)
        tnt_converter_close(d->converter);
}

tnt_status tnt_encoding_status(const decoder *d, tnt_message *error)
{
    if (!d->unavailable)
        return TNT_OK;
    if (d->named)
        return FAIL(error, unknown_encoding, NULL, d->named);
    SAY(error, no_converter, NULL, d->unavailable);
    return TNT_ERR_SYSTEM;
}

/* Appends up to the first bad or unfinished character. Returns how many bytes that took. */
static size_t convert(converter *c, const char *bytes, size_t length, bool is_last,
                      text_buffer *out)
{
    size_t room = MOST_GROWTH * (length + 1);
    char *to = c ? tnt_text_reserve(out, room) : NULL;
    if (!to)
        return length;
    size_t used = tnt_converter_run(c, bytes, length, is_last, &to, to + room);
    *to = '\0';
    out->length = (size_t)(to - out->data);
    return used;
}

size_t tnt_decoder_convert(decoder *d, const char *bytes, size_t length, bool is_last,
                           text_buffer *out)
{
    for (size_t used = 0;;) {
        used += convert(d->converter, bytes + used, length - used, is_last, out);
        size_t left = length - used;
        if (left == 0 || (left < LONGEST_CHARACTER && !is_last))
            return used;
        tnt_text_put(out, REPLACEMENT_CHARACTER);
        used += left < d->unit ? left : d->unit;
    }
}

/* Of a start that is all ASCII, found a word at a time. */
static size_t ascii_length(const char *bytes, size_t length)
{
    size_t at = 0;
    for (uint64_t word; at + sizeof word <= length; at += sizeof word) {
        memcpy(&word, bytes + at, sizeof word);
        if (word & UINT64_C(0x8080808080808080))
            break;
    }
    return at;
}

bool tnt_is_utf8(const char *bytes, size_t length)
{
    for (size_t at = ascii_length(bytes, length); at < length;) {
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

/* Returns whether all of it was in that encoding. */
static bool convert_guessed(decoder *d, const char *encoding, const char *bytes, size_t length,
                            text_buffer *out)
{
    decoder once = {.converter = open_converter(d, encoding), .unit = 1};
    out->length = 0;
    size_t used = convert(once.converter, bytes, length, true, out);
    tnt_decoder_convert(&once, bytes + used, length - used, true, out);
    tnt_decoder_release(&once);
    return used == length;
}

void tnt_encoding_convert_legacy(decoder *d, const char *bytes, size_t length, text_buffer *out)
{
    if ((d->is_japanese || looks_japanese((const unsigned char *)bytes, length)) &&
        convert_guessed(d, "CP932", bytes, length, out))
        d->is_japanese = true;
    else
        convert_guessed(d, "CP1252", bytes, length, out);
    d->has_guessed = true;
}

static tnt_status decode_whole(const char *named, const char *bytes, size_t length,
                               text_buffer *out, tnt_message *error)
{
    decoder d = {.named = named};
    size_t used = tnt_decoder_begin(&d, bytes, length);
    if (d.converter && !(named && tnt_is_utf8(bytes, length) && !memchr(bytes, 0, length))) {
        used += convert(d.converter, bytes + used, length - used, true, out);
    } else {
        tnt_text_add(out, length ? bytes + used : "", length - used);
        used = length;
    }
    tnt_decoder_release(&d);
    if (out->failed)
        return OUT_OF_MEMORY(error);
    TRY(tnt_encoding_status(&d, error));
    return used == length ? TNT_OK : FAIL(error, bad_encoding, NULL, named ? named : "UTF-16");
}

tnt_status tnt_encoding_decode(const char *bytes, size_t length, text_buffer *out,
                               tnt_message *error)
{
    return decode_whole(NULL, bytes, length, out, error);
}

/* Line by line, as a list is read: files that were joined may differ. */
static tnt_status guess_lines(text_buffer *text, tnt_message *error)
{
    decoder d = {0};
    text_buffer out = {0};
    text_buffer converted = {0};
    slice rest = {text->data, text->length};
    for (bool goes_on = true; goes_on;) {
        slice line;
        goes_on = tnt_slice_split(rest, "\n", &line, &rest);
        if (!tnt_is_utf8(line.at, line.length)) {
            tnt_encoding_convert_legacy(&d, line.at, line.length, &converted);
            line = (slice){converted.data, converted.length};
        }
        tnt_text_add(&out, line.at, line.length);
        tnt_text_add(&out, "\n", goes_on);
    }
    free(converted.data);
    free(text->data);
    *text = out;
    return out.failed || converted.failed ? OUT_OF_MEMORY(error) : tnt_encoding_status(&d, error);
}

tnt_status tnt_text_decode(const char *encoding, const char *bytes, size_t *length, char **text,
                           tnt_message *error)
{
    text_buffer out = {0};
    tnt_status status = decode_whole(encoding, bytes, *length, &out, error);
    if (status == TNT_OK && !encoding && !tnt_is_utf8(out.data, out.length))
        status = guess_lines(&out, error);
    *length = out.length;
    *text = status == TNT_OK ? out.data : NULL;
    if (!*text)
        free(out.data);
    return status;
}
