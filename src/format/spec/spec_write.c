/* Spec to JSON. */
#include "format/spec/values.h"

static void write_quantity(json_writer *out, const char *key, const quantity *q, bool whole)
{
    if (q->form == QUANTITY_FIXED) {
        tnt_json_put_number(out, key, q->min);
        return;
    }
    tnt_json_open(out, key, '{', JSON_INLINE);
    if (q->form == QUANTITY_CHOICES) {
        tnt_json_put_numbers(out, "choices", q->choices, q->choice_count);
    } else {
        tnt_json_put_number(out, "min", q->min);
        tnt_json_put_number(out, "max", q->max);
        if (q->step > (whole ? 1 : 0))
            tnt_json_put_number(out, "step", q->step);
    }
    if (q->has_now)
        tnt_json_put_number(out, "now", q->now);
    tnt_json_close(out, '}');
}

static void write_loose(json_writer *out, unsigned loose)
{
    if (!loose)
        return;
    tnt_json_open(out, "loose", '[', JSON_INLINE);
    for (unsigned i = 0; TNT_LOOSE_NAMES[i]; i++)
        if (loose >> i & 1)
            tnt_json_put_string(out, NULL, TNT_LOOSE_NAMES[i]);
    tnt_json_close(out, ']');
}

static void write_fit(json_writer *out, const stack_fit *fit)
{
    if (!fit)
        return;
    tnt_json_open(out, "fit", '{', JSON_SPREAD);
    tnt_json_put_numbers(out, "offset", fit->offset.axis, AXES);
    tnt_json_open(out, "errors", '[', JSON_SPREAD);
    for (size_t i = 0; i < fit->error_count; i++)
        tnt_json_put_numbers(out, NULL, fit->errors[i].axis, AXES);
    tnt_json_close(out, ']');
    tnt_json_close(out, '}');
}

static void write_stack(json_writer *out, const stack_spec *stack)
{
    tnt_json_open(out, NULL, '{', JSON_SPREAD);
    tnt_json_put_string(out, "name", stack->name);
    write_quantity(out, "count", &stack->count, true);
    if (stack->tick.form != QUANTITY_FIXED || stack->tick.min > 1)
        write_quantity(out, "tick", &stack->tick, true);

    bool fixed = true;
    for (int axis = 0; axis < AXES; axis++)
        fixed &= stack->place[axis].form == QUANTITY_FIXED;
    tnt_json_open(out, stack->by_position ? "position" : "offset", '[',
                  fixed ? JSON_INLINE : JSON_SPREAD);
    for (int axis = 0; axis < AXES; axis++)
        write_quantity(out, NULL, &stack->place[axis], false);
    tnt_json_close(out, ']');

    if (!isnan(stack->distance.lo) || !isnan(stack->distance.hi)) {
        tnt_json_open(out, "distance", '{', JSON_INLINE);
        tnt_json_put_if_finite(out, "min", stack->distance.lo);
        tnt_json_put_if_finite(out, "max", stack->distance.hi);
        tnt_json_close(out, '}');
    }
    if (quantity_is_continuous(&stack->exposure_range))
        write_quantity(out, "exposure", &stack->exposure_range, false);
    else
        tnt_json_put_if_finite(out, "exposure", stack->exposure);
    write_loose(out, stack->loose);
    if (stack->switch_count > 0) {
        tnt_json_open(out, "switches", '[', JSON_INLINE);
        for (size_t i = 0; i < stack->switch_count; i++)
            tnt_json_put_number(out, NULL, stack->switches[i]);
        tnt_json_close(out, ']');
    }
    tnt_json_put_if_given(out, "heading_switches", stack->heading_switches);
    write_fit(out, stack->fit);
    tnt_json_close(out, '}');
}

static void write_modes(json_writer *out, const tnt_spec *spec)
{
    if (spec->mode_count == 0)
        return;
    tnt_json_open(out, "modes", '[', JSON_SPREAD);
    for (size_t i = 0; i < spec->mode_count; i++) {
        tnt_json_open(out, NULL, '[', JSON_INLINE);
        for (size_t j = 0; j < spec->modes[i].stack_count; j++)
            tnt_json_put_string(out, NULL, spec->stacks[spec->modes[i].stacks[j]].name);
        tnt_json_close(out, ']');
    }
    tnt_json_close(out, ']');
}

