/* A machine is exported as it stands: all its blocks, and nothing summoned. */
#include "format/export/setup/setup.h"

static tnt_status read_original(shot_setup *setup, tnt_message *error)
{
    const placed_file *file = &setup->spec->schematic;
    schematic *original = &setup->original;
    tnt_status status = tnt_schematic_read((slice){file->bytes, file->length}, original, error);
    if (status != TNT_OK)
        return status == TNT_ERR_INPUT ? FAIL(error, bad_original, "schematic.file", NULL) : status;
    /* The game upgrades what blocks hold only if it is told how old that is. */
    if (has_dated_original(setup))
        setup->data_version = original->data_version;
    return TNT_OK;
}

static void include_original(shot_setup *setup)
{
    const int *size = setup->original.size;
    const placed_file *file = &setup->spec->schematic;
    box_include(&setup->cells, file->corner);
    box_include(&setup->cells,
                placed_cell(file, vec3_of(size[AXIS_X] - 1, size[AXIS_Y] - 1, size[AXIS_Z] - 1)));
    if (!has_dated_original(setup))
        SAY(tnt_warning_add(setup->warnings), old_block_data, "schematic", NULL);
}

static void warn_about_commands(const shot_setup *setup)
{
    const tnt_spec *spec = setup->spec;
    if (!places_quietly(setup))
        SAY(tnt_warning_add(setup->warnings), placed_with_updates, "game",
            tnt_game_name(PLACES_QUIETLY).text);
    if (spec->schematic.bytes)
        SAY(tnt_warning_add(setup->warnings), block_data_not_placed, "schematic", NULL);
}

tnt_status tnt_set_up_machine(shot_setup *setup, setup_scope scope, tnt_message *error)
{
    const block_set *set = &setup->spec->blocks;
    setup->cells = NO_CELLS;
    for (size_t i = 0; i < set->count; i++)
        box_include(&setup->cells, set->blocks[i].cell);
    if (setup->spec->info.is_wired)
        setup->cells = tnt_wired_cells(setup->spec);
    if (scope == SETUP_WORLD) {
        warn_about_commands(setup);
    } else if (setup->spec->schematic.bytes) {
        TRY(read_original(setup, error));
        include_original(setup);
    }
    return set->count > 0 ? TNT_OK : FAIL(error, no_blocks_to_export, "blocks", NULL);
}
