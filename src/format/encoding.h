/* Text as editors and spreadsheets save it, turned into UTF-8. */
#ifndef TNT_ENCODING_H
#define TNT_ENCODING_H

#include "base/message.h"
#include "base/text.h"

#define REPLACEMENT_CHARACTER "\xEF\xBF\xBD"

enum { TELLING_BYTES = 4 };

/* The iconv name of the UTF-16 that a file's first TELLING_BYTES show, or NULL for a byte encoding.
 * `*mark_length` is the length of its byte order mark, if it has one. */
const char *tnt_encoding_detect(const char *bytes, size_t length, size_t *mark_length);

/* What one file's conversions have found. Starts zeroed. */
typedef struct {
    bool is_japanese;
    const char *unavailable; /* An encoding for which iconv could not start, or NULL. */
} decoder;

/* Whether the system has let every conversion run. If not, their text is wrong. */
tnt_status tnt_encoding_status(const decoder *d, tnt_message *error);

/* Appends `bytes` to `out` as UTF-8, up to the first bad or unfinished character. Returns how many
 * bytes that took. */
size_t tnt_encoding_convert(decoder *d, const char *encoding, const char *bytes, size_t length,
                            text_buffer *out);

bool tnt_is_utf8(const char *bytes, size_t length);

/* Replaces `out` with bytes that Windows saved as Shift_JIS or as its Western code page. */
void tnt_encoding_convert_legacy(decoder *d, const char *bytes, size_t length, text_buffer *out);

/* A whole file as UTF-8 without its byte order mark. The caller frees `out`, even on failure. */
tnt_status tnt_encoding_decode(const char *bytes, size_t length, text_buffer *out,
                               tnt_message *error);

#endif
