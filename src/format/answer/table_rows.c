/* The rows of a firing table. */
#include "base/words.h"
#include "format/answer/csv.h"
#include "format/answer/rows.h"
#include "format/json/write.h"

static const char *const COLUMNS[] = {
    "total_charges", "ticks", "range", "height", "apex", "x", "y", "z", NULL};

void tnt_row_writer_add_table_header(tnt_row_writer *writer)
{
    const tnt_spec *spec = writer->spec;
    const stack_spec *end = spec->stacks + spec->stack_count;
    text_buffer *out = &writer->text;
    if (writer->format != TNT_ROWS_CSV)
        return;
    for (const stack_spec *stack = spec->stacks; stack < end; stack++)
        tnt_put_stack_title(out, stack, tnt_word_index(stack->name, COLUMNS) < 0 ? "" : ".count");
    for (const char *const *column = COLUMNS; *column; column++)
        tnt_csv_put_word(out, *column);
    for (const stack_spec *stack = spec->stacks; stack < end; stack++)
        tnt_put_stack_title(out, stack, ".gain");
    if (spec_is_fitted(spec))
        tnt_csv_put_word(out, "uncertainty");
    tnt_csv_end_row(out);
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
    for (size_t k = 0; k < writer->spec->stack_count; k++) {
        tnt_json_open(&json, NULL, '{', JSON_INLINE);
        tnt_json_put_string(&json, "name", writer->spec->stacks[k].name);
        tnt_json_put_number(&json, "count", (double)row->counts[k]);
        tnt_json_put_number(&json, "gain", row->gains[k]);
        tnt_json_close(&json, '}');
    }
    tnt_json_close(&json, ']');
    if (spec_is_fitted(writer->spec))
        tnt_json_put_number(&json, "uncertainty", row->uncertainty);
    tnt_json_close(&json, '}');
}

void tnt_row_writer_add_table_row(tnt_row_writer *writer, const tnt_table_row *row)
{
    text_buffer *out = &writer->text;
    if (writer->format != TNT_ROWS_CSV) {
        add_json(writer, row);
        return;
    }
    for (size_t k = 0; k < writer->spec->stack_count; k++)
        tnt_csv_put_number(out, (double)row->counts[k]);
    tnt_csv_put_number(out, (double)row->total_charges);
    tnt_csv_put_number(out, (double)row->ticks);
    tnt_csv_put_rounded(out, row->range);
    tnt_csv_put_rounded(out, row->height);
    tnt_csv_put_rounded(out, row->apex);
    for (int axis = 0; axis < AXES; axis++)
        tnt_csv_put_rounded(out, row->landing[axis]);
    for (size_t k = 0; k < writer->spec->stack_count; k++)
        tnt_csv_put_rounded(out, row->gains[k]);
    if (spec_is_fitted(writer->spec))
        tnt_csv_put_rounded(out, row->uncertainty);
    tnt_csv_end_row(out);
}
