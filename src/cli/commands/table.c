#include "commands/commands.h"

#include <string.h>

static int write_text(output *out, const char *text)
{
    return write_output(out, text, strlen(text));
}

/* A machine's rows were all made before any interrupt, so they are all written. */
static int write_rows(output *out, tnt_table *rows, tnt_row_writer *writer, bool in_json)
{
    const char *lead = in_json ? "{\n  \"format\": 1,\n  \"rows\": [\n    " : "";
    tnt_row_writer_add_table_header(writer);
    CHECK(write_text(out, lead));
    const tnt_table_row *row = tnt_table_next(rows);
    do {
        if (row) {
            tnt_row_writer_add_table_row(writer, row);
            row = is_interrupted() && row->shots == 0 ? NULL : tnt_table_next(rows);
        }
        size_t length = 0;
        const char *text = tnt_row_writer_take(writer, &length);
        if (!text)
            return memory_error();
        bool continues = in_json && row;
        CHECK(write_output(out, text, length - continues));
        if (continues)
            CHECK(write_text(out, ",\n    "));
    } while (row);
    return in_json ? write_text(out, "  ]\n}\n") : EXIT_DONE;
}

static int write_table(const arguments *args, const tnt_spec *spec, tnt_table *rows)
{
    bool in_json = args->values[FLAG_JSON];
    tnt_message error;
    tnt_row_writer *writer = NULL;
    output out;
    CHECK(report_error(
        tnt_row_writer_create(spec, in_json ? TNT_ROWS_JSON_LINES : TNT_ROWS_CSV, &writer, &error),
        &error, NULL));
    int code = open_output(&out, args->values[FLAG_OUTPUT]);
    if (code == EXIT_DONE) {
        code = write_rows(&out, rows, writer, in_json);
        code = close_output(&out, code, !is_interrupted());
    }
    tnt_row_writer_free(writer);
    return code;
}

static void report_interrupt(const char *path)
{
    flush_printed();
    if (path && strcmp(path, "-") != 0)
        fprintf(stderr, tr("Interrupted, so %s was not written\n"), printable(path).text);
    else
        fputs(tr("Interrupted, so the table is unfinished\n"), stderr);
}

static int tabulate(const arguments *args, tnt_spec *spec)
{
    tnt_message error;
    tnt_table *rows = NULL;
    const tnt_spec_info *info = tnt_spec_get_info(spec);
    if (info->is_machine && args->values[FLAG_PLOT])
        return usage_error(
            "a machine's table has no plot; replay --shots N --plot draws a setting");
    defer_interrupts();
    CHECK(report_error(
        tnt_table_create_with_progress(spec, goes_on_until_interrupt, NULL, &rows, &error), &error,
        args->files[0]));
    bool for_programs =
        args->values[FLAG_CSV] || args->values[FLAG_JSON] || args->values[FLAG_OUTPUT];
    int code = for_programs       ? write_table(args, spec, rows)
               : info->is_machine ? show_machine_table(rows)
                                  : show_firing_table(rows, info->is_fitted);
    tnt_table_free(rows);
    if (is_interrupted())
        report_interrupt(args->values[FLAG_OUTPUT]);
    obey_interrupt();
    return code == EXIT_DONE ? plot_reach(args, spec) : code;
}

static int run(const arguments *args)
{
    return with_spec(args, tabulate);
}

const command TABLE_COMMAND = {
    .name = "table",
    .files = "[SPEC]",
    .most_files = 1,
    .needs = PLACED_STACK,
    .groups = SHOT_FLAGS | CHOICE_FLAGS,
    .flags = FLAG_LIST(FLAG_AT, FLAG_PRESS, FLAG_CSV, FLAG_OUTPUT, FLAG_PLOT, FLAG_JSON),
    .except = FLAG_LIST(FLAG_MINIMIZE),
    .summary = N_("print the firing table: where each count and T lands"),
    .examples = "  tntsolve table configs/mount.json --ticks 41..61:10 --max-charges 8\n"
                "  tntsolve table configs/tune.json --csv -o table.csv\n",
    .run = run,
};
