#include "format/answer/rows.h"

#include "base/words.h"
#include "format/answer/csv.h"
#include "format/answer/shots.h"
#include "format/spec/values.h"
#include "shot/figure.h"
#include "shot/offers.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

/* The columns of every table. Those of the stacks come between the last two. */
static const char *const COLUMNS[] = {
    "name", "x", "y", "z", "status", "proven", "miss", "ticks", "total_charges", "reason", NULL};

tnt_status tnt_row_writer_create(const tnt_spec *spec, tnt_row_format format,
                                 tnt_row_writer **writer, tnt_message *error)
{
    *writer = malloc(sizeof **writer);
    if (!*writer)
        return OUT_OF_MEMORY(error);
    **writer = (tnt_row_writer){.spec = spec, .format = format};
    return TNT_OK;
}

void tnt_row_writer_free(tnt_row_writer *writer)
{
    if (writer)
        free(writer->text.data);
    free(writer);
}

void tnt_row_writer_set_dimension(tnt_row_writer *writer, const char *dimension, bool has_column)
{
    writer->dimension = dimension;
    writer->has_dimension_column = has_column;
}

/* Every row of CSV ends so. */
static void end_csv_row(tnt_row_writer *writer, const char *reason, const char *dimension)
{
    tnt_csv_put_text(&writer->text, reason);
    if (writer->has_dimension_column)
        tnt_csv_put_text(&writer->text, dimension ? dimension : "");
    tnt_csv_end_row(&writer->text);
}

static void end_json_row(const tnt_row_writer *writer, json_writer *json, const tnt_message *reason)
{
    if (reason)
        tnt_write_message(json, "reason", reason, NULL);
    if (writer->dimension)
        tnt_json_put_string(json, "dimension", writer->dimension);
    tnt_json_close(json, '}');
}

const char *tnt_row_writer_take(tnt_row_writer *writer, size_t *length)
{
    tnt_text_put(&writer->text, "");
    *length = writer->text.length;
    writer->text.length = 0;
    return writer->text.failed ? NULL : writer->text.data;
}

static bool is_searched(const tnt_spec *spec, const stack_spec *stack, int axis)
{
    return spec->mount.is_searched ||
           (stack->place[axis].form != QUANTITY_FIXED && !(spec->held & VARY_OFFSET));
}

void tnt_put_stack_title(text_buffer *out, const stack_spec *stack, const char *suffix)
{
    char title[MAX_NAME_BYTES + 16];
    snprintf(title, sizeof title, "%s%s", stack->name, suffix);
    tnt_csv_put_text(out, title);
}

void tnt_row_writer_add_header(tnt_row_writer *writer)
{
    static const char *const PLACES[2][AXES] = {{".offset_x", ".offset_y", ".offset_z"},
                                                {".position_x", ".position_y", ".position_z"}};
    const tnt_spec *spec = writer->spec;
    const stack_spec *end = spec->stacks + spec->stack_count;
    text_buffer *out = &writer->text;
    if (writer->format != TNT_ROWS_CSV)
        return;
    const char *const *column = COLUMNS;
    for (; column[1]; column++)
        tnt_csv_put_word(out, *column);
    for (const stack_spec *stack = spec->stacks; stack < end; stack++)
        tnt_put_stack_title(out, stack, tnt_word_index(stack->name, COLUMNS) < 0 ? "" : ".count");
    for (const stack_spec *stack = spec->stacks; stack < end; stack++) {
        for (int axis = 0; axis < AXES; axis++)
            if (is_searched(spec, stack, axis))
                tnt_put_stack_title(out, stack, PLACES[stack->by_position][axis]);
        if (stack->switch_count > 0)
            tnt_put_stack_title(out, stack, ".switches");
        if (spec->info.is_staged)
            tnt_put_stack_title(out, stack, ".tick");
    }
    if (spec->mount.is_searched)
        tnt_text_put(out, "projectile_x,projectile_y,projectile_z,blocks,");
    if (spec->mount.is_wired)
        tnt_text_put(out, "button_x,button_y,button_z,shots,ready_tick,");
    if (spec_is_fitted(spec))
        tnt_csv_put_word(out, "miss_95");
    if (has_figure(spec->minimize))
        tnt_csv_put_word(out, TNT_OBJECTIVE_NAMES[spec->minimize]);
    end_csv_row(writer, *column, "dimension");
}

/* As a target list spells it: empty for any height, and "60..70" for a range. */
static void put_target(text_buffer *out, const tnt_target *target)
{
    for (int axis = 0; axis < AXES; axis++) {
        double min = target->min[axis];
        double max = target->max[axis];
        char range[2 * TNT_NUMBER_SIZE + 2];
        if (min == max) {
            tnt_csv_put_number(out, min);
        } else if (isinf(min) && isinf(max)) {
            tnt_csv_put_word(out, axis == AXIS_Y ? "" : "any");
        } else {
            snprintf(range, sizeof range, "%s..%s", isinf(min) ? "" : EXACT(min),
                     isinf(max) ? "" : EXACT(max));
            tnt_csv_put_word(out, range);
        }
    }
}

/* The switches to turn on, by their place on the panel: "#1 #4". */
static void put_switches(text_buffer *out, const tnt_charge *charge)
{
    const char *lead = "#";
    for (size_t i = 0; charge && i < charge->switch_count; i++) {
        if (charge->switches[i]) {
            tnt_text_put(out, lead);
            tnt_text_put_number(out, (double)i + 1);
            lead = " #";
        }
    }
    tnt_csv_put_word(out, "");
}

