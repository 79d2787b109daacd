#include "format/nbt/nbt.h"
#include "format/text/encoding.h"

#include <math.h>
#include <stdlib.h>

enum { MAX_DEPTH = 32, MOST_ENTRIES_KEPT = 16, TYPES = NBT_LONG_ARRAY + 1 };

static const unsigned char NUMBER_SIZES[TYPES] = {0, 1, 2, 4, 8, 4, 8};
static const unsigned char ARRAY_ENTRIES[TYPES] = {
    [NBT_BYTE_ARRAY] = NBT_BYTE, [NBT_INT_ARRAY] = NBT_INT, [NBT_LONG_ARRAY] = NBT_LONG};

/* Once the bytes prove damaged, whatever is taken from them is empty or 0. */
typedef struct {
    slice rest;
    bool is_damaged;
    const char *wanted; /* The member of the root that is kept. */
    cJSON **tree;
    text_buffer text; /* Its failure stands for that of any allocation. */
} nbt_reader;

static slice take_bytes(nbt_reader *r, uint64_t length)
{
    r->is_damaged |= length > r->rest.length;
    slice taken = {r->rest.at, r->is_damaged ? 0 : (size_t)length};
    r->rest = (slice){taken.at + taken.length, r->rest.length - taken.length};
    return taken;
}

static uint64_t take_unsigned(nbt_reader *r, size_t size)
{
    slice bytes = take_bytes(r, size);
    uint64_t bits = 0;
    for (size_t i = 0; i < bytes.length; i++)
        bits = bits << 8 | (unsigned char)bytes.at[i];
    return bits;
}

static nbt_type take_type(nbt_reader *r)
{
    uint64_t byte = take_unsigned(r, 1);
    r->is_damaged |= byte >= TYPES;
    return r->is_damaged ? NBT_END : (nbt_type)byte;
}

static slice take_string(nbt_reader *r)
{
    return take_bytes(r, take_unsigned(r, 2));
}

static double take_number(nbt_reader *r, nbt_type type)
{
    union {
        uint64_t bits;
        int64_t whole;
        double real;
    } wide = {take_unsigned(r, NUMBER_SIZES[type])};
    union {
        uint32_t bits;
        float real;
    } narrow = {(uint32_t)wide.bits};
    if (type >= NBT_FLOAT)
        return type == NBT_DOUBLE ? wide.real : narrow.real;
    uint64_t sign = UINT64_C(1) << (8 * NUMBER_SIZES[type] - 1);
    wide.bits = (wide.bits ^ sign) - sign;
    return (double)wide.whole;
}

/* The ten bits of a surrogate that is spelt as three bytes, or -1. `kind` tops its second byte. */
static int surrogate_bits(const unsigned char *at, unsigned kind)
{
    return at[0] == 0xED && (at[1] & 0xF0) == kind ? (at[1] & 0x0F) << 6 | (at[2] & 0x3F) : -1;
}

/* Java spells UTF-8 in a way of its own. */
static const char *as_utf8(text_buffer *out, slice text)
{
    out->length = 0;
    tnt_text_put(out, "");
    while (text.length > 0) {
        const unsigned char *at = (const unsigned char *)text.at;
        size_t length = *at ? tnt_utf8_length(text.at, text.length) : 0;
        int high = text.length >= 6 ? surrogate_bits(at, 0xA0) : -1;
        int low = high >= 0 ? surrogate_bits(at + 3, 0xB0) : -1;
        text = slice_between(text.at + (low >= 0 ? 6 : length + !length), text.at + text.length);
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
    return out->failed ? "" : out->data;
}

static cJSON *take_value(nbt_reader *r, nbt_type type, int depth, bool is_kept);

/* `parent` is NULL if the entry is only to be checked. */
static void take_entry(nbt_reader *r, nbt_type type, slice name, int depth, cJSON *parent)
{
    bool is_wanted = depth == 1 && !*r->tree && tnt_slice_is(name, r->wanted);
    cJSON *value = take_value(r, type, depth, parent || is_wanted);
    r->text.failed |= (parent || is_wanted) && !value;
    if (is_wanted) {
        *r->tree = value;
    } else if (value && !cJSON_AddItemToObject(parent, as_utf8(&r->text, name), value)) {
        cJSON_Delete(value);
        r->text.failed = true;
    }
}

static cJSON *take_value(nbt_reader *r, nbt_type type, int depth, bool is_kept)
{
    if (type == NBT_STRING) {
        slice text = take_string(r);
        return is_kept ? cJSON_CreateString(as_utf8(&r->text, text)) : NULL;
    }
    if (NUMBER_SIZES[type]) {
        double number = take_number(r, type);
        return !is_kept           ? NULL
               : isfinite(number) ? cJSON_CreateNumber(number)
                                  : cJSON_CreateArray();
    }
    r->is_damaged |= type == NBT_END || depth >= MAX_DEPTH;
    if (type == NBT_COMPOUND) {
        cJSON *object = is_kept ? cJSON_CreateObject() : NULL;
        while ((type = take_type(r)) != NBT_END)
            take_entry(r, type, take_string(r), depth + 1, object);
        return object;
    }
    cJSON *list = is_kept ? cJSON_CreateArray() : NULL;
    type = type == NBT_LIST ? take_type(r) : (nbt_type)ARRAY_ENTRIES[type];
    for (uint64_t i = 0, count = take_unsigned(r, 4); i < count && !r->is_damaged; i++)
        take_entry(r, type, slice_of(""), depth + 1, i < MOST_ENTRIES_KEPT ? list : NULL);
    return list;
}

tnt_status tnt_nbt_read(slice bytes, const char *name, cJSON **tree, tnt_message *error)
{
    nbt_reader r = {.rest = bytes, .wanted = name, .tree = tree};
    *tree = NULL;
    r.is_damaged = take_unsigned(&r, 1) != NBT_COMPOUND;
    take_string(&r);
    take_value(&r, NBT_COMPOUND, 0, false);
    free(r.text.data);
    if (r.is_damaged || r.rest.length > 0)
        return FAIL(error, bad_nbt, NULL, EXACT(MAX_DEPTH));
    return r.text.failed ? OUT_OF_MEMORY(error) : TNT_OK;
}
