#include "format/text/stream.h"

#include <stdlib.h>

#define BYTE_ORDER_MARK "\xEF\xBB\xBF"

enum { READ_SIZE = 1 << 16, SEARCH_SIZE = 256 };

void tnt_stream_init(stream *s, tnt_read_callback read, void *context, const char *encoding)
{
    *s = (stream){.read = read, .context = context, .line = 1};
    s->encoding.named = encoding && *encoding ? encoding : NULL;
}

void tnt_stream_release(stream *s)
{
    tnt_decoder_release(&s->encoding);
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
    drop_front(&s->raw, tnt_decoder_convert(&s->encoding, s->raw.data, s->raw.length, s->has_ended,
                                            &s->window));
}

slice tnt_stream_peek(stream *s)
{
    while (s->raw.length < TELLING_BYTES && !s->has_ended)
        read_into(s, &s->raw);
    return (slice){s->raw.data, s->raw.length};
}

static void begin(stream *s)
{
    s->has_begun = true;
    if (tnt_stream_peek(s).length == 0)
        return;
    /* NBT would pass for UTF-16. It opens a compound with no name, and then gives a type, 1 to 12.
     */
    const char *first = s->raw.data;
    s->is_nbt =
        s->raw.length >= 4 && memcmp(first, "\x0A\0\0", 3) == 0 && first[3] >= 1 && first[3] <= 12;
    if (!s->is_nbt)
        drop_front(&s->raw, tnt_decoder_begin(&s->encoding, s->raw.data, s->raw.length));
    s->has_ended |= s->encoding.unavailable != NULL;
    if (s->encoding.converter)
        convert_raw(s);
    else
        tnt_text_add(&s->window, s->raw.data, s->raw.length);
    if (s->encoding.named && stream_starts(s, 0, BYTE_ORDER_MARK))
        s->start += strlen(BYTE_ORDER_MARK);
}

bool tnt_stream_fill(stream *s, size_t offset)
{
    if (!s->has_begun)
        begin(s);
    while (s->start + offset >= s->window.length && !s->has_ended && !s->window.failed) {
        drop_front(&s->window, s->start);
        s->start = 0;
        read_into(s, s->encoding.converter ? &s->raw : &s->window);
        if (s->encoding.converter)
            convert_raw(s);
    }
    return s->start + offset < s->window.length;
}

/* How many bytes come before the first line break. A file has only one of the two marks, perhaps,
 * so neither is looked for far ahead. */
static size_t before_break(const char *bytes, size_t length)
{
    for (size_t at = 0; at < length; at += SEARCH_SIZE) {
        size_t size = length - at < SEARCH_SIZE ? length - at : SEARCH_SIZE;
        const char *feed = memchr(bytes + at, '\n', size);
        const char *back = memchr(bytes + at, '\r', feed ? (size_t)(feed - bytes) - at : size);
        if (back || feed)
            return (size_t)((back ? back : feed) - bytes);
    }
    return length;
}

void tnt_stream_consume(stream *s, size_t length)
{
    size_t plain = length > 1 ? before_break(s->window.data + s->start, length) : 0;
    s->after_return &= plain == 0;
    for (size_t at = s->start + plain; at < s->start + length; at++) {
        char c = s->window.data[at];
        if (c == '\r' || (c == '\n' && !s->after_return))
            s->line++;
        s->after_return = c == '\r';
    }
    s->start += length;
}

size_t tnt_stream_line_end(stream *s, size_t offset)
{
    while (offset <= MAX_ROW_BYTES && stream_has(s, offset)) {
        size_t held = s->window.length - s->start;
        size_t end = held > MAX_ROW_BYTES ? MAX_ROW_BYTES + 1 : held;
        offset += before_break(s->window.data + s->start + offset, end - offset);
        if (offset < end)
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
    slice_skip(&text, BYTE_ORDER_MARK);
    if (tnt_is_utf8(text.at, text.length))
        return text;
    tnt_encoding_convert_legacy(&s->encoding, text.at, text.length, &s->converted);
    return s->converted.failed ? slice_of("") : (slice){s->converted.data, s->converted.length};
}
