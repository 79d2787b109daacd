#include "columns.h"
#include "commands.h"
#include "complain.h"
#include "input.h"
#include "interrupt.h"
#include "output.h"
#include "plot.h"

#include <string.h>

enum { FIXED_COLUMNS = 7, MOST_STACKS_SHOWN = (MAX_COLUMNS - FIXED_COLUMNS) / 2 };

static void add_titles(table *t, const tnt_table_row *row, bool is_fitted)
{
    for (size_t k = 0; k < row->stack_count; k++)
        table_cell(t, row->names[k]);
    static const char *const TITLES[] = {"T", N_("range"), N_("height"), N_("apex"), "x", "z"};
    for (size_t i = 0; i < sizeof TITLES / sizeof *TITLES; i++)
        table_cell(t, tr(TITLES[i]));
    if (is_fitted)
        table_cell(t, "±");
    for (size_t k = 0; k < row->stack_count; k++) {
        cell_text title;
        snprintf(title.text, sizeof title.text, "+1 %s", row->names[k]);
        table_cell(t, title.text);
    }
    table_end_row(t);
}

static void add_row(table *t, const tnt_table_row *row, bool is_fitted)
{
    for (size_t k = 0; k < row->stack_count; k++)
        table_cell(t, decimal((double)row->counts[k], 0).text);
    table_cell(t, decimal((double)row->ticks, 0).text);
    const double figures[] = {row->range, row->height, row->apex, row->landing[0], row->landing[2]};
    for (size_t i = 0; i < sizeof figures / sizeof *figures; i++)
        table_cell(t, padded_decimal(figures[i], 2).text);
    if (is_fitted)
        table_cell(t, padded_decimal(row->uncertainty, 2).text);
    for (size_t k = 0; k < row->stack_count; k++)
        table_cell(t, padded_decimal(row->gains[k], 2).text);
    table_end_row(t);
}

static int show_rows(tnt_table *rows, bool is_fitted)
{
    char alignment[MAX_COLUMNS];
    memset(alignment, 'r', sizeof alignment);
    for (table t = table_start(alignment); table_pass(&t);) {
        const tnt_table_row *row = tnt_table_next(rows);
        if (!row) {
            fputs(tr("No shot keeps to the limits: the floor, the ceiling, the fuse, or a landing "
                     "within T.\n"),
                  stdout);
            return EXIT_DONE;
        }
        if (row->stack_count > MOST_STACKS_SHOWN)
            return complain_usage("over %d stacks are too wide for a terminal; use --csv",
                                  MOST_STACKS_SHOWN);
        add_titles(&t, row, is_fitted);
        for (; row; row = tnt_table_next(rows))
            add_row(&t, row, is_fitted);
    }
    fputs(tr("\nRange and height are from the projectile's start; +1 is the range that one more "
             "charge adds.\n"),
          stdout);
    if (is_fitted)
        fputs(tr("By the calibration, 19 shots in 20 land within ± of there.\n"), stdout);
    return EXIT_DONE;
}

static int write_text(output *out, const char *text)
{
    return write_output(out, text, strlen(text));
}

static int write_rows(output *out, tnt_table *rows, tnt_row_writer *writer, bool in_json)
{
    const char *lead = in_json ? "{\n  \"format\": 1,\n  \"rows\": [\n    " : "";
    tnt_row_writer_add_table_header(writer);
    CHECK(write_text(out, lead));
    const tnt_table_row *row = tnt_table_next(rows);
    do {
        if (row) {
            tnt_row_writer_add_table_row(writer, row);
            row = tnt_table_next(rows);
        }
        size_t length = 0;
        const char *text = tnt_row_writer_take(writer, &length);
        if (!text)
            return complain_out_of_memory();
        bool continues = in_json && row;
        CHECK(write_output(out, text, length - continues));
        if (continues)
            CHECK(write_text(out, ",\n    "));
    } while (row && !is_interrupted());
    return in_json ? write_text(out, "  ]\n}\n") : EXIT_DONE;
}

static int write_table(const arguments *args, const tnt_spec *spec, tnt_table *rows)
{
    bool in_json = args->values[FLAG_JSON];
    tnt_message error;
    tnt_row_writer *writer = NULL;
    output out;
    CHECK(complain(
        tnt_row_writer_create(spec, in_json ? TNT_ROWS_JSON_LINES : TNT_ROWS_CSV, &writer, &error),
        &error, NULL));
    int code = open_output(&out, args->values[FLAG_OUTPUT]);
    if (code == EXIT_DONE) {
        code = write_rows(&out, rows, writer, in_json);
        int closing = close_output(&out, code == EXIT_DONE && !is_interrupted());
        code = code == EXIT_DONE ? closing : code;
    }
    tnt_row_writer_free(writer);
    return code;
}

static int tabulate(const arguments *args, const tnt_spec *spec)
{
    tnt_message error;
    tnt_table *rows = NULL;
    CHECK(complain(tnt_table_create(spec, &rows, &error), &error, args->files[0]));
    bool for_programs =
        args->values[FLAG_CSV] || args->values[FLAG_JSON] || args->values[FLAG_OUTPUT];
    int code = for_programs ? write_table(args, spec, rows)
                            : show_rows(rows, tnt_spec_get_info(spec)->is_fitted);
    tnt_table_free(rows);
    obey_interrupt();
    return code == EXIT_DONE ? plot_reach(args, spec) : code;
}

static int run(const arguments *args)
{
    if (args->values[FLAG_CSV] && args->values[FLAG_JSON])
        return complain_usage("--csv and --json cannot be used together; keep one");
    CHECK(check_output_is_no_input(args));
    return with_spec(args, tabulate);
}

const command TABLE_COMMAND = {
    .name = "table",
    .files = "SPEC",
    .least_files = 1,
    .most_files = 1,
    .flags = (SPEC_FLAGS & ~AIMING_FLAGS) | FLAG_BIT(FLAG_CSV) | FLAG_BIT(FLAG_OUTPUT) |
             FLAG_BIT(FLAG_PLOT) | FLAG_BIT(FLAG_JSON),
    .summary = N_("print the firing table: where each count and T lands"),
    .examples = "  tntsolve table configs/mount.json --ticks 41..61:10 --max-charges 8\n"
                "  tntsolve table configs/tune.json --csv -o table.csv\n",
    .run = run,
};
