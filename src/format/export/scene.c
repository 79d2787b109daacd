/* The shot as replay reads it, with nothing left to the catalogue. */
#include "format/export/formats.h"
#include "format/spec/values.h"
#include "replay/machine_shot.h"

#include <stdlib.h>

static tnt_status write_blocks_with_shapes(json_writer *out, const tnt_spec *spec,
                                           tnt_message *error)
{
    game_rules rules = tnt_game_rules(spec_release(spec));
    block_set shown = spec->blocks;
    shown.blocks = calloc(shown.count + 1, sizeof *shown.blocks);
    if (!shown.blocks)
        return OUT_OF_MEMORY(error);
    for (size_t i = 0; i < shown.count; i++) {
        shown.blocks[i] = spec->blocks.blocks[i];
        shown.blocks[i].has_own_collision = true;
        shown.blocks[i].has_own_outline = rules.blasts_see_outlines || rules.pearls_see_outlines;
    }
    tnt_write_blocks(out, &shown);
    free(shown.blocks);
    return TNT_OK;
}

static void write_entity(json_writer *out, const scene_entity *e)
{
    tnt_json_open(out, NULL, '{', JSON_INLINE);
    tnt_json_put_string(out, "type", TNT_PROJECTILE_NAMES[e->type]);
    tnt_json_put_numbers(out, "position", e->position.axis, AXES);
    tnt_json_put_numbers(out, "velocity", e->velocity.axis, AXES);
    if (e->type == TNT_PRIMED_TNT)
        tnt_json_put_number(out, "fuse", e->fuse);
    tnt_json_put_number(out, "count", e->count);
    tnt_json_close(out, '}');
}

static void write_entities(json_writer *out, const shot_setup *setup)
{
    tnt_json_open(out, "entities", '[', JSON_SPREAD);
    for (size_t i = 0; i < setup->entity_count; i++)
        write_entity(out, &setup->entities[i]);
    tnt_json_close(out, ']');
    tnt_json_put_number(out, "watch", (double)setup->entity_count - 1);
    tnt_json_put_number(out, "ticks", setup->ticks);
}

static void write_presses(json_writer *out, const shot_setup *setup)
{
    const tnt_spec *spec = setup->spec;
    tnt_write_machine(out, &spec->machine);
    tnt_json_put_number(out, "ticks", tnt_machine_options(spec, 0).ticks);
    if (spec->info.has_target) {
        tnt_write_target(out, &spec->info.target);
        tnt_json_put_number(out, "tolerance", spec->info.tolerance);
    }
}

tnt_status tnt_write_scene(const shot_setup *setup, text_buffer *out, tnt_message *error)
{
    for (size_t i = 0; i < setup->entity_count; i++)
        for (int axis = 0; axis < AXES; axis++)
            TRY(tnt_number_check(setup->entities[i].position.axis[axis], COORDINATE_RULE, "charges",
                                 error));
    json_writer json = {.text = out};
    tnt_json_open(&json, NULL, '{', JSON_SPREAD);
    tnt_json_put_string(&json, "name", setup->title);
    tnt_json_put_string(&json, "game", tnt_game_name(setup->game).text);
    tnt_json_put_if_finite(&json, "ground", setup->spec->ground);
    TRY(write_blocks_with_shapes(&json, setup->spec, error));
    (setup->spec->info.is_machine ? write_presses : write_entities)(&json, setup);
    tnt_write_terrain(&json, setup->spec);
    tnt_json_close(&json, '}');
    tnt_json_squeeze_if_long(out);
    if (out->length > TNT_MAX_SPEC_BYTES)
        return FAIL(error, too_large_to_save, NULL, BRIEF(out->length), BRIEF(TNT_MAX_SPEC_BYTES));
    return TNT_OK;
}
