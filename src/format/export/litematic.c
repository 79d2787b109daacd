/* The cannon for Litematica. */
#include "format/export/formats.h"
#include "format/nbt/nbt.h"
#include "world/catalogue.h"

#include <stdio.h>

static void put_xyz(text_buffer *nbt, const char *name, vec3 values)
{
    tnt_nbt_open(nbt, name);
    tnt_nbt_number(nbt, NBT_INT, "x", (int64_t)values.x);
    tnt_nbt_number(nbt, NBT_INT, "y", (int64_t)values.y);
    tnt_nbt_number(nbt, NBT_INT, "z", (int64_t)values.z);
    tnt_nbt_close(nbt);
}

static void put_state(text_buffer *nbt, const char *written, bool has_id)
{
    block_state state;
    char name[MAX_STATE_BYTES + 1];
    snprintf(name, sizeof name, "%.*s", (int)strcspn(written, "["), written);
    tnt_nbt_string(nbt, has_id ? "id" : "Name", name);
    if (tnt_state_parse(written + strlen(name), &state) && state.count > 0) {
        tnt_nbt_open(nbt, has_id ? "properties" : "Properties");
        for (size_t i = 0; i < state.count; i++)
            tnt_nbt_string(nbt, state.keys[i], state.values[i]);
        tnt_nbt_close(nbt);
    }
    tnt_nbt_close(nbt);
}

/* As few bits to a cell as will do, lowest first. A cell may straddle two longs. */
static void put_packed_cells(text_buffer *nbt, const char *name, const grid *g)
{
    size_t bits = 2;
    while ((g->palette_size - 1) >> bits)
        bits++;
    size_t total = g->volume * bits;
    tnt_nbt_number(nbt, NBT_LONG_ARRAY, name, (int64_t)((total + 63) / 64));
    for (size_t first = 0; first < total; first += 64) {
        uint64_t word = 0;
        for (size_t i = first; i < first + 64 && i < total; i++)
            word |= ((uint64_t)g->cells[i / bits] >> i % bits & 1) << (i - first);
        tnt_nbt_bits(nbt, word, 8);
    }
}

static void put_metadata(text_buffer *nbt, const grid *g)
{
    const shot_setup *setup = g->setup;
    char description[160];
    snprintf(description, sizeof description, "Put the origin at %s",
             tnt_cell_name(g->box.lo).text);
    tnt_nbt_open(nbt, "Metadata");
    tnt_nbt_string(nbt, "Name", setup->title);
    tnt_nbt_string(nbt, "Author", "tntsolve");
    tnt_nbt_string(nbt, "Description", description);
    tnt_nbt_number(nbt, NBT_INT, "RegionCount", 1);
    tnt_nbt_number(nbt, NBT_INT, "TotalVolume", (int64_t)g->volume);
    tnt_nbt_number(nbt, NBT_INT, "TotalBlocks", (int64_t)setup->block_count);
    tnt_nbt_number(nbt, NBT_LONG, "TimeCreated", 0);
    tnt_nbt_number(nbt, NBT_LONG, "TimeModified", 0);
    put_xyz(nbt, "EnclosingSize", cells_size(&g->box));
    tnt_nbt_close(nbt);
}

static void put_region(text_buffer *nbt, const grid *g)
{
    static const char *const OURS[] = {"BlockStatePalette", "BlockStates", "TileEntities", NULL};
    nbt_tag original = g->region ? g->region->tag : (nbt_tag){0};
    nbt_tag state;
    tnt_nbt_copy_members(nbt, original, OURS);
    tnt_nbt_list(nbt, "BlockStatePalette", g->palette_size);
    NBT_FOR_EACH (state, tnt_nbt_member(original, "BlockStatePalette"))
        tnt_text_add(nbt, state.payload.at, state.payload.length);
    for (size_t i = kept_states(g); i < g->palette_size; i++)
        put_state(nbt, g->palette[i], g->setup->data_version >= tnt_data_version(STATES_HAVE_ID));
    put_packed_cells(nbt, "BlockStates", g);
    tnt_put_block_entities(nbt, "TileEntities", BY_XYZ, g);
}

static void put_litematic(text_buffer *nbt, const grid *g)
{
    /* Litematica takes any version up to its own, and 6 is certain only from 1.20.4. */
    int age = g->setup->data_version - tnt_data_version(RELEASE(1, 20, 4));
    int version = age > 0 ? 7 : age == 0 ? 6 : 5;
    tnt_nbt_open(nbt, "");
    tnt_nbt_number(nbt, NBT_INT, "Version", version);
    tnt_nbt_number(nbt, NBT_INT, "SubVersion", 1);
    tnt_nbt_number(nbt, NBT_INT, "MinecraftDataVersion", g->setup->data_version);
    put_metadata(nbt, g);
    tnt_nbt_open(nbt, "Regions");
    tnt_nbt_open(nbt, g->setup->spec->info.is_machine ? "Cannon" : "Mount");
    put_xyz(nbt, "Position", VEC3_ZERO);
    put_xyz(nbt, "Size", cells_size(&g->box));
    put_region(nbt, g);
    tnt_nbt_list(nbt, "Entities", 0);
    tnt_nbt_list(nbt, "PendingBlockTicks", 0);
    tnt_nbt_list(nbt, "PendingFluidTicks", 0);
    tnt_nbt_close(nbt);
    tnt_nbt_close(nbt);
    tnt_nbt_close(nbt);
}

tnt_status tnt_write_litematic(const shot_setup *setup, text_buffer *out, tnt_message *error)
{
    static const grid_format FORMAT = {LITEMATIC, put_litematic, put_region};
    return tnt_write_grid(&FORMAT, setup, out, error);
}
