/* Gzip and zip files. zlib writes the first, and leaves the second's headers to us. */
#include "format/export/formats.h"

#include <stdlib.h>
#include <zlib.h>

enum { RAW = -MAX_WBITS, GZIP = MAX_WBITS + 16, UNKNOWN_SYSTEM = 255 };
enum { ZIP_VERSION = 20, FIRST_OF_JANUARY_1980 = 0x21, ZLIB_MEMORY_LEVEL = 8 };

typedef struct {
    text_buffer deflated;
    uint64_t crc, length; /* Of the content. */
} packed;

static void put_little_endian(text_buffer *out, uint64_t value, int size)
{
    for (int i = 0; i < size; i++, value >>= 8)
        tnt_text_add(out, (const char *)&(unsigned char){value & 0xFF}, 1);
}

/* Frees `from`. */
static void move_bytes(text_buffer *to, text_buffer *from)
{
    tnt_text_add(to, from->data, from->length);
    to->failed |= from->failed;
    free(from->data);
}

static packed pack(text_buffer *content, int wrapping)
{
    gz_header header = {.os = UNKNOWN_SYSTEM};
    z_stream stream = {.next_in = (Bytef *)content->data, .avail_in = (uInt)content->length};
    packed result = {.crc = crc32(0, stream.next_in, stream.avail_in), .length = content->length};
    int status = deflateInit2(&stream, Z_DEFAULT_COMPRESSION, Z_DEFLATED, wrapping,
                              ZLIB_MEMORY_LEVEL, Z_DEFAULT_STRATEGY);
    if (status == Z_OK) {
        if (wrapping == GZIP)
            deflateSetHeader(&stream, &header);
        stream.avail_out = (uInt)deflateBound(&stream, stream.avail_in);
        stream.next_out = (Bytef *)tnt_text_reserve(&result.deflated, stream.avail_out);
        status = stream.next_out ? deflate(&stream, Z_FINISH) : Z_MEM_ERROR;
        result.deflated.length = stream.total_out;
        deflateEnd(&stream);
    }
    result.deflated.failed = content->failed || status != Z_STREAM_END;
    free(tnt_text_finish(content));
    return result;
}

void tnt_gzip(text_buffer *out, text_buffer *content)
{
    packed file = pack(content, GZIP);
    move_bytes(out, &file.deflated);
}

/* What a file's own header and its entry in the directory both say. */
static void describe_file(text_buffer *out, const char *path, const packed *file)
{
    put_little_endian(out, ZIP_VERSION, 2);
    put_little_endian(out, 0, 2); /* Flags */
    put_little_endian(out, Z_DEFLATED, 2);
    put_little_endian(out, 0, 2); /* Midnight */
    put_little_endian(out, FIRST_OF_JANUARY_1980, 2);
    put_little_endian(out, file->crc, 4);
    put_little_endian(out, file->deflated.length, 4);
    put_little_endian(out, file->length, 4);
    put_little_endian(out, strlen(path), 2);
    put_little_endian(out, 0, 2); /* No extra field */
}

void tnt_zip_add(zip_writer *zip, const char *path, text_buffer *content)
{
    packed file = pack(content, RAW);
    tnt_text_put(&zip->directory, "PK\1\2");
    put_little_endian(&zip->directory, ZIP_VERSION, 2);
    describe_file(&zip->directory, path, &file);
    put_little_endian(&zip->directory, 0, 10); /* No comment, disk or attributes */
    put_little_endian(&zip->directory, zip->out->length, 4);
    tnt_text_put(&zip->directory, path);
    zip->count++;

    tnt_text_put(zip->out, "PK\3\4");
    describe_file(zip->out, path, &file);
    tnt_text_put(zip->out, path);
    move_bytes(zip->out, &file.deflated);
}

void tnt_zip_finish(zip_writer *zip)
{
    size_t start = zip->out->length;
    size_t length = zip->directory.length;
    move_bytes(zip->out, &zip->directory);
    tnt_text_put(zip->out, "PK\5\6");
    put_little_endian(zip->out, 0, 4);          /* One disk, */
    put_little_endian(zip->out, zip->count, 2); /* with this many files */
    put_little_endian(zip->out, zip->count, 2); /* of this many. */
    put_little_endian(zip->out, length, 4);
    put_little_endian(zip->out, start, 4);
    put_little_endian(zip->out, 0, 2); /* No comment */
}
