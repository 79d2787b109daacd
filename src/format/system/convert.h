/* Other encodings, which each system decodes in its own way. */
#ifndef TNT_CONVERT_H
#define TNT_CONVERT_H

#include <stdbool.h>
#include <stddef.h>

/* Writes `bytes` at `*to` as UTF-8, up to the first bad or unfinished character, and moves `*to`
 * on. Adds the bytes that took to `*used`. `*to` must have room for 3 * `length`. `encoding` is
 * "UTF-16LE", "UTF-16BE", "CP932" or "CP1252". False if the system lacks it. */
bool tnt_convert_to_utf8(const char *encoding, const char *bytes, size_t length, size_t *used,
                         char **to);

#endif
