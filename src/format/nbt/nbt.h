/* NBT, the game's binary format. */
#ifndef TNT_NBT_H
#define TNT_NBT_H

#include "base/message.h"
#include "base/text.h"
#include "format/text/slice.h"

#include <cJSON.h>

typedef enum {
    NBT_END = 0,
    NBT_BYTE = 1,
    NBT_SHORT = 2,
    NBT_INT = 3,
    NBT_LONG = 4,
    NBT_FLOAT = 5,
    NBT_DOUBLE = 6,
    NBT_BYTE_ARRAY = 7,
    NBT_STRING = 8,
    NBT_LIST = 9,
    NBT_COMPOUND = 10,
    NBT_INT_ARRAY = 11,
    NBT_LONG_ARRAY = 12,
} nbt_type;

enum { MAX_NBT_DEPTH = 32 };

/* A value where it lies in the file. Its type is NBT_END if there is no such value. */
typedef struct {
    nbt_type type;
    slice payload; /* All of it: a compound's closing byte, a list's type and count. */
    slice name;    /* Of a compound's member, whose tag starts 3 bytes before it. */
} nbt_tag;

/* Checks a whole uncompressed file, and counts its values: 0 if it is damaged. `*root` may end
 * before the bytes do. */
size_t tnt_nbt_root(slice bytes, nbt_tag *root);

/* Steps through a compound, a list or an array. Anything else has no entries. */
typedef struct {
    slice rest;
    bool is_compound;
    nbt_type type; /* These two are a list's or an array's. */
    size_t left;
} nbt_cursor;

nbt_cursor tnt_nbt_entries(nbt_tag tag);
bool tnt_nbt_next(nbt_cursor *cursor, nbt_tag *entry);

#define NBT_FOR_EACH(entry, tag)                                                                   \
    for (nbt_cursor entry##_cursor = tnt_nbt_entries(tag); tnt_nbt_next(&entry##_cursor, &(entry));)

nbt_tag tnt_nbt_member(nbt_tag compound, const char *name);

/* Up to eight bytes, highest first. */
static inline uint64_t nbt_unsigned(slice bytes)
{
    uint64_t bits = 0;
    for (size_t i = 0; i < bytes.length; i++)
        bits = bits << 8 | (unsigned char)bytes.at[i];
    return bits;
}

/* NAN if it is no number. */
double tnt_nbt_value(nbt_tag tag);

/* Empty if it is no string. */
slice tnt_nbt_text(nbt_tag tag);

/* Checks a whole uncompressed file, and gives its root's member `name` as a tree: compounds,
 * numbers, text, and the start of each list. `*tree` is NULL if there is no such member. The caller
 * deletes it, even on failure. */
tnt_status tnt_nbt_read(slice bytes, const char *name, cJSON **tree, tnt_message *error);

/* The rest write as they go. The low `size` bytes, highest first: an entry of an array. */
void tnt_nbt_bits(text_buffer *out, uint64_t bits, int size);

/* `type` is a byte, a short, an int or a long; or an array, with `value` entries to follow. */
void tnt_nbt_number(text_buffer *out, nbt_type type, const char *name, int64_t value);
void tnt_nbt_string(text_buffer *out, const char *name, const char *value);

/* A compound. One in a list is not opened, only closed. */
void tnt_nbt_open(text_buffer *out, const char *name);
void tnt_nbt_close(text_buffer *out);

/* A byte array with seven bits to a byte, lowest first; the eighth says that more follow. */
void tnt_nbt_varints(text_buffer *out, const char *name, const uint16_t *values, size_t count);

/* Those of a compound that was read, but for the names in `except`, which ends with NULL. */
void tnt_nbt_copy_members(text_buffer *out, nbt_tag compound, const char *const *except);

/* A list, with `count` compounds to follow. */
void tnt_nbt_list(text_buffer *out, const char *name, size_t count);

#endif
