#include "format/nbt/nbt.h"

void tnt_nbt_bits(text_buffer *out, uint64_t bits, int size)
{
    while (size-- > 0)
        tnt_text_add(out, (const char *)&(unsigned char){bits >> (8 * size) & 0xFF}, 1);
}

static void put_string(text_buffer *out, const char *string)
{
    tnt_nbt_bits(out, strlen(string), 2);
    tnt_text_put(out, string);
}

static void put_head(text_buffer *out, nbt_type type, const char *name)
{
    tnt_nbt_bits(out, type, 1);
    put_string(out, name);
}

void tnt_nbt_number(text_buffer *out, nbt_type type, const char *name, int64_t value)
{
    put_head(out, type, name);
    tnt_nbt_bits(out, (uint64_t)value,
                 type == NBT_BYTE    ? 1
                 : type == NBT_SHORT ? 2
                 : type == NBT_LONG  ? 8
                                     : 4);
}

void tnt_nbt_string(text_buffer *out, const char *name, const char *value)
{
    put_head(out, NBT_STRING, name);
    put_string(out, value);
}

void tnt_nbt_open(text_buffer *out, const char *name)
{
    put_head(out, NBT_COMPOUND, name);
}

void tnt_nbt_close(text_buffer *out)
{
    tnt_nbt_bits(out, NBT_END, 1);
}

void tnt_nbt_list(text_buffer *out, const char *name, size_t count)
{
    put_head(out, NBT_LIST, name);
    tnt_nbt_bits(out, count > 0 ? NBT_COMPOUND : NBT_END, 1);
    tnt_nbt_bits(out, count, 4);
}

void tnt_nbt_copy_members(text_buffer *out, nbt_tag compound, const char *const *except)
{
    nbt_tag member;
    NBT_FOR_EACH (member, compound.type == NBT_COMPOUND ? compound : (nbt_tag){0}) {
        const char *const *name = except;
        while (*name && !(strlen(*name) == member.name.length && slice_starts(member.name, *name)))
            name++;
        const char *start = member.name.at - 3;
        if (!*name)
            tnt_text_add(out, start, (size_t)(member.payload.at - start) + member.payload.length);
    }
}

void tnt_nbt_varints(text_buffer *out, const char *name, const uint16_t *values, size_t count)
{
    size_t length = 0;
    for (size_t i = 0; i < count; i++)
        length += values[i] < 1 << 7 ? 1 : values[i] < 1 << 14 ? 2 : 3;
    tnt_nbt_number(out, NBT_BYTE_ARRAY, name, (int64_t)length);
    for (size_t i = 0; i < count; i++) {
        unsigned left = values[i];
        for (; left >= 0x80; left >>= 7)
            tnt_nbt_bits(out, left | 0x80, 1);
        tnt_nbt_bits(out, left, 1);
    }
}
