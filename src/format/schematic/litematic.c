/* Litematica's .litematic. */
#include "format/schematic/formats.h"

#include <stdlib.h>

enum { FIRST_FLAT_VERSION = 5, WORD_BITS = 64, WORD_BYTES = 8 };

/* Indices are packed without gaps, low bits first, and so may straddle two words. */
static tnt_status read_cells(schematic_region *r, tnt_message *error)
{
    nbt_tag array = tnt_nbt_member(r->tag, "BlockStates");
    nbt_cursor words = tnt_nbt_entries(array);
    size_t volume = region_volume(r);
    size_t bits = 2;
    while ((size_t)1 << bits < r->state_count)
        bits++;
    if (array.type != NBT_LONG_ARRAY || words.left != (volume * bits + WORD_BITS - 1) / WORD_BITS)
        return DAMAGED(error, "BlockStates");
    const unsigned char *bytes = (const unsigned char *)words.rest.at;
    uint32_t held = 0;
    for (size_t i = 0, held_bits = 0, taken = 0; i < volume; i++) {
        for (; held_bits < bits; held_bits += 8)
            held |= (uint32_t)bytes[taken++ ^ (WORD_BYTES - 1)] << held_bits;
        r->cells[i] = (uint16_t)(held & ((1U << bits) - 1));
        if (r->cells[i] >= r->state_count)
            return FAIL(error, bad_palette_index, NULL, EXACT(r->cells[i]));
        held >>= bits;
        held_bits -= bits;
    }
    return TNT_OK;
}

/* Block entities count from the lowest corner, but entities from the corner that was chosen first.
 */
static tnt_status read_contents(schematic *s, schematic_region *r, vec3 first_corner,
                                tnt_message *error)
{
    nbt_tag entry;
    NBT_FOR_EACH (entry, tnt_nbt_member(r->tag, "TileEntities"))
        TRY(tnt_read_container(s, r, entry, entry, error));
    NBT_FOR_EACH (entry, tnt_nbt_member(r->tag, "Entities"))
        tnt_read_entity(s, tnt_nbt_member(entry, "id"), tnt_nbt_member(entry, "Pos"), first_corner);
    s->has_pending_ticks |= tnt_nbt_entries(tnt_nbt_member(r->tag, "PendingBlockTicks")).left > 0;
    return TNT_OK;
}

static tnt_status read_region(schematic *s, nbt_tag tag, tnt_message *error)
{
    int position[AXES];
    int reach[AXES];
    if (!tnt_read_triple(tnt_nbt_member(tag, "Position"), position))
        return DAMAGED(error, "Position");
    if (!tnt_read_triple(tnt_nbt_member(tag, "Size"), reach))
        return DAMAGED(error, "Size");
    const int size[AXES] = {abs(reach[AXIS_X]), abs(reach[AXIS_Y]), abs(reach[AXIS_Z])};
    schematic_region *r = NULL;
    TRY(tnt_region_add(s, tag, size, &r, error));
    for (int axis = 0; axis < AXES; axis++)
        r->corner[axis] = position[axis] + (reach[axis] < 0 ? reach[axis] + 1 : 0);
    TRY(tnt_palette_read(s, r, tnt_nbt_member(tag, "BlockStatePalette"), false, error));
    TRY(read_cells(r, error));
    TRY(tnt_flatten_named_region(s, r, error));
    return read_contents(s, r, cell_of(position), error);
}

tnt_status tnt_read_litematic(schematic *s, tnt_message *error)
{
    s->format = LITEMATIC;
    s->version = tnt_whole_member(s->root, "Version", 0);
    bool is_old = s->version > 0 && s->version < FIRST_FLAT_VERSION;
    s->data_version =
        tnt_whole_member(s->root, "MinecraftDataVersion", is_old ? DATA_VERSION_1_12 : 0);
    nbt_tag region;
    NBT_FOR_EACH (region, tnt_nbt_member(s->root, "Regions"))
        TRY(read_region(s, region, error));
    return s->region_count > 0 ? TNT_OK : DAMAGED(error, "Regions");
}
