/* The cannon for WorldEdit, in Sponge's format: version 2, or that of its original. */
#include "format/export/formats.h"
#include "format/nbt/nbt.h"

static void put_region(text_buffer *nbt, const grid *g)
{
    static const char *const OURS[] = {"PaletteMax",    "Palette",      "BlockData", "Data",
                                       "BlockEntities", "TileEntities", NULL};
    nbt_tag original = g->region ? g->region->tag : (nbt_tag){0};
    int version = g->region ? g->setup->original.version : 2;
    tnt_nbt_copy_members(nbt, original, OURS);
    if (version < 3)
        tnt_nbt_number(nbt, NBT_INT, "PaletteMax", (int64_t)g->palette_size);
    tnt_nbt_open(nbt, "Palette");
    tnt_nbt_copy_members(nbt, tnt_nbt_member(original, "Palette"), (const char *const[]){NULL});
    for (size_t i = kept_states(g); i < g->palette_size; i++)
        tnt_nbt_number(nbt, NBT_INT, g->palette[i], (int64_t)i);
    tnt_nbt_close(nbt);
    tnt_nbt_varints(nbt, version < 3 ? "BlockData" : "Data", g->cells, g->volume);
    tnt_put_block_entities(nbt, version < 2 ? "TileEntities" : "BlockEntities",
                           version < 3 ? BY_POS : BY_POS_WITH_DATA, g);
}

static void put_schem(text_buffer *nbt, const grid *g)
{
    const shot_setup *setup = g->setup;
    const tnt_spec *spec = setup->spec;
    vec3 size = cells_size(&g->box);
    tnt_nbt_open(nbt, "Schematic");
    tnt_nbt_number(nbt, NBT_INT, "Version", 2);
    tnt_nbt_number(nbt, NBT_INT, "DataVersion", setup->data_version);
    tnt_nbt_open(nbt, "Metadata");
    tnt_nbt_string(nbt, "Name", setup->title);
    /* A paste puts the projectile's cell, or a machine's corner, where the player stands. */
    vec3 from_player =
        spec->info.is_machine ? VEC3_ZERO : vec3_sub(g->box.lo, vec3_floor(spec_start(spec)));
    tnt_nbt_number(nbt, NBT_INT, "WEOffsetX", (int64_t)from_player.x);
    tnt_nbt_number(nbt, NBT_INT, "WEOffsetY", (int64_t)from_player.y);
    tnt_nbt_number(nbt, NBT_INT, "WEOffsetZ", (int64_t)from_player.z);
    tnt_nbt_close(nbt);
    tnt_nbt_number(nbt, NBT_SHORT, "Width", (int64_t)size.x);
    tnt_nbt_number(nbt, NBT_SHORT, "Height", (int64_t)size.y);
    tnt_nbt_number(nbt, NBT_SHORT, "Length", (int64_t)size.z);
    tnt_nbt_number(nbt, NBT_INT_ARRAY, "Offset", AXES);
    for (int axis = 0; axis < AXES; axis++)
        tnt_nbt_bits(nbt, (uint64_t)(int64_t)g->box.lo.axis[axis], 4);
    put_region(nbt, g);
    tnt_nbt_close(nbt);
}

tnt_status tnt_write_schem(const shot_setup *setup, text_buffer *out, tnt_message *error)
{
    static const grid_format FORMAT = {SPONGE_SCHEM, put_schem, put_region};
    return tnt_write_grid(&FORMAT, setup, out, error);
}
