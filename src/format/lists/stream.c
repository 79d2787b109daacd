#include "format/lists/stream.h"

#include <stdlib.h>

enum { READ_SIZE = 1 << 16, UTF8_MARK = 3, SURROGATE_PAIR = 4 };

void tnt_stream_init(stream *s, tnt_read_callback read, void *context)
{
    *s = (stream){.read = read, .context = context, .line = 1};
}

void tnt_stream_release(stream *s)
{
    free(s->raw.data);
    free(s->window.data);
    free(s->converted.data);
}

tnt_status tnt_stream_status(const stream *s, tnt_message *error)
{
    if (s->raw.failed || s->window.failed || s->converted.failed)
        return OUT_OF_MEMORY(error);
    if (!s->has_failed)
        return tnt_encoding_status(&s->encoding, error);
    SAY(error, read_failed, NULL, NULL);
    return TNT_ERR_SYSTEM;
}

static void read_into(stream *s, text_buffer *buffer)
{
    char *end = tnt_text_reserve(buffer, READ_SIZE);
    ptrdiff_t count = end ? s->read(end, READ_SIZE, s->context) : 0;
    s->has_failed = count < 0;
    s->has_ended = count <= 0;
    buffer->length += count > 0 ? (size_t)count : 0;
}

static void drop_front(text_buffer *buffer, size_t length)
{
    if (length > 0)
        memmove(buffer->data, buffer->data + length, buffer->length - length);
    buffer->length -= length;
}

static void convert_raw(stream *s)
{
    for (size_t used = 0;; used += 2) {
        used += tnt_encoding_convert(&s->encoding, s->wide, s->raw.data + used,
                                     s->raw.length - used, &s->window);
        if (s->encoding.unavailable || s->window.failed) {
            s->has_ended = true;
            return;
        }
        size_t left = s->raw.length - used;
        if (left > 0 && (left >= SURROGATE_PAIR || s->has_ended))
            tnt_text_put(&s->window, REPLACEMENT_CHARACTER);
        if (left < SURROGATE_PAIR) {
            drop_front(&s->raw, used);
            return;
        }
    }
}

static void begin(stream *s)
{
    s->has_begun = true;
    while (s->raw.length < TELLING_BYTES && !s->has_ended)
        read_into(s, &s->raw);
    if (s->raw.length == 0)
        return;
    size_t mark = 0;
    s->wide = tnt_encoding_detect(s->raw.data, s->raw.length, &mark);
    drop_front(&s->raw, mark);
    if (s->wide)
        convert_raw(s);
    else
        tnt_text_add(&s->window, s->raw.data, s->raw.length);
}

bool tnt_stream_fill(stream *s, size_t offset)
{
    if (!s->has_begun)
        begin(s);
    while (s->start + offset >= s->window.length && !s->has_ended && !s->window.failed) {
        drop_front(&s->window, s->start);
        s->start = 0;
        read_into(s, s->wide ? &s->raw : &s->window);
        if (s->wide)
            convert_raw(s);
    }
    return s->start + offset < s->window.length;
}

void tnt_stream_consume(stream *s, size_t length)
{
    for (size_t end = s->start + length; s->start < end; s->start++) {
        char c = s->window.data[s->start];
        s->line += c == '\r' || (c == '\n' && !s->after_return);
        s->after_return = c == '\r';
    }
}

size_t tnt_stream_line_end(stream *s, size_t offset)
{
    for (; offset <= MAX_ROW_BYTES; offset++) {
        int c = stream_byte(s, offset);
        if (c == '\n' || c == '\r' || c < 0)
            break;
    }
    return offset;
}

void tnt_stream_skip_line(stream *s)
{
    for (size_t end = MAX_ROW_BYTES + 1; end > MAX_ROW_BYTES;) {
        end = tnt_stream_line_end(s, 0);
        tnt_stream_consume(s, end);
    }
}

bool tnt_stream_skip(stream *s, const char *bytes)
{
    int c = stream_byte(s, 0);
    for (; c > 0 && strchr(bytes, c); c = stream_byte(s, 0))
        tnt_stream_consume(s, 1);
    return c >= 0;
}

slice tnt_stream_text(stream *s, size_t offset, size_t length)
{
    slice text = stream_slice(s, offset, length);
    /* Files that were joined end to end have a byte order mark inside. */
    if (slice_starts(text, "\xEF\xBB\xBF"))
        text = (slice){text.at + UTF8_MARK, text.length - UTF8_MARK};
    if (tnt_is_utf8(text.at, text.length))
        return text;
    tnt_encoding_convert_legacy(&s->encoding, text.at, text.length, &s->converted);
    return s->converted.failed ? slice_of("") : (slice){s->converted.data, s->converted.length};
}
