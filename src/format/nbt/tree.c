/* A small part of a file as a JSON tree. */
#include "format/nbt/nbt.h"
#include "format/text/encoding.h"

#include <math.h>
#include <stdlib.h>

enum { MOST_ENTRIES_KEPT = 16 };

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

/* The failure of `text` stands for that of any allocation. */
static cJSON *as_tree(nbt_tag tag, text_buffer *text)
{
    double number = tnt_nbt_value(tag);
    cJSON *tree = tag.type == NBT_STRING     ? cJSON_CreateString(as_utf8(text, tnt_nbt_text(tag)))
                  : tag.type == NBT_COMPOUND ? cJSON_CreateObject()
                  : isfinite(number)         ? cJSON_CreateNumber(number)
                                             : cJSON_CreateArray();
    text->failed |= !tree;
    nbt_cursor entries = tnt_nbt_entries(tag);
    if (entries.left > MOST_ENTRIES_KEPT)
        entries.left = MOST_ENTRIES_KEPT;
    for (nbt_tag entry; !text->failed && tnt_nbt_next(&entries, &entry);) {
        cJSON *value = as_tree(entry, text);
        if (!cJSON_AddItemToObject(tree, as_utf8(text, entry.name), value)) {
            cJSON_Delete(value);
            text->failed = true;
        }
    }
    return tree;
}

tnt_status tnt_nbt_read(slice bytes, const char *name, cJSON **tree, tnt_message *error)
{
    nbt_tag root;
    nbt_tag member;
    *tree = NULL;
    if (!tnt_nbt_root(bytes, &root) ||
        root.payload.at + root.payload.length < bytes.at + bytes.length)
        return FAIL(error, bad_nbt, NULL, EXACT(MAX_NBT_DEPTH));
    text_buffer text = {0};
    NBT_FOR_EACH (member, root)
        if (!*tree && tnt_slice_is(member.name, name))
            *tree = as_tree(member, &text);
    free(text.data);
    return text.failed ? OUT_OF_MEMORY(error) : TNT_OK;
}
