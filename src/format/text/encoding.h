/* Text as editors and spreadsheets save it, turned into UTF-8. */
#ifndef TNT_ENCODING_H
#define TNT_ENCODING_H

#include "base/message.h"
#include "base/text.h"
#include "format/text/system/convert.h"

#define REPLACEMENT_CHARACTER "\xEF\xBF\xBD"

enum { TELLING_BYTES = 4 };

/* One file's encoding. Starts zeroed but for `named`. */
typedef struct {
    const char *named;    /* What the user says it is, or NULL. */
    converter *converter; /* For that, or for UTF-16. NULL if the file is taken for UTF-8. */
    size_t unit;          /* The bytes to drop at a bad character. */
    bool has_guessed, is_japanese;
    const char *unavailable; /* An encoding for which iconv could not start, or NULL. */
} decoder;

/* Takes the file's first TELLING_BYTES, and returns how many are a byte order mark to drop. */
size_t tnt_decoder_begin(decoder *d, const char *bytes, size_t length);
void tnt_decoder_release(decoder *d);

/* Whether the system has let every conversion run. If not, their text is wrong. */
tnt_status tnt_encoding_status(const decoder *d, tnt_message *error);

/* Appends `bytes` to `out` as UTF-8, with REPLACEMENT_CHARACTER for a bad character. Returns how
 * many it took: all but an unfinished character, unless they are the file's last. */
size_t tnt_decoder_convert(decoder *d, const char *bytes, size_t length, bool is_last,
                           text_buffer *out);

bool tnt_is_utf8(const char *bytes, size_t length);

/* Replaces `out` with bytes that Windows saved as Shift_JIS or as its Western code page. */
void tnt_encoding_convert_legacy(decoder *d, const char *bytes, size_t length, text_buffer *out);

/* A whole file as UTF-8 without its byte order mark. The caller frees `out`, even on failure. */
tnt_status tnt_encoding_decode(const char *bytes, size_t length, text_buffer *out,
                               tnt_message *error);

#endif
