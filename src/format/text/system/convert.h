/* Other encodings, which each system decodes in its own way. */
#ifndef TNT_CONVERT_H
#define TNT_CONVERT_H

#include <stdbool.h>
#include <stddef.h>

typedef struct converter converter;

/* `encoding` is a name of iconv's. NULL if the system lacks it. */
converter *tnt_converter_open(const char *encoding);
void tnt_converter_close(converter *c);

/* Writes `bytes` at `*to` as UTF-8, up to the first bad or unfinished character, and moves `*to`
 * on, at most to `limit`. Returns how many bytes that took. `is_last` says that no more follow. */
size_t tnt_converter_run(converter *c, const char *bytes, size_t length, bool is_last, char **to,
                         const char *limit);

#endif
