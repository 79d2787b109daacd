/* MCEdit's .schematic, which has the numeric ids of 1.12 and earlier. */
#include "format/schematic/formats.h"

/* NULL if it is missing, or of another length. */
static const unsigned char *byte_array(nbt_tag body, const char *key, size_t length)
{
    nbt_tag array = tnt_nbt_member(body, key);
    nbt_cursor bytes = tnt_nbt_entries(array);
    bool fits = array.type == NBT_BYTE_ARRAY && bytes.left == length;
    return fits ? (const unsigned char *)bytes.rest.at : NULL;
}

static tnt_status read_codes(schematic_region *r, tnt_message *error)
{
    size_t volume = region_volume(r);
    const unsigned char *ids = byte_array(r->tag, "Blocks", volume);
    const unsigned char *data = byte_array(r->tag, "Data", volume);
    if (!ids || !data)
        return DAMAGED(error, ids ? "Data" : "Blocks");
    /* An id's top four bits come two to a byte. Only WorldEdit has the first in the low half. */
    slice tops = tnt_nbt_entries(tnt_nbt_member(r->tag, "AddBlocks")).rest;
    bool is_low_first = tnt_nbt_member(r->tag, "WEOffsetX").type != NBT_END;
    for (size_t i = 0; i < volume; i++) {
        unsigned pair = i / 2 < tops.length ? (unsigned char)tops.at[i / 2] : 0;
        unsigned top = (i % 2 == 0) == is_low_first ? pair & 0xF : pair >> 4;
        r->cells[i] = (uint16_t)((top << 8 | ids[i]) << OLD_DATA_BITS | (data[i] & OLD_DATA_MASK));
    }
    return TNT_OK;
}

tnt_status tnt_read_mcedit(schematic *s, nbt_tag body, tnt_message *error)
{
    s->format = MCEDIT_SCHEMATIC;
    s->data_version = DATA_VERSION_1_12;
    if (tnt_slice_is(tnt_nbt_text(tnt_nbt_member(body, "Materials")), "Pocket"))
        return FAIL(error, bedrock_schematic, NULL, NULL);
    schematic_region *r = NULL;
    TRY(tnt_region_add_measured(s, body, &r, error));
    TRY(read_codes(r, error));
    TRY(tnt_flatten_region(s, r, error));
    nbt_tag entry;
    NBT_FOR_EACH (entry, tnt_nbt_member(body, "TileEntities"))
        TRY(tnt_read_container(s, r, entry, entry, error));
    const int world_corner[AXES] = {tnt_whole_member(body, "WEOriginX", 0),
                                    tnt_whole_member(body, "WEOriginY", 0),
                                    tnt_whole_member(body, "WEOriginZ", 0)};
    tnt_read_worldedit_entities(s, tnt_nbt_member(body, "Entities"), "id", world_corner);
    return TNT_OK;
}
