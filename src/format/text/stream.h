/* A window that slides over a file of any size. Other encodings become UTF-8 on the way in. */
#ifndef TNT_STREAM_H
#define TNT_STREAM_H

#include "format/text/encoding.h"
#include "format/text/slice.h"

enum { MAX_ROW_BYTES = 1 << 16 };

/* Text copied from a chat or a web page may stand between two lines that start so. */
#define CODE_FENCE "```"

typedef struct {
    tnt_read_callback read;
    void *context;
    text_buffer raw; /* What is not yet converted. */
    text_buffer window;
    size_t start; /* Of what has not been consumed. */
    int64_t line; /* The line that `start` is on. */
    bool has_begun, has_ended, has_failed;
    bool is_nbt;       /* No text, so its bytes are as they came. */
    bool after_return; /* The last byte consumed was a carriage return. */
    decoder encoding;
    text_buffer converted;
} stream;

/* `encoding` must outlive the stream. If it is NULL or empty, the bytes tell. */
void tnt_stream_init(stream *s, tnt_read_callback read, void *context, const char *encoding);
void tnt_stream_release(stream *s);

/* Whether a read or an allocation has failed. If so, the text so far may be cut short. */
tnt_status tnt_stream_status(const stream *s, tnt_message *error);

/* The first bytes as they came, enough to tell a format by. Call it before any other reading. */
slice tnt_stream_peek(stream *s);

/* Reads until there is a byte at `offset` from the start. False if the file ends first.
 * It may move the window, and with it any slice. */
bool tnt_stream_fill(stream *s, size_t offset);

static inline bool stream_has(stream *s, size_t offset)
{
    return s->start + offset < s->window.length || tnt_stream_fill(s, offset);
}

static inline slice stream_slice(const stream *s, size_t offset, size_t length)
{
    return (slice){s->window.data + s->start + offset, length};
}

/* The byte at `offset`, or -1 past the end. */
static inline int stream_byte(stream *s, size_t offset)
{
    return stream_has(s, offset) ? (unsigned char)s->window.data[s->start + offset] : -1;
}

static inline bool stream_starts(stream *s, size_t offset, const char *bytes)
{
    while (*bytes && stream_byte(s, offset++) == (unsigned char)*bytes)
        bytes++;
    return !*bytes;
}

void tnt_stream_consume(stream *s, size_t length);

/* The offset of the line break that follows `offset`, or of the end. Gives up, with an offset of
 * more than MAX_ROW_BYTES, on a longer row. */
size_t tnt_stream_line_end(stream *s, size_t offset);

/* Consumes the rest of this line, however long, but not its line break. */
void tnt_stream_skip_line(stream *s);

/* Consumes any of these bytes. Returns false if the file then ends. */
bool tnt_stream_skip(stream *s, const char *bytes);

/* Part of the window as UTF-8, whatever it was saved as. Valid until the next call on the stream.
 */
slice tnt_stream_text(stream *s, size_t offset, size_t length);

#endif
