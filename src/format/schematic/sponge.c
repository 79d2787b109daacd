/* Sponge's .schem, which WorldEdit saves: versions 1 to 3. */
#include "format/schematic/formats.h"

enum { NEWEST_VERSION = 3, MOST_VARINT_BITS = 28 };

/* Its indices may have gaps, which are left NULL. */
static tnt_status read_palette(schematic *s, schematic_region *r, tnt_message *error)
{
    nbt_tag palette = tnt_nbt_member(r->tag, "Palette");
    nbt_tag entry;
    double count = 0;
    if (palette.type != NBT_COMPOUND)
        return DAMAGED(error, "Palette");
    NBT_FOR_EACH (entry, palette) {
        if (entry.type > NBT_INT || tnt_nbt_value(entry) < 0)
            return DAMAGED(error, "Palette");
        count = greater(count, tnt_nbt_value(entry) + 1);
    }
    TRY(tnt_palette_make(s, r, (size_t)count, error));
    NBT_FOR_EACH (entry, palette) {
        char **state = &r->palette[(size_t)tnt_nbt_value(entry)];
        TRY(*state ? DAMAGED(error, "Palette") : tnt_palette_set(s, state, entry.name, error));
    }
    return TNT_OK;
}

/* With a small palette each index is one byte, and all can be checked at once. False if not. */
static bool read_single_bytes(schematic_region *r, slice bytes)
{
    uint16_t *cells = r->cells;
    if (bytes.length != region_volume(r))
        return false;
    unsigned char highest = 0;
    for (size_t i = 0; i < bytes.length; i++) {
        unsigned char index = (unsigned char)bytes.at[i];
        cells[i] = index;
        highest = index > highest ? index : highest;
    }
    bool is_whole = highest < 0x80 && highest < r->state_count;
    for (size_t i = 0; is_whole && i <= highest; i++)
        is_whole = r->palette[i] != NULL;
    return is_whole;
}

/* Each index has seven bits to a byte, low bits first, and a high bit on all but its last. */
static tnt_status read_cells(schematic_region *r, const char *key, tnt_message *error)
{
    nbt_tag array = tnt_nbt_member(r->tag, key);
    if (array.type != NBT_BYTE_ARRAY)
        return DAMAGED(error, key);
    slice bytes = tnt_nbt_entries(array).rest;
    if (read_single_bytes(r, bytes))
        return TNT_OK;
    size_t volume = region_volume(r);
    size_t taken = 0;
    for (size_t i = 0; i < volume; i++) {
        uint32_t index = 0;
        for (unsigned shift = 0, byte = 0x80; byte & 0x80; shift += 7) {
            if (taken == bytes.length || shift == MOST_VARINT_BITS)
                return DAMAGED(error, key);
            byte = (unsigned char)bytes.at[taken++];
            index |= (byte & 0x7F) << shift;
        }
        if (index >= r->state_count || !r->palette[index])
            return FAIL(error, bad_palette_index, NULL, EXACT(index));
        r->cells[i] = (uint16_t)index;
    }
    return taken == bytes.length ? TNT_OK : DAMAGED(error, key);
}

static tnt_status read_containers(schematic *s, schematic_region *r, tnt_message *error)
{
    nbt_tag list = tnt_nbt_member(r->tag, "BlockEntities");
    nbt_tag entry;
    NBT_FOR_EACH (entry, list.type == NBT_LIST ? list : tnt_nbt_member(r->tag, "TileEntities")) {
        nbt_tag data = tnt_nbt_member(entry, "Data");
        TRY(tnt_read_container(s, r, tnt_nbt_member(entry, "Pos"),
                               data.type == NBT_COMPOUND ? data : entry, error));
    }
    return TNT_OK;
}

tnt_status tnt_read_sponge(schematic *s, nbt_tag body, tnt_message *error)
{
    s->format = SPONGE_SCHEM;
    s->version = tnt_whole_member(body, "Version", 0);
    if (s->version > NEWEST_VERSION)
        return FAIL(error, newer_sponge, NULL, EXACT(s->version), EXACT(NEWEST_VERSION));
    s->data_version =
        tnt_whole_member(body, "DataVersion", s->version == 1 ? DATA_VERSION_1_13 : 0);
    schematic_region *r = NULL;
    TRY(tnt_region_add_measured(s, body, &r, error));
    if (s->version == NEWEST_VERSION)
        r->tag = tnt_nbt_member(body, "Blocks");
    TRY(read_palette(s, r, error));
    TRY(read_cells(r, s->version == NEWEST_VERSION ? "Data" : "BlockData", error));
    for (size_t i = 0; i < r->state_count; i++)
        if (!r->palette[i])
            TRY(tnt_palette_set(s, &r->palette[i], slice_of("air"), error));
    TRY(tnt_flatten_named_region(s, r, error));
    int world_corner[AXES] = {0};
    if (s->version < NEWEST_VERSION)
        tnt_read_triple(tnt_nbt_member(body, "Offset"), world_corner);
    tnt_read_worldedit_entities(s, tnt_nbt_member(body, "Entities"), "Id", world_corner);
    return read_containers(s, r, error);
}
