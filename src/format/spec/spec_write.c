/* Spec to JSON. */
#include "format/answer/shots.h"
#include "format/spec/blocks.h"
#include "mount/standing.h"

#include <stdlib.h>

/* `now` is the value to record, or NAN to keep the quantity's own. */
static void write_quantity(json_writer *out, const char *key, const quantity *q, bool whole,
                           double now)
{
    if (isnan(now) && q->has_now && q->form != QUANTITY_FIXED)
        now = q->now;
    /* A fixed count takes a `now` only when its mode did not fire. */
    if (q->form == QUANTITY_FIXED && (isnan(now) || now == q->min)) {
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
    if (!isnan(now))
        tnt_json_put_number(out, "now", now);
    tnt_json_close(out, '}');
}

static void put_if_finite(json_writer *out, const char *key, double value)
{
    if (isfinite(value))
        tnt_json_put_number(out, key, value);
}

static void put_if_given(json_writer *out, const char *key, const char *text)
{
    if (text)
        tnt_json_put_string(out, key, text);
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

static void write_stack(json_writer *out, const stack_spec *stack, const tnt_charge *chosen)
{
    tnt_json_open(out, NULL, '{', JSON_SPREAD);
    tnt_json_put_string(out, "name", stack->name);
    write_quantity(out, "count", &stack->count, true, chosen ? (double)chosen->count : NAN);

    bool fixed = true;
    for (int axis = 0; axis < AXES; axis++)
        fixed &= stack->place[axis].form == QUANTITY_FIXED;
    tnt_json_open(out, stack->by_position ? "position" : "offset", '[',
                  fixed ? JSON_INLINE : JSON_SPREAD);
    for (int axis = 0; axis < AXES; axis++) {
        double now = !chosen ? NAN : (stack->by_position ? chosen->position : chosen->offset)[axis];
        write_quantity(out, NULL, &stack->place[axis], false, now);
    }
    tnt_json_close(out, ']');

    if (!isnan(stack->distance.lo) || !isnan(stack->distance.hi)) {
        tnt_json_open(out, "distance", '{', JSON_INLINE);
        put_if_finite(out, "min", stack->distance.lo);
        put_if_finite(out, "max", stack->distance.hi);
        tnt_json_close(out, '}');
    }
    if (quantity_is_continuous(&stack->exposure_range))
        write_quantity(out, "exposure", &stack->exposure_range, false, NAN);
    else
        put_if_finite(out, "exposure", stack->exposure);
    write_loose(out, stack->loose);
    if (stack->switch_count > 0) {
        tnt_json_open(out, "switches", '[', JSON_INLINE);
        for (size_t i = 0; i < stack->switch_count; i++)
            tnt_json_put_number(out, NULL, stack->switches[i]);
        tnt_json_close(out, ']');
    }
    put_if_given(out, "heading_switches", stack->heading_switches);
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

/* Drops the white space between tokens, all but the last line's end. */
static void squeeze(text_buffer *text)
{
    char *to = text->data;
    bool is_quoted = false;
    for (const char *from = text->data; *from; from++) {
        if (*from == '\\')
            *to++ = *from++;
        else if (*from == '"')
            is_quoted = !is_quoted;
        if (is_quoted || (*from != ' ' && *from != '\n'))
            *to++ = *from;
    }
    text->length = (size_t)(to - text->data);
    tnt_text_put(text, "\n");
}

static char *spec_text(const tnt_spec *spec, const tnt_shot *shot)
{
    text_buffer text = {0};
    json_writer out = {.text = &text};
    tnt_json_open(&out, NULL, '{', JSON_SPREAD);
    put_if_given(&out, "$schema", spec->schema);
    tnt_json_put_number(&out, "format", 1);
    put_if_given(&out, "name", spec->name);
    put_if_given(&out, "notes", spec->notes);
    if (spec->game)
        tnt_json_put_string(&out, "game", tnt_game_name(spec->game).text);
    if (spec->dimension != DIMENSION_UNSTATED)
        tnt_json_put_string(&out, "dimension", TNT_DIMENSION_NAMES[spec->dimension]);
    put_if_finite(&out, "blast_height", spec->blast_height);
    write_projectile(&out, spec);

    tnt_json_open(&out, "charges", '[', JSON_SPREAD);
    for (size_t k = 0; k < spec->stack_count; k++)
        write_stack(&out, &spec->stacks[k],
                    shot && k < shot->charge_count ? shot->charges[k] : NULL);
    tnt_json_close(&out, ']');
    if (spec->fit_scatter > 0)
        tnt_json_put_number(&out, "fit_scatter", spec->fit_scatter);
    write_modes(&out, spec);

    put_if_finite(&out, "max_charges", spec->max_charges);
    write_quantity(&out, "ticks", &spec->ticks, true, shot ? (double)shot->ticks : NAN);
    if (spec->info.has_target)
        tnt_write_target(&out, &spec->info.target);
    tnt_json_put_number(&out, "tolerance", spec->info.tolerance);
    tnt_json_put_string(&out, "minimize", TNT_OBJECTIVE_NAMES[spec->minimize]);
    put_if_finite(&out, "ceiling", spec->ceiling);
    put_if_finite(&out, "floor", spec->floor);
    put_if_finite(&out, "ground", spec->ground);
    tnt_write_blocks(&out, &spec->blocks);
    tnt_json_close(&out, '}');
    if (text.length > TNT_MAX_SPEC_BYTES && !text.failed)
        squeeze(&text);
    return tnt_text_finish(&text);
}

/* The shot's mount takes the place of any old one, and fixes where both TNT are. */
static char *built_design_text(const tnt_spec *spec, const tnt_shot *shot)
{
    const block_set *before = &spec->blocks;
    standing_mount old = tnt_find_mount(spec);
    stack_spec stack = spec->stacks[0];
    tnt_spec built = *spec;
    built.stacks = &stack;
    built.loose = stack.loose = 0;
    built.fit_scatter = 0;
    stack.fit = NULL;
    stack.by_position = true;
    stack.exposure = NAN;
    stack.exposure_range = quantity_fixed(0);
    for (int axis = 0; axis < AXES; axis++) {
        built.info.position[axis] = shot->start[axis];
        stack.place[axis] = quantity_fixed(shot->charges[0]->position[axis]);
    }
    block_set *after = &built.blocks;
    *after = (block_set){.blocks = calloc(before->count + shot->mount->block_count, sizeof(block))};
    if (!after->blocks)
        return NULL;
    for (size_t i = 0; i < before->count; i++)
        if (tnt_is_terrain(&old, &before->blocks[i]))
            after->blocks[after->count++] = before->blocks[i];
    for (size_t i = 0; i < shot->mount->block_count; i++) {
        const tnt_block *b = shot->mount->blocks[i];
        after->blocks[after->count++] =
            (block){.cell = vec3_of(b->cell[0], b->cell[1], b->cell[2]), .state = (char *)b->state};
    }
    char *text = spec_text(&built, shot);
    free(after->blocks);
    return text;
}

char *tnt_spec_json(const tnt_spec *spec, const tnt_shot *shot)
{
    return shot && shot->mount ? built_design_text(spec, shot) : spec_text(spec, shot);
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
