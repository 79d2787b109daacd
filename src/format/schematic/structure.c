/* The game's own .nbt, which a structure block saves. */
#include "format/schematic/formats.h"

static tnt_status read_cells(schematic_region *r, nbt_tag blocks, tnt_message *error)
{
    int air = (int)r->state_count - 1;
    for (size_t i = 0, volume = region_volume(r); i < volume; i++)
        r->cells[i] = (uint16_t)air;
    nbt_tag entry;
    NBT_FOR_EACH (entry, blocks) {
        int at[AXES];
        size_t index = 0;
        int state = tnt_whole_member(entry, "state", -1);
        if (!tnt_read_triple(tnt_nbt_member(entry, "pos"), at) || !tnt_region_find(r, at, &index))
            return DAMAGED(error, "pos");
        if (state < 0 || state >= air)
            return FAIL(error, bad_palette_index, NULL, EXACT(state));
        r->cells[index] = (uint16_t)state;
    }
    return TNT_OK;
}

tnt_status tnt_read_structure(schematic *s, tnt_message *error)
{
    s->format = STRUCTURE_NBT;
    s->data_version = tnt_whole_member(s->root, "DataVersion", 0);
    int size[AXES];
    if (!tnt_read_triple(tnt_nbt_member(s->root, "size"), size))
        return DAMAGED(error, "size");
    schematic_region *r = NULL;
    TRY(tnt_region_add(s, s->root, size, &r, error));

    /* Of several palettes, the game picks one at random. */
    nbt_tag palette = tnt_nbt_member(s->root, "palette");
    nbt_cursor palettes = tnt_nbt_entries(tnt_nbt_member(s->root, "palettes"));
    tnt_nbt_next(&palettes, &palette);
    TRY(tnt_palette_read(s, r, palette, true, error));
    nbt_tag blocks = tnt_nbt_member(s->root, "blocks");
    TRY(read_cells(r, blocks, error));
    TRY(tnt_flatten_named_region(s, r, error));

    nbt_tag entry;
    NBT_FOR_EACH (entry, blocks) {
        nbt_tag contents = tnt_nbt_member(entry, "nbt");
        if (contents.type == NBT_COMPOUND)
            TRY(tnt_read_container(s, r, tnt_nbt_member(entry, "pos"), contents, error));
    }
    NBT_FOR_EACH (entry, tnt_nbt_member(s->root, "entities"))
        tnt_read_entity(s, tnt_nbt_member(tnt_nbt_member(entry, "nbt"), "id"),
                        tnt_nbt_member(entry, "pos"), VEC3_ZERO);
    return TNT_OK;
}
