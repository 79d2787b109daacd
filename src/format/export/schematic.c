/* The mount for WorldEdit (Sponge's format, version 2) and for Litematica. */
#include "format/export/archive.h"
#include "format/export/kinds.h"
#include "format/export/site.h"
#include "format/nbt/nbt.h"
#include "world/catalogue.h"

#include <stdio.h>
#include <stdlib.h>

/* The box around the blocks. */
typedef struct {
    vec3 corner, size;
    size_t volume;
    uint16_t *cells; /* Indices into the palette; x runs fastest, then z. */
    size_t palette_size;
    const char **palette; /* Air is first. */
} grid;

_Static_assert(MAX_BLOCKS < UINT16_MAX, "a cell holds any index into the palette");

static tnt_status fill_grid(grid *g, const export_source *source, tnt_message *error)
{
    const placing *placed = &source->placed;
    const box3 *cells = &placed->cells;
    if (placed->count == 0)
        return FAIL(error, no_blocks_to_export, "blocks", NULL);
    TRY(tnt_check_site_size(cells, "blocks", error));
    g->corner = cells->lo;
    g->size = vec3_add(vec3_sub(cells->hi, cells->lo), vec3_of(1, 1, 1));
    g->volume = (size_t)(g->size.x * g->size.y * g->size.z);
    g->cells = calloc(g->volume, sizeof *g->cells);
    g->palette = calloc(placed->count + 1, sizeof *g->palette);
    if (!g->cells || !g->palette)
        return OUT_OF_MEMORY(error);
    g->palette[g->palette_size++] = "minecraft:air";
    for (const placed_block *b = placed->blocks; b < placed->blocks + placed->count; b++) {
        uint16_t index = 0;
        while (index < g->palette_size && strcmp(g->palette[index], b->state) != 0)
            index++;
        if (index == g->palette_size)
            g->palette[g->palette_size++] = b->state;
        vec3 at = vec3_sub(b->cell, g->corner);
        g->cells[(size_t)(at.x + g->size.x * (at.z + g->size.z * at.y))] = index;
    }
    return TNT_OK;
}

static void put_ints(text_buffer *nbt, const char *const names[AXES], vec3 values)
{
    for (int axis = 0; axis < AXES; axis++)
        tnt_nbt_number(nbt, NBT_INT, names[axis], (int64_t)values.axis[axis]);
}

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

static void put_schem(text_buffer *nbt, const grid *g, const export_source *source)
{
    const tnt_spec *spec = source->shot.spec;
    tnt_nbt_open(nbt, "Schematic");
    tnt_nbt_number(nbt, NBT_INT, "Version", 2);
    tnt_nbt_number(nbt, NBT_INT, "DataVersion", tnt_data_version(spec->game));
    tnt_nbt_open(nbt, "Metadata");
    tnt_nbt_string(nbt, "Name", source->title);
    /* A paste puts the projectile's cell where the player stands. */
    put_ints(nbt, (const char *const[]){"WEOffsetX", "WEOffsetY", "WEOffsetZ"},
             vec3_sub(g->corner, vec3_floor(spec_start(spec))));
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

static void put_xyz(text_buffer *nbt, const char *name, vec3 values)
{
    tnt_nbt_open(nbt, name);
    put_ints(nbt, (const char *const[]){"x", "y", "z"}, values);
    tnt_nbt_close(nbt);
}

static void put_state(text_buffer *nbt, const char *written, state_keys keys)
{
    block_state state;
    char name[MAX_STATE_BYTES + 1];
    snprintf(name, sizeof name, "%.*s", (int)strcspn(written, "["), written);
    tnt_nbt_string(nbt, keys.name, name);
    if (tnt_state_parse(written + strlen(name), &state) && state.count > 0) {
        tnt_nbt_open(nbt, keys.properties);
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

static void put_litematic_metadata(text_buffer *nbt, const grid *g, const export_source *source)
{
    char description[160];
    snprintf(description, sizeof description, "Put the origin at %s",
             tnt_cell_name(g->corner).text);
    tnt_nbt_open(nbt, "Metadata");
    tnt_nbt_string(nbt, "Name", source->title);
    tnt_nbt_string(nbt, "Author", "tntsolve");
    tnt_nbt_string(nbt, "Description", description);
    tnt_nbt_number(nbt, NBT_INT, "RegionCount", 1);
    tnt_nbt_number(nbt, NBT_INT, "TotalVolume", (int64_t)g->volume);
    tnt_nbt_number(nbt, NBT_INT, "TotalBlocks", (int64_t)source->placed.count);
    tnt_nbt_number(nbt, NBT_LONG, "TimeCreated", 0);
    tnt_nbt_number(nbt, NBT_LONG, "TimeModified", 0);
    put_xyz(nbt, "EnclosingSize", g->size);
    tnt_nbt_close(nbt);
}

static void put_litematic(text_buffer *nbt, const grid *g, const export_source *source)
{
    game_release game = source->shot.spec->game;
    /* Litematica takes any version up to its own, and 6 is certain only from 1.20.4. */
    int version = game > RELEASE(1, 20, 4) ? 7 : game == RELEASE(1, 20, 4) ? 6 : 5;
    tnt_nbt_open(nbt, "");
    tnt_nbt_number(nbt, NBT_INT, "Version", version);
    tnt_nbt_number(nbt, NBT_INT, "SubVersion", 1);
    tnt_nbt_number(nbt, NBT_INT, "MinecraftDataVersion", tnt_data_version(game));
    put_litematic_metadata(nbt, g, source);
    tnt_nbt_open(nbt, "Regions");
    tnt_nbt_open(nbt, "Mount");
    put_xyz(nbt, "Position", VEC3_ZERO);
    put_xyz(nbt, "Size", g->size);
    tnt_nbt_list(nbt, "BlockStatePalette", g->palette_size);
    for (size_t i = 0; i < g->palette_size; i++)
        put_state(nbt, g->palette[i], tnt_state_keys(game));
    put_packed_cells(nbt, "BlockStates", g);
    tnt_nbt_list(nbt, "TileEntities", 0);
    tnt_nbt_list(nbt, "Entities", 0);
    tnt_nbt_list(nbt, "PendingBlockTicks", 0);
    tnt_nbt_list(nbt, "PendingFluidTicks", 0);
    tnt_nbt_close(nbt);
    tnt_nbt_close(nbt);
    tnt_nbt_close(nbt);
}

static tnt_status write_schematic(void (*put)(text_buffer *, const grid *, const export_source *),
                                  const export_source *source, text_buffer *out, tnt_message *error)
{
    grid g = {0};
    tnt_status status = fill_grid(&g, source, error);
    if (status == TNT_OK) {
        text_buffer nbt = {0};
        put(&nbt, &g, source);
        tnt_gzip(out, &nbt);
    }
    free(g.cells);
    free(g.palette);
    return status;
}

tnt_status tnt_write_schem(const export_source *source, text_buffer *out, tnt_message *error)
{
    return write_schematic(put_schem, source, out, error);
}

tnt_status tnt_write_litematic(const export_source *source, text_buffer *out, tnt_message *error)
{
    return write_schematic(put_litematic, source, out, error);
}
