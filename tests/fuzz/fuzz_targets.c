/* The input is a list of targets, which must read the same whole and in pieces. */
#include "exercise.h"

#include <stdlib.h>
#include <string.h>

static const char SPEC[] = "{\"projectile\": {\"position\": [0.5, 64, 0.5]}, \"ticks\": 41,"
                           " \"charges\": [{\"count\": 20}]}";

enum { SOLVED_ROWS = 2 };

static void write_row(const tnt_spec *spec, const tnt_target_row *row, const tnt_result *result,
                      tnt_row_format format)
{
    tnt_row_writer *writer = NULL;
    tnt_message error;
    require(tnt_row_writer_create(spec, format, &writer, &error) == TNT_OK, "no writer");
    tnt_row_writer_set_dimension(writer, row->dimension, true);
    if (result)
        tnt_row_writer_add_result(writer, row->name, &row->target, result);
    else
        tnt_row_writer_add_error(writer, row->name, row->error);
    size_t length = 0;
    const char *rows = tnt_row_writer_take(writer, &length);
    char *text = strndup(rows, length);
    if (format == TNT_ROWS_JSON_LINES)
        check_json(strdup(text));
    check_utf8(text);
    free(text);
    tnt_row_writer_free(writer);
}

static void answer(const tnt_spec *spec, const tnt_target_row *row)
{
    tnt_solver *solver = row->error ? NULL : hasty_solver(spec);
    const tnt_result *result = NULL;
    tnt_message error;
    if (solver && tnt_solver_solve(solver, &row->target, &result, &error) != TNT_OK)
        fault("the solver refuses a target that was read", error.text);
    write_row(spec, row, result, TNT_ROWS_CSV);
    write_row(spec, row, result, TNT_ROWS_JSON_LINES);
    tnt_solver_free(solver);
}

static bool are_alike(const tnt_target_row *one, const tnt_target_row *other)
{
    if (!one || !other)
        return one == other;
    if (one->line != other->line || strcmp(one->name, other->name) != 0 ||
        !one->dimension != !other->dimension)
        return false;
    if (one->error || other->error)
        return one->error && other->error && strcmp(one->error->text, other->error->text) == 0;
    for (int axis = 0; axis < 3; axis++)
        if (one->target.min[axis] != other->target.min[axis] ||
            one->target.max[axis] != other->target.max[axis])
            return false;
    return true;
}

static void read_both(const tnt_spec *spec, tnt_target_reader *const readers[2], tnt_hit_map *map)
{
    for (size_t count = 0;; count++) {
        const tnt_target_row *rows[2] = {NULL, NULL};
        tnt_message error;
        bool read = accepted(tnt_target_reader_next(readers[0], &rows[0], &error), &error);
        require(read == accepted(tnt_target_reader_next(readers[1], &rows[1], &error), &error) &&
                    are_alike(rows[0], rows[1]),
                "the list reads differently in pieces");
        if (!read || !rows[0])
            return;
        check_utf8(rows[0]->name);
        if (rows[0]->error)
            check_utf8(rows[0]->error->text);
        else
            tnt_hit_map_add(map, rows[0]->name, &rows[0]->target, count % 2 == 0);
        if (count < SOLVED_ROWS)
            answer(spec, rows[0]);
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    portion list = {(const char *)data, size};
    source sources[2] = {{list, false}, {list, true}};
    tnt_target_reader *readers[2] = {NULL, NULL};
    tnt_spec *spec = NULL;
    tnt_hit_map *map = NULL;
    tnt_message error;
    require(tnt_spec_parse(SPEC, sizeof SPEC - 1, &spec, &error) == TNT_OK &&
                tnt_hit_map_create(spec, &map, &error) == TNT_OK,
            "no spec or map");
    bool centre = size % 2 == 1;
    for (int i = 0; i < 2; i++)
        accepted(
            tnt_target_reader_create(spec, centre, read_source, &sources[i], &readers[i], &error),
            &error);
    require(!readers[0] == !readers[1], "the list opens differently in pieces");
    if (readers[0])
        read_both(spec, readers, map);
    char *svg = NULL;
    /* Drawing costs more than reading, so only some lists are drawn. */
    if (size % 4 == 0 && accepted(tnt_plot_hit_map(map, NULL, &svg, &error), &error))
        check_svg(svg);
    tnt_target_reader_free(readers[0]);
    tnt_target_reader_free(readers[1]);
    tnt_hit_map_free(map);
    tnt_spec_free(spec);
    return 0;
}
