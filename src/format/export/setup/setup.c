#include "format/export/setup/setup.h"

#include "replay/warnings.h"

#include <stdlib.h>

#define MAX_THINGS_PLACED 60000 /* The game stops a function after 65,536 commands. */
#define FASTEST_SUMMON 10

void tnt_copy_title(char title[MAX_NAME_BYTES + 1], const char *name)
{
    size_t used = 0;
    for (size_t left = strlen(name); left > 0;) {
        size_t length = tnt_utf8_length(name, left);
        if (length == 0 || used + length > MAX_NAME_BYTES)
            break;
        bool is_kept = length < 4 && (unsigned char)*name >= ' ';
        memcpy(title + used, is_kept ? name : " ", is_kept ? length : 1);
        used += is_kept ? length : 1;
        name += length;
        left -= length;
    }
    title[used] = '\0';
}

const char *tnt_cannon_name(const tnt_spec *spec)
{
    return spec->name && *spec->name ? spec->name : "TNT cannon";
}

/* Refuses a shot that commands cannot make. */
static tnt_status check_commands(const shot_setup *setup, tnt_message *error)
{
    const tnt_spec *spec = setup->spec;
    double things = setup->charge_count + (double)setup->block_count;
    if (things > MAX_THINGS_PLACED)
        return FAIL(error, too_many_commands, "charges", BRIEF(things), BRIEF(MAX_THINGS_PLACED));
    for (int axis = 0; axis < AXES; axis++)
        if (fabs(spec->velocity.axis[axis]) > FASTEST_SUMMON)
            return FAIL(error, too_fast_to_summon, "projectile.velocity", EXACT(FASTEST_SUMMON));
    game_rules rules = tnt_game_rules(spec->game);
    span heights = {rules.world_bottom, rules.world_top - 1};
    for (size_t i = 0; i < setup->block_count; i++) {
        double y = setup->blocks[i].cell.y;
        if (y < heights.lo || y > heights.hi)
            return FAIL(error, block_outside_world, "blocks", EXACT(y),
                        tnt_game_name(spec->game).text, EXACT(heights.lo), EXACT(heights.hi));
    }
    return tnt_check_site_size(&setup->cells, spec->info.is_machine ? "blocks" : "charges", error);
}

tnt_status tnt_setup_init(shot_setup *setup, const tnt_spec *spec, setup_scope scope,
                          warning_list *warnings, tnt_message *error)
{
    *setup = (shot_setup){.spec = spec, .warnings = warnings, .game = spec_release(spec)};
    tnt_copy_title(setup->title, tnt_cannon_name(spec));
    if (!spec->info.is_machine)
        TRY(tnt_choose_summons(setup, error));
    if (scope == SETUP_ENTITIES)
        return TNT_OK;
    setup->data_version = tnt_data_version(setup->game);
    if (spec->info.is_machine)
        TRY(tnt_set_up_machine(setup, scope, error));
    else
        setup->cells = scope == SETUP_CANNON ? tnt_cannon_cells(setup) : tnt_mount_cells(setup);
    TRY(tnt_order_blocks(setup, scope, error));
    if (scope == SETUP_CANNON)
        return TNT_OK;
    TRY(check_commands(setup, error));
    tnt_warn_about_tnt_count(warnings,
                             setup->charge_count + (spec->info.projectile == TNT_PRIMED_TNT));
    return tnt_find_chunks(setup, error);
}

void tnt_setup_release(shot_setup *setup)
{
    tnt_schematic_release(&setup->original);
    free(setup->entities);
    free(setup->seats);
    tnt_flight_free((tnt_flight *)setup->played);
    for (size_t i = 0; i < setup->block_count; i++)
        free(setup->blocks[i].state);
    free(setup->blocks);
}
