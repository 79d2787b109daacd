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

/* Checks a whole uncompressed file, and gives its root's member `name` as a tree: compounds,
 * numbers, text, and the start of each list. `*tree` is NULL if there is no such member. The caller
 * deletes it, even on failure. */
tnt_status tnt_nbt_read(slice bytes, const char *name, cJSON **tree, tnt_message *error);

/* The rest write as they go. The low `size` bytes, highest first: an entry of an array. */
void tnt_nbt_bits(text_buffer *out, uint64_t bits, int size);

/* `type` is a short, an int or a long; or an array, with `value` entries to follow. */
void tnt_nbt_number(text_buffer *out, nbt_type type, const char *name, int64_t value);
void tnt_nbt_string(text_buffer *out, const char *name, const char *value);

/* A compound. One in a list is not opened, only closed. */
void tnt_nbt_open(text_buffer *out, const char *name);
void tnt_nbt_close(text_buffer *out);

/* A list, with `count` compounds to follow. */
void tnt_nbt_list(text_buffer *out, const char *name, size_t count);

#endif
