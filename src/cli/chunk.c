#include "chunk.h"

#include "complain.h"
#include "interrupt.h"

#include <stdlib.h>
#include <string.h>

/* With long names a chunk ends early, so that its memory stays small. */
enum { ENOUGH_NAME_BYTES = 1 << 16 };

void chunk_release(chunk *c)
{
    tnt_row_writer_free(c->writer);
    free(c->names);
}

static bool keep_name(chunk *c, const char *name)
{
    size_t size = strlen(name) + 1;
    if (c->names_length + size > c->names_capacity) {
        size_t capacity = 2 * (c->names_length + size);
        char *names = realloc(c->names, capacity);
        if (!names)
            return false;
        c->names = names;
        c->names_capacity = capacity;
    }
    memcpy(c->names + c->names_length, name, size);
    c->names_length += size;
    return true;
}

void chunk_read(chunk *c, tnt_target_reader *reader, size_t wanted)
{
    c->row_count = c->error_count = c->names_length = 0;
    c->is_last = true;
    const tnt_list_info *list = tnt_target_reader_get_info(reader);
    c->rows_before = list->row_count;
    while (c->row_count < wanted && c->error_count < MAX_CHUNK_ERRORS &&
           c->names_length < ENOUGH_NAME_BYTES) {
        const tnt_target_row *row = NULL;
        c->status = tnt_target_reader_next(reader, &row, &c->failure);
        if (!row)
            return;
        c->rows[c->row_count] =
            (chunk_row){row->target, row->line, c->names_length, row->error != NULL, false};
        if (!keep_name(c, row->name) || !keep_name(c, row->dimension ? row->dimension : "")) {
            c->status = out_of_memory(&c->failure);
            return;
        }
        c->row_count++;
        c->has_dimensions = list->has_dimensions;
        if (row->error)
            c->errors[c->error_count++] = *row->error;
    }
    c->is_last = false;
}

void chunk_solve(chunk *c, tnt_solver *solver)
{
    tally_clear(&c->counts);
    c->is_cut_short = true;
    for (size_t i = 0; i < c->row_count; i++) {
        const chunk_row *row = &c->rows[i];
        const char *name = c->names + row->name;
        const tnt_result *result = NULL;
        const char *dimension = name + strlen(name) + 1;
        tnt_row_writer_set_dimension(c->writer, *dimension ? dimension : NULL, c->has_dimensions);
        if (row->is_bad) {
            tnt_row_writer_add_error(c->writer, name, &c->errors[c->counts.errors++]);
            continue;
        }
        tnt_status status = tnt_solver_solve(solver, &row->target, &result, &c->failure);
        if (status == TNT_OK && c->rows_before + i < TNT_EXPLAINED_ROWS)
            status = tnt_solver_explain(solver, &c->failure);
        if (status != TNT_OK)
            c->status = status;
        if (status != TNT_OK || result->cancelled || is_interrupted())
            return;
        tnt_row_writer_add_result(c->writer, name, &row->target, result);
        c->rows[i].is_hit = result->hit;
        tally_result(&c->counts, result, row->line);
    }
    c->is_cut_short = false;
}
