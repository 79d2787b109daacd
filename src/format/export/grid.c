/* The box around the cannon as a palette and an index for each cell. */
#include "format/export/formats.h"

#include <stdlib.h>

_Static_assert(MAX_BLOCKS < UINT16_MAX, "a cell holds any index into the palette");

tnt_status tnt_grid_allocate(grid *g, tnt_message *error)
{
    vec3 size = cells_size(&g->box);
    g->volume = (size_t)(size.x * size.y * size.z);
    g->cells = calloc(g->volume, sizeof *g->cells);
    g->palette = calloc(g->palette_size + g->setup->block_count + 1, sizeof *g->palette);
    return g->cells && g->palette ? TNT_OK : OUT_OF_MEMORY(error);
}

void tnt_grid_release(grid *g)
{
    free(g->cells);
    free(g->palette);
}

static tnt_status check_size(const grid *g, tnt_message *error)
{
    if (!g->setup->spec->info.is_machine)
        return tnt_check_site_size(&g->box, "blocks", error);
    vec3 size = cells_size(&g->box);
    if (size.x * size.y * size.z > (double)MAX_SCHEMATIC_CELLS ||
        greater(size.x, size.z) > INT16_MAX)
        return FAIL(error, machine_box_too_large, "blocks", EXACT(size.x), EXACT(size.y),
                    EXACT(size.z), BRIEF(MAX_SCHEMATIC_CELLS), BRIEF(INT16_MAX));
    return TNT_OK;
}

static tnt_status fill_grid(grid *g, tnt_message *error)
{
    const shot_setup *setup = g->setup;
    if (setup->block_count == 0)
        return FAIL(error, no_blocks_to_export, "blocks", NULL);
    TRY(check_size(g, error));
    TRY(tnt_grid_allocate(g, error));
    g->palette[g->palette_size++] = "minecraft:air";
    for (const placed_block *b = setup->blocks; b < setup->blocks + setup->block_count; b++) {
        uint16_t index = 0;
        while (index < g->palette_size && strcmp(g->palette[index], b->state) != 0)
            index++;
        if (index == g->palette_size)
            g->palette[g->palette_size++] = b->state;
        g->cells[cell_index(&g->box, b->cell)] = index;
    }
    return TNT_OK;
}

static bool lists(nbt_tag compound, const char *name)
{
    return tnt_nbt_entries(tnt_nbt_member(compound, name)).left > 0;
}

static bool has_entities(const schematic *s)
{
    bool any =
        lists(s->root, "entities") || lists(tnt_nbt_member(s->root, "Schematic"), "Entities");
    for (size_t i = 0; i < s->region_count; i++)
        any |= lists(s->regions[i].tag, "Entities");
    return any;
}

static tnt_status write_afresh(const grid_format *format, const shot_setup *setup, text_buffer *nbt,
                               tnt_message *error)
{
    grid g = {.setup = setup, .box = setup->cells};
    if (has_entities(&setup->original))
        SAY(tnt_warning_add(setup->warnings), entities_not_exported, "schematic", NULL);
    tnt_status status = fill_grid(&g, error);
    if (status == TNT_OK)
        format->put_file(nbt, &g);
    tnt_grid_release(&g);
    return status;
}

tnt_status tnt_write_grid(const grid_format *format, const shot_setup *setup, text_buffer *out,
                          tnt_message *error)
{
    text_buffer nbt = {0};
    tnt_status status = tnt_can_rewrite(format, setup) ? tnt_rewrite(format, setup, &nbt, error)
                                                       : write_afresh(format, setup, &nbt, error);
    tnt_gzip(out, &nbt);
    return status;
}
