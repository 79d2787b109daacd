/* The rows of a firing table. */
#include "base/words.h"
#include "format/answer/csv.h"
#include "format/answer/rows.h"
#include "format/answer/shots.h"

#include <stdio.h>

static const char *const COLUMNS[] = {
    "total_charges", "ticks", "range", "height", "apex", "x", "y", "z", NULL};

void tnt_row_writer_add_table_header(tnt_row_writer *writer)
{
    const tnt_spec *spec = writer->spec;
    const stack_spec *end = spec->stacks + (spec->info.is_machine ? 0 : spec->stack_count);
    text_buffer *out = &writer->text;
    if (writer->format != TNT_ROWS_CSV)
        return;
    for (const stack_spec *stack = spec->stacks; stack < end; stack++)
        tnt_put_stack_title(out, stack, tnt_word_index(stack->name, COLUMNS) < 0 ? "" : ".count");
    for (const char *const *column = COLUMNS; *column; column++)
        tnt_csv_put_word(out, *column);
    for (const stack_spec *stack = spec->stacks; stack < end; stack++)
        tnt_put_stack_title(out, stack, ".gain");
    for (const stack_spec *stack = spec->stacks; spec->info.is_staged && stack < end; stack++)
        tnt_put_stack_title(out, stack, ".tick");
    if (spec_is_fitted(spec))
        tnt_csv_put_word(out, "uncertainty");
    if (spec->info.is_machine)
        tnt_csv_put_word(out, "radius_95,shots,damages,changes");
    tnt_csv_end_row(out);
}

static void add_machine_keys(json_writer *json, const tnt_table_row *row)
{
    tnt_json_put_number(json, "radius_95", row->uncertainty);
    tnt_json_put_number(json, "shots", (double)row->shots);
    tnt_json_put_bool(json, "damages", row->damages);
    tnt_json_open(json, "changes", '[', JSON_INLINE);
    for (size_t i = 0; i < row->setting_count; i++)
        if (row->settings[i]->to != row->settings[i]->from)
            tnt_write_change(json, row->settings[i]);
    tnt_json_close(json, ']');
}

/* The last cell reads "delay 4 65 -2=2; items 1 65 1=0". No word of it is the user's. */
static void add_machine_cells(text_buffer *out, const tnt_table_row *row)
{
    const char *separator = "";
    tnt_csv_put_rounded(out, row->uncertainty);
    tnt_csv_put_number(out, (double)row->shots);
    tnt_csv_put_word(out, row->damages ? "true" : "false");
    tnt_text_put(out, "\"");
    for (size_t i = 0; i < row->setting_count; i++) {
        const tnt_change *part = row->settings[i];
        char text[256];
        if (part->to == part->from)
            continue;
        snprintf(text, sizeof text, "%s%s %s=%s", separator, part->path,
                 tnt_cell_name(vec3_of(part->cell[0], part->cell[1], part->cell[2])).text,
                 part->kind == TNT_CHANGE_BLOCK ? part->to_block : EXACT(part->to));
        tnt_text_put(out, text);
        separator = "; ";
    }
    tnt_csv_put_word(out, "\"");
}

static void add_json(tnt_row_writer *writer, const tnt_table_row *row)
{
    json_writer json = {.text = &writer->text};
    tnt_json_open(&json, NULL, '{', JSON_INLINE);
    tnt_json_put_number(&json, "total_charges", (double)row->total_charges);
    tnt_json_put_number(&json, "ticks", (double)row->ticks);
    tnt_json_put_number(&json, "range", row->range);
    tnt_json_put_number(&json, "height", row->height);
    tnt_json_put_number(&json, "apex", row->apex);
    tnt_json_put_numbers(&json, "landing", row->landing, AXES);
    tnt_json_open(&json, "charges", '[', JSON_INLINE);
    for (size_t k = 0; k < row->stack_count; k++) {
        tnt_json_open(&json, NULL, '{', JSON_INLINE);
        tnt_json_put_string(&json, "name", writer->spec->stacks[k].name);
        tnt_json_put_number(&json, "count", (double)row->counts[k]);
        if (row->stack_ticks)
            tnt_json_put_number(&json, "tick", (double)row->stack_ticks[k]);
        tnt_json_put_number(&json, "gain", row->gains[k]);
        tnt_json_close(&json, '}');
    }
    tnt_json_close(&json, ']');
    if (spec_is_fitted(writer->spec))
        tnt_json_put_number(&json, "uncertainty", row->uncertainty);
    if (writer->spec->info.is_machine)
        add_machine_keys(&json, row);
    tnt_json_close(&json, '}');
}

void tnt_row_writer_add_table_row(tnt_row_writer *writer, const tnt_table_row *row)
{
    text_buffer *out = &writer->text;
    if (writer->format != TNT_ROWS_CSV) {
        add_json(writer, row);
        return;
    }
    for (size_t k = 0; k < row->stack_count; k++)
        tnt_csv_put_number(out, (double)row->counts[k]);
    tnt_csv_put_number(out, (double)row->total_charges);
    tnt_csv_put_number(out, (double)row->ticks);
    tnt_csv_put_rounded(out, row->range);
    tnt_csv_put_rounded(out, row->height);
    tnt_csv_put_rounded(out, row->apex);
    for (int axis = 0; axis < AXES; axis++)
        tnt_csv_put_rounded(out, row->landing[axis]);
    for (size_t k = 0; k < row->stack_count; k++)
        tnt_csv_put_rounded(out, row->gains[k]);
    for (size_t k = 0; row->stack_ticks && k < row->stack_count; k++)
        tnt_csv_put_number(out, (double)row->stack_ticks[k]);
    if (spec_is_fitted(writer->spec))
        tnt_csv_put_rounded(out, row->uncertainty);
    if (writer->spec->info.is_machine)
        add_machine_cells(out, row);
    tnt_csv_end_row(out);
}
