/* The box around the cannon as a palette and an index for each cell. */
#include "format/export/formats.h"

#include <stdlib.h>

_Static_assert(MAX_BLOCKS < UINT16_MAX, "a cell holds any index into the palette");

static tnt_status fill_grid(grid *g, const shot_setup *setup, tnt_message *error)
{
    const box3 *cells = &setup->cells;
    if (setup->block_count == 0)
        return FAIL(error, no_blocks_to_export, "blocks", NULL);
    TRY(tnt_check_site_size(cells, "blocks", error));
    g->corner = cells->lo;
    g->size = cells_size(cells);
    g->volume = (size_t)(g->size.x * g->size.y * g->size.z);
    g->cells = calloc(g->volume, sizeof *g->cells);
    g->palette = calloc(setup->block_count + 1, sizeof *g->palette);
    if (!g->cells || !g->palette)
        return OUT_OF_MEMORY(error);
    g->palette[g->palette_size++] = "minecraft:air";
    for (const placed_block *b = setup->blocks; b < setup->blocks + setup->block_count; b++) {
        uint16_t index = 0;
        while (index < g->palette_size && strcmp(g->palette[index], b->state) != 0)
            index++;
        if (index == g->palette_size)
            g->palette[g->palette_size++] = b->state;
        g->cells[cell_index(cells, b->cell)] = index;
    }
    return TNT_OK;
}

tnt_status tnt_write_grid(void (*put)(text_buffer *, const grid *, const shot_setup *),
                          const shot_setup *setup, text_buffer *out, tnt_message *error)
{
    grid g = {0};
    tnt_status status = fill_grid(&g, setup, error);
    if (status == TNT_OK) {
        text_buffer nbt = {0};
        put(&nbt, &g, setup);
        tnt_gzip(out, &nbt);
    }
    free(g.cells);
    free(g.palette);
    return status;
}
