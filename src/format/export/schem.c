/* The cannon for WorldEdit, in Sponge's format, version 2. */
#include "format/export/formats.h"
#include "format/nbt/nbt.h"

/* Seven bits to a byte, lowest first; the eighth says that more follow. */
static void put_varints(text_buffer *nbt, const char *name, const grid *g)
{
    size_t length = 0;
    for (size_t i = 0; i < g->volume; i++)
        length += g->cells[i] < 1 << 7 ? 1 : g->cells[i] < 1 << 14 ? 2 : 3;
    tnt_nbt_number(nbt, NBT_BYTE_ARRAY, name, (int64_t)length);
    for (size_t i = 0; i < g->volume; i++) {
        unsigned left = g->cells[i];
        for (; left >= 0x80; left >>= 7)
            tnt_nbt_bits(nbt, left | 0x80, 1);
        tnt_nbt_bits(nbt, left, 1);
    }
}

static void put_schem(text_buffer *nbt, const grid *g, const shot_setup *setup)
{
    const tnt_spec *spec = setup->spec;
    tnt_nbt_open(nbt, "Schematic");
    tnt_nbt_number(nbt, NBT_INT, "Version", 2);
    tnt_nbt_number(nbt, NBT_INT, "DataVersion", tnt_data_version(spec->game));
    tnt_nbt_open(nbt, "Metadata");
    tnt_nbt_string(nbt, "Name", setup->title);
    /* A paste puts the projectile's cell where the player stands. */
    vec3 from_player = vec3_sub(g->corner, vec3_floor(spec_start(spec)));
    tnt_nbt_number(nbt, NBT_INT, "WEOffsetX", (int64_t)from_player.x);
    tnt_nbt_number(nbt, NBT_INT, "WEOffsetY", (int64_t)from_player.y);
    tnt_nbt_number(nbt, NBT_INT, "WEOffsetZ", (int64_t)from_player.z);
    tnt_nbt_close(nbt);
    tnt_nbt_number(nbt, NBT_SHORT, "Width", (int64_t)g->size.x);
    tnt_nbt_number(nbt, NBT_SHORT, "Height", (int64_t)g->size.y);
    tnt_nbt_number(nbt, NBT_SHORT, "Length", (int64_t)g->size.z);
    tnt_nbt_number(nbt, NBT_INT_ARRAY, "Offset", AXES);
    for (int axis = 0; axis < AXES; axis++)
        tnt_nbt_bits(nbt, (uint64_t)(int64_t)g->corner.axis[axis], 4);
    tnt_nbt_number(nbt, NBT_INT, "PaletteMax", (int64_t)g->palette_size);
    tnt_nbt_open(nbt, "Palette");
    for (size_t i = 0; i < g->palette_size; i++)
        tnt_nbt_number(nbt, NBT_INT, g->palette[i], (int64_t)i);
    tnt_nbt_close(nbt);
    put_varints(nbt, "BlockData", g);
    tnt_nbt_list(nbt, "BlockEntities", 0);
    tnt_nbt_close(nbt);
}

tnt_status tnt_write_schem(const shot_setup *setup, text_buffer *out, tnt_message *error)
{
    return tnt_write_grid(put_schem, setup, out, error);
}
