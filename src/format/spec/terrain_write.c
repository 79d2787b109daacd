/* Terrain as it is saved: the file that it came in or, if that is too long, a plainer one in which
 * every shot goes the same. */
#include "format/nbt/nbt.h"
#include "format/spec/values.h"
#include "world/landscape.h"

#include <stdlib.h>
#include <zlib.h>

enum { LONGEST_KEPT = TNT_MAX_SPEC_BYTES / 2 };

static bool is_plain(const block *b)
{
    return shape_is_cube(&b->collision) && !b->is_wet && !b->is_unmodelled;
}

/* Ores are most of such a file. A full block under another becomes the full block west of it. */
static void level_out(const landscape *land, uint16_t *cells, size_t volume)
{
    size_t layer = landscape_index(land, 0, 1, 0);
    memcpy(cells, land->grid, volume * sizeof *cells);
    for (size_t i = 1; i + layer < volume; i++)
        if (cells[i] != cells[i - 1] && is_plain(&land->kinds[cells[i]]) &&
            is_plain(&land->kinds[cells[i - 1]]) && is_plain(&land->kinds[cells[i + layer]]))
            cells[i] = cells[i - 1];
}

static void put_schem(text_buffer *nbt, const landscape *land)
{
    size_t volume = landscape_index(land, 0, (size_t)land->size[AXIS_Y], 0);
    uint16_t *cells = malloc(volume * sizeof *cells);
    if (!cells) {
        nbt->failed = true;
        return;
    }
    level_out(land, cells, volume);
    tnt_nbt_open(nbt, "Schematic");
    tnt_nbt_number(nbt, NBT_INT, "Version", 2);
    tnt_nbt_number(nbt, NBT_INT, "DataVersion", tnt_data_version(DEFAULT_RELEASE));
    tnt_nbt_number(nbt, NBT_SHORT, "Width", land->size[AXIS_X]);
    tnt_nbt_number(nbt, NBT_SHORT, "Height", land->size[AXIS_Y]);
    tnt_nbt_number(nbt, NBT_SHORT, "Length", land->size[AXIS_Z]);
    tnt_nbt_open(nbt, "Palette");
    for (size_t i = 0; i < land->kind_count; i++)
        tnt_nbt_number(nbt, NBT_INT, i > 0 ? land->kinds[i].state : "air", (int64_t)i);
    tnt_nbt_close(nbt);
    tnt_nbt_varints(nbt, "BlockData", cells, volume);
    tnt_nbt_close(nbt);
    free(cells);
}

void tnt_write_terrain(json_writer *out, const tnt_spec *spec)
{
    if (spec->terrain.length <= LONGEST_KEPT) {
        tnt_write_placed_file(out, "terrain", &spec->terrain);
        return;
    }
    text_buffer nbt = {0};
    put_schem(&nbt, spec->blocks.land);
    uLongf length = compressBound((uLong)nbt.length);
    char *bytes = nbt.failed ? NULL : malloc(length);
    if (bytes && compress((Bytef *)bytes, &length, (Bytef *)nbt.data, (uLong)nbt.length) == Z_OK)
        tnt_write_placed_file(out, "terrain",
                              &(placed_file){spec->terrain.corner, NO_TURNING, length, bytes});
    else
        out->text->failed = true;
    free(bytes);
    free(nbt.data);
}
