/* Gzip and zip files that record neither the time nor the system. Each function frees the `content`
 * that it is given, and passes a failed allocation on to the output. */
#ifndef TNT_ARCHIVE_H
#define TNT_ARCHIVE_H

#include "base/text.h"

void tnt_gzip(text_buffer *out, text_buffer *content);

typedef struct {
    text_buffer *out; /* Empty at first. */
    text_buffer directory;
    size_t count;
} zip_writer;

void tnt_zip_add(zip_writer *zip, const char *path, text_buffer *content);
void tnt_zip_finish(zip_writer *zip);

#endif
