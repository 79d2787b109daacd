/* A machine as the file that it came from, with only the cells that differ changed. */
#include "format/export/formats.h"
#include "world/catalogue.h"

static box3 region_box(const shot_setup *setup, const schematic_region *r)
{
    box3 cells = {region_cell(r, 0), region_cell(r, region_volume(r) - 1)};
    return box_moved(&cells, setup->spec->schematic.corner);
}

static bool is_air(const char *state)
{
    return tnt_name_matches("air", state) || tnt_name_matches("*_air", state) ||
           tnt_name_matches("structure_void", state);
}

const char *tnt_original_state(const shot_setup *setup, vec3 cell)
{
    const placed_file *file = &setup->spec->schematic;
    const char *found = NULL;
    cell = turned_cell(turning_undone(file->turned), file->corner, cell);
    for (size_t i = 0; i < setup->original.region_count; i++) {
        const schematic_region *r = &setup->original.regions[i];
        box3 box = region_box(setup, r);
        const char *state =
            cells_hold(&box, cell) ? r->palette[r->cells[cell_index(&box, cell)]] : NULL;
        found = state && !(found && is_air(state)) ? state : found;
    }
    return found;
}

bool tnt_can_rewrite(const grid_format *format, const shot_setup *setup)
{
    const schematic *original = &setup->original;
    bool fits = original->region_count > 0 && original->format == format->format &&
                !has_old_names(original) && turning_is_none(setup->spec->schematic.turned);
    for (size_t i = 0; fits && i < original->region_count; i++)
        fits = original->regions[i].state_count + setup->block_count < UINT16_MAX;
    for (size_t i = 0; fits && i < setup->block_count; i++)
        fits = tnt_original_state(setup, setup->blocks[i].cell) != NULL;
    return fits;
}

static bool is_same_state(const char *a, const char *b)
{
    block_state left;
    block_state right;
    if (!tnt_state_parse(a, &left) || !tnt_state_parse(b, &right) ||
        strcmp(left.name, right.name) != 0 || left.count != right.count)
        return false;
    for (size_t i = 0; i < left.count; i++) {
        const char *value = tnt_state_value(&right, left.keys[i]);
        if (!value || strcmp(value, left.values[i]) != 0)
            return false;
    }
    return true;
}

/* The original's palette has the newest names, as `listed` does; `spelt` has the release's. */
static uint16_t index_of(grid *g, const char *listed, const char *spelt)
{
    size_t kept = g->region->state_count;
    for (size_t i = 0; i < g->palette_size; i++)
        if (i < kept ? is_same_state(g->region->palette[i], listed)
                     : strcmp(g->palette[i], spelt) == 0)
            return (uint16_t)i;
    g->palette[g->palette_size] = spelt;
    return (uint16_t)g->palette_size++;
}

static void apply_changes(grid *g)
{
    const shot_setup *setup = g->setup;
    const schematic_region *r = g->region;
    for (size_t i = 0; i < g->volume; i++) {
        g->cells[i] = r->cells[i];
        if (is_air(r->palette[r->cells[i]]))
            continue;
        const block *b = tnt_blocks_at(&setup->spec->blocks,
                                       vec3_add(region_cell(r, i), setup->spec->schematic.corner));
        if (!b || b->is_terrain || block_is_air(b))
            g->cells[i] = index_of(g, "air", "minecraft:air");
    }
    for (const placed_block *b = setup->blocks; b < setup->blocks + setup->block_count; b++)
        if (cells_hold(&g->box, b->cell) &&
            !is_same_state(tnt_original_state(setup, b->cell), b->listed->state))
            g->cells[cell_index(&g->box, b->cell)] = index_of(g, b->listed->state, b->state);
}

static tnt_status put_region(const grid_format *format, grid *g, text_buffer *nbt,
                             tnt_message *error)
{
    TRY(tnt_grid_allocate(g, error));
    apply_changes(g);
    format->put_region(nbt, g);
    tnt_nbt_close(nbt);
    return TNT_OK;
}

tnt_status tnt_rewrite(const grid_format *format, const shot_setup *setup, text_buffer *nbt,
                       tnt_message *error)
{
    const schematic *original = &setup->original;
    const char *copied = original->nbt.data;
    for (size_t i = 0; i < original->region_count; i++) {
        const schematic_region *r = &original->regions[i];
        grid g = {.setup = setup,
                  .region = r,
                  .box = region_box(setup, r),
                  .palette_size = r->state_count};
        tnt_text_add(nbt, copied, (size_t)(r->tag.payload.at - copied));
        copied = r->tag.payload.at + r->tag.payload.length;
        tnt_status status = put_region(format, &g, nbt, error);
        tnt_grid_release(&g);
        TRY(status);
    }
    tnt_text_add(nbt, copied, (size_t)(original->nbt.data + original->nbt.length - copied));
    return TNT_OK;
}
