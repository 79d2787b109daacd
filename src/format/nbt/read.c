#include "format/nbt/read.h"

#include "format/text/encoding.h"

enum { BYTE_TAG = 1, FLOAT_TAG = 5, DOUBLE_TAG = 6, TYPES = NBT_LONG_ARRAY + 1 };

static const unsigned char NUMBER_SIZES[TYPES] = {0, 1, 2, 4, 8, 4, 8};
static const unsigned char ARRAY_ENTRIES[TYPES] = {
    [NBT_BYTE_ARRAY] = BYTE_TAG, [NBT_INT_ARRAY] = NBT_INT, [NBT_LONG_ARRAY] = NBT_LONG};

/* The take functions move `rest` past what they took, and return false if it is not there. */
static bool take_bytes(slice *rest, uint64_t length, slice *taken)
{
    if (length > rest->length)
        return false;
    *taken = (slice){rest->at, (size_t)length};
    *rest = (slice){rest->at + length, rest->length - (size_t)length};
    return true;
}

static uint64_t big_endian(slice bytes)
{
    uint64_t bits = 0;
    for (size_t i = 0; i < bytes.length; i++)
        bits = bits << 8 | (unsigned char)bytes.at[i];
    return bits;
}

static bool take_unsigned(slice *rest, size_t size, uint64_t *value)
{
    slice bytes = {rest->at, 0};
    bool taken = take_bytes(rest, size, &bytes);
    *value = big_endian(bytes);
    return taken;
}

static bool take_string(slice *rest, slice *text)
{
    uint64_t length = 0;
    return take_unsigned(rest, 2, &length) && take_bytes(rest, length, text);
}

static bool take_type(slice *rest, nbt_type *type)
{
    uint64_t byte = 0;
    bool taken = take_unsigned(rest, 1, &byte) && byte < TYPES;
    *type = taken ? (nbt_type)byte : NBT_END;
    return taken;
}

/* What a list or an array starts with. */
static bool take_list_head(slice *rest, nbt_type type, nbt_type *entry_type, uint64_t *count)
{
    *entry_type = (nbt_type)ARRAY_ENTRIES[type];
    return (type != NBT_LIST || take_type(rest, entry_type)) && take_unsigned(rest, 4, count);
}

static bool take_named(slice *rest, int depth, nbt_tag *tag);

static bool take_entries(slice *rest, nbt_type type, int depth);

static bool take_payload(slice *rest, int depth, nbt_tag *tag)
{
    if (tag->type == NBT_STRING)
        return take_string(rest, &tag->payload);
    if (NUMBER_SIZES[tag->type])
        return take_bytes(rest, NUMBER_SIZES[tag->type], &tag->payload);
    const char *start = rest->at;
    bool taken =
        tag->type != NBT_END && depth < MAX_NBT_DEPTH && take_entries(rest, tag->type, depth + 1);
    tag->payload = (slice){start, (size_t)(rest->at - start)};
    return taken;
}

static bool take_entries(slice *rest, nbt_type type, int depth)
{
    nbt_tag entry = {0};
    uint64_t count = 0;
    if (type == NBT_COMPOUND) {
        while (take_named(rest, depth, &entry))
            if (entry.type == NBT_END)
                return true;
        return false;
    }
    if (!take_list_head(rest, type, &entry.type, &count))
        return false;
    if (NUMBER_SIZES[entry.type])
        return take_bytes(rest, count * NUMBER_SIZES[entry.type], &entry.payload);
    while (count > 0 && take_payload(rest, depth, &entry))
        count--;
    return count == 0;
}

static bool take_named(slice *rest, int depth, nbt_tag *tag)
{
    return take_type(rest, &tag->type) &&
           (tag->type == NBT_END ||
            (take_string(rest, &tag->name) && take_payload(rest, depth, tag)));
}

tnt_status tnt_nbt_parse(slice bytes, nbt_tag *root, tnt_message *error)
{
    *root = (nbt_tag){0};
    return take_named(&bytes, 0, root) && root->type == NBT_COMPOUND && bytes.length == 0
               ? TNT_OK
               : FAIL(error, bad_nbt, NULL, EXACT(MAX_NBT_DEPTH));
}

nbt_tag tnt_nbt_first(const nbt_tag *parent)
{
    nbt_tag before = {.name = slice_of(""), .rest = parent->payload};
    uint64_t count = 0;
    before.is_named = parent->type == NBT_COMPOUND;
    if (parent->type == NBT_LIST || ARRAY_ENTRIES[parent->type])
        take_list_head(&before.rest, parent->type, &before.type, &count);
    return tnt_nbt_next(&before);
}

nbt_tag tnt_nbt_next(const nbt_tag *entry)
{
    nbt_tag next = *entry;
    if (!(next.is_named ? take_named : take_payload)(&next.rest, 0, &next))
        next.type = NBT_END;
    return next;
}

double tnt_nbt_value(const nbt_tag *tag)
{
    size_t size = NUMBER_SIZES[tag->type];
    if (size == 0)
        return NAN;
    union {
        uint64_t bits;
        int64_t whole;
        double real;
    } wide = {big_endian(tag->payload)};
    union {
        uint32_t bits;
        float real;
    } narrow = {(uint32_t)wide.bits};
    if ((int)tag->type >= FLOAT_TAG)
        return (int)tag->type == DOUBLE_TAG ? wide.real : narrow.real;
    uint64_t sign = UINT64_C(1) << (8 * size - 1);
    wide.bits = (wide.bits ^ sign) - sign;
    return (double)wide.whole;
}

/* The ten bits of a surrogate that is spelt as three bytes, or -1. `kind` is its second byte's top.
 */
static int surrogate_bits(const unsigned char *at, unsigned kind)
{
    return at[0] == 0xED && (at[1] & 0xF0) == kind ? (at[1] & 0x0F) << 6 | (at[2] & 0x3F) : -1;
}

void tnt_nbt_put_text(text_buffer *out, slice text)
{
    tnt_text_put(out, "");
    for (slice next; text.length > 0;) {
        const unsigned char *at = (const unsigned char *)text.at;
        size_t length = *at ? tnt_utf8_length(text.at, text.length) : 0;
        int high = text.length >= 6 ? surrogate_bits(at, 0xA0) : -1;
        int low = high >= 0 ? surrogate_bits(at + 3, 0xB0) : -1;
        take_bytes(&text, low >= 0 ? 6 : length + !length, &next);
        if (low >= 0) {
            int code = 0x10000 + (high << 10 | low);
            char bytes[] = {(char)(0xF0 | code >> 18), (char)(0x80 | (code >> 12 & 0x3F)),
                            (char)(0x80 | (code >> 6 & 0x3F)), (char)(0x80 | (code & 0x3F))};
            tnt_text_add(out, bytes, sizeof bytes);
        } else if (length > 0) {
            tnt_text_add(out, (const char *)at, length);
        } else {
            tnt_text_put(out, REPLACEMENT_CHARACTER);
        }
    }
}