/* The blocks share one cell: "state at x y z; state at x y z". */
static void put_mount(text_buffer *out, const tnt_shot *shot)
{
    if (!shot) {
        tnt_text_put(out, ",,,,");
        return;
    }
    for (int axis = 0; axis < AXES; axis++)
        tnt_csv_put_number(out, shot->start[axis]);
    for (size_t i = 0; i < shot->mount->block_count; i++) {
        const tnt_block *b = shot->mount->blocks[i];
        tnt_text_put(out, i == 0 ? "\"" : "; ");
        tnt_text_put(out, b->state);
        tnt_text_put(out, " at ");
        tnt_text_put(out, tnt_cell_name(vec3_of(b->cell[0], b->cell[1], b->cell[2])).text);
    }
    tnt_text_put(out, "\",");
}

static void put_wiring(text_buffer *out, const tnt_wiring *wiring)
{
    if (!wiring) {
        tnt_text_put(out, ",,,,,");
        return;
    }
    for (int axis = 0; axis < AXES; axis++)
        tnt_csv_put_number(out, wiring->button[axis]);
    tnt_csv_put_number(out, wiring->shots);
    tnt_csv_put_number(out, wiring->ready_tick);
}

/* With no shot, the cells are empty. */
static void put_shot(text_buffer *out, const tnt_spec *spec, const tnt_shot *shot)
{
    if (shot) {
        tnt_csv_put_rounded(out, shot->miss);
        tnt_csv_put_number(out, (double)shot->ticks);
        tnt_csv_put_number(out, (double)shot->total_charges);
        for (size_t k = 0; k < spec->stack_count; k++)
            tnt_csv_put_number(out, (double)shot->charges[k]->count);
    }
    for (size_t i = 0; !shot && i < 3 + spec->stack_count; i++)
        tnt_csv_put_word(out, "");
    for (size_t k = 0; k < spec->stack_count; k++) {
        const stack_spec *stack = &spec->stacks[k];
        const tnt_charge *charge = shot ? shot->charges[k] : NULL;
        for (int axis = 0; axis < AXES; axis++) {
            if (is_searched(spec, stack, axis) && charge)
                tnt_csv_put_number(out,
                                   (stack->by_position ? charge->position : charge->offset)[axis]);
            else if (is_searched(spec, stack, axis))
                tnt_csv_put_word(out, "");
        }
        if (stack->switch_count > 0)
            put_switches(out, charge);
        if (spec->info.is_staged)
            tnt_csv_put_word(out, charge ? EXACT(charge->tick) : "");
    }
    if (spec->mount.is_searched)
        put_mount(out, shot);
    if (spec->mount.is_wired)
        put_wiring(out, shot ? shot->mount->wiring : NULL);
    if (spec_is_fitted(spec) && shot)
        tnt_csv_put_rounded(out, isnan(shot->miss_95) ? shot->miss : shot->miss_95);
    else if (spec_is_fitted(spec))
        tnt_csv_put_word(out, "");
    if (has_figure(spec->minimize) && shot)
        tnt_csv_put_rounded(out, spec->minimize == MINIMIZE_APEX ? shot->apex : shot->sensitivity);
    else if (has_figure(spec->minimize))
        tnt_csv_put_word(out, "");
}

void tnt_row_writer_add_result(tnt_row_writer *writer, const char *name, const tnt_target *target,
                               const tnt_result *result)
{
    const tnt_shot *shot = result->solution_count > 0 ? result->solutions[0] : NULL;
    const char *status = result->hit ? "hit" : "miss";
    text_buffer *out = &writer->text;
    tnt_message brief;
    const tnt_message *reason = result->reason || result->hit ? result->reason : &brief;
    if (reason == &brief && shot)
        SAY(&brief, row_missed, "target", BRIEF(shot->miss));
    else if (reason == &brief)
        SAY(&brief, row_without_shot, "target", NULL);
    if (reason == &brief && shot && writer->format != TNT_ROWS_CSV)
        tnt_offer_tolerance(&brief, shot);
    if (writer->format == TNT_ROWS_CSV) {
        tnt_csv_put_text(out, name);
        put_target(out, target);
        tnt_csv_put_word(out, status);
        tnt_csv_put_word(out, result->proven ? "true" : "false");
        put_shot(out, writer->spec, shot);
        end_csv_row(writer, reason ? reason->text : "", writer->dimension);
        return;
    }
    json_writer json = {.text = out};
    tnt_json_open(&json, NULL, '{', JSON_INLINE);
    tnt_json_put_string(&json, "name", name);
    tnt_write_target(&json, target);
    tnt_json_put_string(&json, "status", status);
    tnt_json_put_bool(&json, "proven", result->proven);
    if (shot)
        tnt_write_shot_keys(&json, shot);
    end_json_row(writer, &json, reason);
}

void tnt_row_writer_add_error(tnt_row_writer *writer, const char *name, const tnt_message *error)
{
    text_buffer *out = &writer->text;
    if (writer->format == TNT_ROWS_CSV) {
        char reason[sizeof error->path + sizeof error->text + 48];
        snprintf(reason, sizeof reason, "line %" PRId64 ": %s%s%s", error->line, error->path,
                 error->path[0] ? ": " : "", error->text);
        tnt_csv_put_text(out, name);
        tnt_text_put(out, ",,,error,false,");
        put_shot(out, writer->spec, NULL);
        end_csv_row(writer, reason, writer->dimension);
        return;
    }
    json_writer json = {.text = out};
    tnt_json_open(&json, NULL, '{', JSON_INLINE);
    tnt_json_put_string(&json, "name", name);
    tnt_json_put_null(&json, "target");
    tnt_json_put_string(&json, "status", "error");
    tnt_json_put_bool(&json, "proven", false);
    end_json_row(writer, &json, error);
}
