/* From a file's bytes to its NBT. */
#define ZLIB_CONST
#include "format/schematic/formats.h"

#include <zlib.h>

enum { PIECE = 1 << 14, ZLIB_OR_GZIP = MAX_WBITS + 32 };

static bool is_packed(slice start)
{
    return slice_starts(start, "\x1F\x8B") || slice_starts(start, "\x78\x01") ||
           slice_starts(start, "\x78\x9C") || slice_starts(start, "\x78\xDA");
}

/* A compound with no name, or one called "Schematic". Looser, it would match UTF-16. */
bool tnt_is_schematic(const char *bytes, size_t length)
{
    return is_packed((slice){bytes, length}) ||
           (length >= 4 && bytes[0] == NBT_COMPOUND && bytes[1] == 0 &&
            (bytes[2] == 0 ? bytes[3] > NBT_END && bytes[3] <= NBT_LONG_ARRAY
                           : bytes[2] == 9 && bytes[3] == 'S'));
}

tnt_status tnt_schematic_load(tnt_read_callback read, void *context, text_buffer *file,
                              tnt_message *error)
{
    for (ptrdiff_t count = 1; count > 0 && file->length <= MAX_SCHEMATIC_BYTES;) {
        char *end = tnt_text_reserve(file, PIECE);
        if (!end)
            return OUT_OF_MEMORY(error);
        count = read(end, PIECE, context);
        if (count < 0) {
            SAY(error, read_failed, NULL, NULL);
            return TNT_ERR_SYSTEM;
        }
        file->length += (size_t)count;
    }
    return TNT_OK;
}

/* With a NULL `nbt` it only checks, so that a file that is too large costs no memory. */
static tnt_status inflate_into(slice file, text_buffer *nbt, tnt_message *error)
{
    z_stream z = {.next_in = (const Bytef *)file.at, .avail_in = (uInt)file.length};
    int outcome = inflateInit2(&z, ZLIB_OR_GZIP);
    bool is_nbt = true;
    while (outcome == Z_OK && is_nbt && z.total_out <= MAX_SCHEMATIC_BYTES) {
        char piece[PIECE];
        z.next_out = (Bytef *)piece;
        z.avail_out = PIECE;
        outcome = inflate(&z, Z_NO_FLUSH);
        size_t length = PIECE - z.avail_out;
        if (length > 0 && z.total_out == length)
            is_nbt = piece[0] == NBT_COMPOUND;
        if (nbt)
            tnt_text_add(nbt, piece, length);
    }
    bool is_too_large = z.total_out > MAX_SCHEMATIC_BYTES;
    inflateEnd(&z);
    if (outcome == Z_MEM_ERROR)
        return OUT_OF_MEMORY(error);
    if (!is_nbt)
        return FAIL(error, compressed_log, NULL, NULL);
    if (is_too_large)
        return FAIL(error, schematic_too_long, NULL, EXACT(MAX_SCHEMATIC_BYTES >> 20));
    return outcome == Z_STREAM_END ? TNT_OK : FAIL(error, damaged_packing, NULL, NULL);
}

/* A gzip file ends with its unpacked length. One that lies costs no more than the largest may. */
static bool claims_to_fit(slice file)
{
    uint32_t length = 0;
    for (size_t i = 1; i <= sizeof length && i <= file.length; i++)
        length = length << 8 | (unsigned char)file.at[file.length - i];
    return slice_starts(file, "\x1F\x8B") && length <= MAX_SCHEMATIC_BYTES;
}

tnt_status tnt_schematic_unpack(slice file, text_buffer *nbt, tnt_message *error)
{
    if (!tnt_is_schematic(file.at, file.length))
        return FAIL(error, not_a_schematic, NULL, NULL);
    if (file.length > MAX_SCHEMATIC_BYTES)
        return FAIL(error, schematic_too_long, NULL, EXACT(MAX_SCHEMATIC_BYTES >> 20));
    if (is_packed(file)) {
        if (!claims_to_fit(file))
            TRY(inflate_into(file, NULL, error));
        TRY(inflate_into(file, nbt, error));
    } else {
        tnt_text_add(nbt, file.at, file.length);
    }
    return nbt->failed ? OUT_OF_MEMORY(error) : TNT_OK;
}