static void write_projectile(json_writer *out, const tnt_spec *spec)
{
    tnt_json_open(out, "projectile", '{', JSON_SPREAD);
    tnt_json_put_string(out, "type", TNT_PROJECTILE_NAMES[spec->info.projectile]);
    tnt_json_put_numbers(out, "position", spec->info.position, AXES);
    tnt_json_put_numbers(out, "velocity", spec->velocity.axis, AXES);
    write_loose(out, spec->loose);
    tnt_json_close(out, '}');
}

static void write_cannon(json_writer *out, const tnt_spec *spec)
{
    write_projectile(out, spec);

    tnt_json_open(out, "charges", '[', JSON_SPREAD);
    for (size_t k = 0; k < spec->stack_count; k++)
        write_stack(out, &spec->stacks[k]);
    tnt_json_close(out, ']');
    if (spec->fit_scatter > 0)
        tnt_json_put_number(out, "fit_scatter", spec->fit_scatter);
    write_modes(out, spec);

    tnt_json_put_if_finite(out, "max_charges", spec->max_charges);
}

static char *spec_text(const tnt_spec *spec)
{
    text_buffer text = {0};
    json_writer out = {.text = &text};
    tnt_json_open(&out, NULL, '{', JSON_SPREAD);
    tnt_json_put_if_given(&out, "$schema", spec->schema);
    tnt_json_put_number(&out, "format", 1);
    tnt_json_put_if_given(&out, "name", spec->name);
    tnt_json_put_if_given(&out, "notes", spec->notes);
    if (spec->game)
        tnt_json_put_string(&out, "game", tnt_game_name(spec->game).text);
    if (spec->dimension != DIMENSION_UNSTATED)
        tnt_json_put_string(&out, "dimension", TNT_DIMENSION_NAMES[spec->dimension]);
    tnt_json_put_if_finite(&out, "blast_height", spec->blast_height);
    if (spec_has_design(spec)) {
        write_cannon(&out, spec);
        write_quantity(&out, "ticks", &spec->ticks, true);
    } else if (spec->most_played > 0) {
        tnt_json_put_number(&out, "ticks", spec->most_played);
    }
    if (spec->info.has_target)
        tnt_write_target(&out, &spec->info.target);
    tnt_json_put_number(&out, "tolerance", spec->info.tolerance);
    if (spec_has_design(spec))
        tnt_json_put_string(&out, "minimize", TNT_OBJECTIVE_NAMES[spec->minimize]);
    tnt_json_put_if_finite(&out, "ceiling", spec->ceiling);
    tnt_json_put_if_finite(&out, "floor", spec->floor);
    tnt_json_put_if_finite(&out, "ground", spec->ground);
    if (spec->info.is_machine)
        tnt_write_machine(&out, &spec->machine);
    tnt_write_blocks(&out, &spec->blocks);
    tnt_write_placed_file(&out, "schematic", &spec->schematic);
    tnt_write_terrain(&out, spec);
    tnt_json_close(&out, '}');
    tnt_json_squeeze_if_long(&text);
    return tnt_text_finish(&text);
}

char *tnt_spec_json(const tnt_spec *spec, const tnt_shot *shot)
{
    tnt_spec *design = NULL;
    char *text = tnt_spec_of_shot(spec, shot, &design, NULL) == TNT_OK ? spec_text(design) : NULL;
    tnt_spec_free(design);
    return text;
}

tnt_status tnt_spec_check_saved(const char *text, tnt_message *error)
{
    size_t length = strlen(text);
    if (length > TNT_MAX_SPEC_BYTES)
        return FAIL(error, too_large_to_save, NULL, BRIEF(length), BRIEF(TNT_MAX_SPEC_BYTES));
    tnt_spec *again = NULL;
    tnt_message refusal;
    tnt_status status = tnt_spec_parse(text, length, &again, &refusal);
    tnt_spec_free(again);
    if (status == TNT_OK)
        return TNT_OK;
    if (strcmp(refusal.path, "blocks") == 0 && strcmp(refusal.code, "list_length") == 0)
        return FAIL(error, too_many_blocks_to_save, "blocks", refusal.arguments[0],
                    BRIEF(MAX_BLOCKS));
    if (error)
        *error = refusal;
    return status;
}
