/* Reads NBT, the game's binary format, in place: a tag points into the bytes. */
#ifndef TNT_NBT_READ_H
#define TNT_NBT_READ_H

#include "format/nbt/write.h"
#include "format/text/typed.h"

enum { MAX_NBT_DEPTH = 32 };

typedef struct {
    nbt_type type; /* NBT_END past the last entry. */
    slice name;    /* Empty in a list or an array. */
    slice payload;
    slice rest; /* The entries that follow it in its parent. */
    bool is_named;
} nbt_tag;

/* Whether the bytes start as the game's files do, with a compound that has no name. */
static inline bool nbt_starts_file(slice bytes)
{
    return bytes.length >= 4 && memcmp(bytes.at, "\x0A\0\0", 3) == 0 && bytes.at[3] > NBT_END &&
           bytes.at[3] <= NBT_LONG_ARRAY;
}

/* Checks every length in uncompressed bytes, so that nothing below can fail. */
tnt_status tnt_nbt_parse(slice bytes, nbt_tag *root, tnt_message *error);

/* The entries of a compound, a list or an array. Any other tag has none. */
nbt_tag tnt_nbt_first(const nbt_tag *parent);
nbt_tag tnt_nbt_next(const nbt_tag *entry);

/* NAN for a tag that is no number. */
double tnt_nbt_value(const nbt_tag *tag);

/* Appends a name or a string's payload as UTF-8, which Java spells in a way of its own. */
void tnt_nbt_put_text(text_buffer *out, slice text);

#endif
