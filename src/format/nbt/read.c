#include "format/nbt/nbt.h"

#include <math.h>

enum { TYPES = NBT_LONG_ARRAY + 1 };

static const unsigned char NUMBER_SIZES[TYPES] = {0, 1, 2, 4, 8, 4, 8};
static const unsigned char ARRAY_ENTRIES[TYPES] = {
    [NBT_BYTE_ARRAY] = NBT_BYTE, [NBT_INT_ARRAY] = NBT_INT, [NBT_LONG_ARRAY] = NBT_LONG};

/* Once the bytes prove damaged, whatever is taken from them is empty or 0. */
typedef struct {
    slice rest;
    bool is_damaged;
    size_t values;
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
    return nbt_unsigned(take_bytes(r, size));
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

static nbt_type take_entry_type(nbt_reader *r, nbt_type list)
{
    return list == NBT_LIST ? take_type(r) : (nbt_type)ARRAY_ENTRIES[list];
}

static void skip_payload(nbt_reader *r, nbt_type type, int depth)
{
    r->values++;
    if (NUMBER_SIZES[type] || type == NBT_STRING) {
        take_bytes(r, type == NBT_STRING ? take_unsigned(r, 2) : NUMBER_SIZES[type]);
        return;
    }
    r->is_damaged |= type == NBT_END || depth >= MAX_NBT_DEPTH;
    if (type == NBT_COMPOUND) {
        while ((type = take_type(r)) != NBT_END) {
            take_string(r);
            skip_payload(r, type, depth + 1);
        }
        return;
    }
    type = take_entry_type(r, type);
    uint64_t count = take_unsigned(r, 4);
    if (NUMBER_SIZES[type])
        take_bytes(r, count * NUMBER_SIZES[type]);
    else
        for (; count > 0 && !r->is_damaged; count--)
            skip_payload(r, type, depth + 1);
}

static nbt_tag take_tag(nbt_reader *r, nbt_type type, bool is_named)
{
    slice name = is_named ? take_string(r) : slice_of("");
    const char *start = r->rest.at;
    skip_payload(r, type, 0);
    return (nbt_tag){type, slice_between(start, r->rest.at), name};
}

size_t tnt_nbt_root(slice bytes, nbt_tag *root)
{
    nbt_reader r = {.rest = bytes};
    r.is_damaged = take_unsigned(&r, 1) != NBT_COMPOUND;
    *root = take_tag(&r, NBT_COMPOUND, true);
    return r.is_damaged ? 0 : r.values;
}

nbt_cursor tnt_nbt_entries(nbt_tag tag)
{
    if (tag.type != NBT_LIST && !ARRAY_ENTRIES[tag.type])
        return (nbt_cursor){.rest = tag.payload, .is_compound = tag.type == NBT_COMPOUND};
    nbt_reader r = {.rest = tag.payload};
    nbt_type type = take_entry_type(&r, tag.type);
    size_t count = (size_t)take_unsigned(&r, 4);
    return (nbt_cursor){.rest = r.rest, .type = type, .left = count};
}

bool tnt_nbt_next(nbt_cursor *cursor, nbt_tag *entry)
{
    nbt_reader r = {.rest = cursor->rest};
    nbt_type type = cursor->is_compound ? take_type(&r) : cursor->left > 0 ? cursor->type : NBT_END;
    if (type == NBT_END)
        return false;
    *entry = take_tag(&r, type, cursor->is_compound);
    cursor->rest = r.rest;
    cursor->left -= !cursor->is_compound;
    return true;
}

nbt_tag tnt_nbt_member(nbt_tag compound, const char *name)
{
    nbt_tag member;
    if (compound.type == NBT_COMPOUND)
        NBT_FOR_EACH (member, compound)
            if (member.name.length == strlen(name) && slice_starts(member.name, name))
                return member;
    return (nbt_tag){NBT_END, slice_of(""), slice_of("")};
}

double tnt_nbt_value(nbt_tag tag)
{
    if (!NUMBER_SIZES[tag.type])
        return NAN;
    union {
        uint64_t bits;
        int64_t whole;
        double real;
    } wide = {nbt_unsigned(tag.payload)};
    union {
        uint32_t bits;
        float real;
    } narrow = {(uint32_t)wide.bits};
    if (tag.type >= NBT_FLOAT)
        return tag.type == NBT_DOUBLE ? wide.real : narrow.real;
    uint64_t sign = UINT64_C(1) << (8 * NUMBER_SIZES[tag.type] - 1);
    wide.bits = (wide.bits ^ sign) - sign;
    return (double)wide.whole;
}

slice tnt_nbt_text(nbt_tag tag)
{
    nbt_reader r = {.rest = tag.payload};
    return tag.type == NBT_STRING ? take_string(&r) : slice_of("");
}
