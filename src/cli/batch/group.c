#include "batch/rows.h"

#include <stdlib.h>
#include <string.h>

/* With long names a group ends early, so that its memory stays small. */
enum { ENOUGH_NAME_BYTES = 1 << 16 };

static void free_designs(row_group *g)
{
    for (size_t i = 0; g->packed_spec && i < g->row_count; i++)
        tnt_spec_free(g->rows[i].design);
}

tnt_status group_init(row_group *g, const tnt_spec *spec, tnt_row_format format, tnt_message *error)
{
    g->is_csv = format == TNT_ROWS_CSV;
    return tnt_row_writer_create(spec, format, &g->writer, error);
}

void group_release(row_group *g)
{
    free_designs(g);
    tnt_row_writer_free(g->writer);
    free(g->names);
}

static bool keep_name(row_group *g, const char *name)
{
    size_t size = strlen(name) + 1;
    if (g->names_length + size > g->names_capacity) {
        size_t capacity = 2 * (g->names_length + size);
        char *names = realloc(g->names, capacity);
        if (!names)
            return false;
        g->names = names;
        g->names_capacity = capacity;
    }
    memcpy(g->names + g->names_length, name, size);
    g->names_length += size;
    return true;
}

void group_read(row_group *g, tnt_target_reader *reader, size_t wanted)
{
    free_designs(g);
    g->row_count = g->error_count = g->names_length = 0;
    g->is_last = true;
    const tnt_list_info *list = tnt_target_reader_get_info(reader);
    g->rows_before = list->row_count;
    while (g->row_count < wanted && g->error_count < MAX_GROUP_ERRORS &&
           g->names_length < ENOUGH_NAME_BYTES) {
        const tnt_target_row *row = NULL;
        g->status = tnt_target_reader_next(reader, &row, &g->failure);
        if (!row)
            return;
        g->rows[g->row_count] = (listed_target){row->target,        row->line, g->names_length,
                                                row->error != NULL, false,     NULL};
        if (!keep_name(g, row->name) || !keep_name(g, row->dimension ? row->dimension : "")) {
            g->status = out_of_memory(&g->failure);
            return;
        }
        g->row_count++;
        g->has_dimensions = list->has_dimensions;
        if (row->error)
            g->errors[g->error_count++] = *row->error;
    }
    g->is_last = false;
}

void group_solve(row_group *g, tnt_solver *solver)
{
    summary_clear(&g->counts);
    g->is_cut_short = true;
    for (size_t i = 0; i < g->row_count; i++) {
        const listed_target *row = &g->rows[i];
        const char *name = g->names + row->name;
        const tnt_result *result = NULL;
        const char *dimension = name + strlen(name) + 1;
        tnt_row_writer_set_dimension(g->writer, *dimension ? dimension : NULL, g->has_dimensions);
        if (row->is_bad) {
            tnt_message *error = &g->errors[g->counts.errors++];
            if (g->is_csv)
                add_remedies(error, NULL);
            tnt_row_writer_add_error(g->writer, name, error);
            continue;
        }
        tnt_status status = tnt_solver_solve(solver, &row->target, &result, &g->failure);
        if (status == TNT_OK && g->rows_before + i < TNT_EXPLAINED_ROWS)
            status = tnt_solver_explain(solver, &g->failure);
        if (status == TNT_OK && g->packed_spec && result->hit)
            status = tnt_spec_of_shot(g->packed_spec, result->solutions[0], &g->rows[i].design,
                                      &g->failure);
        if (status != TNT_OK)
            g->status = status;
        if (status != TNT_OK || result->cancelled || is_interrupted())
            return;
        if (g->is_csv)
            add_row_with_remedies(g->writer, name, &row->target, result);
        else
            tnt_row_writer_add_result(g->writer, name, &row->target, result);
        g->rows[i].is_hit = result->hit;
        summary_add(&g->counts, result, row->line);
    }
    g->is_cut_short = false;
}
