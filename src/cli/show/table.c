#include "show/show.h"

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
    for (size_t k = 0; k < row->stack_count; k++)
        table_cell(t, formatted("+1 %s", row->names[k]).text);
    table_end_row(t);
}

static cell_text count_text(const tnt_table_row *row, size_t k)
{
    cell_text count = whole(row->counts[k]);
    return row->stack_ticks && row->counts[k] > 0
               ? formatted(tr("%s in tick %s"), count.text, whole(row->stack_ticks[k]).text)
               : count;
}

static void add_row(table *t, const tnt_table_row *row, bool is_fitted)
{
    for (size_t k = 0; k < row->stack_count; k++)
        table_cell(t, count_text(row, k).text);
    table_cell(t, whole(row->ticks).text);
    const double figures[] = {row->range, row->height, row->apex, row->landing[0], row->landing[2]};
    for (size_t i = 0; i < sizeof figures / sizeof *figures; i++)
        table_cell(t, padded_decimal(figures[i], 2).text);
    if (is_fitted)
        table_cell(t, padded_decimal(row->uncertainty, 2).text);
    for (size_t k = 0; k < row->stack_count; k++)
        table_cell(t, padded_decimal(row->gains[k], 2).text);
    table_end_row(t);
}

int show_firing_table(tnt_table *rows, bool is_fitted)
{
    for (table t = table_start("r"); table_pass(&t);) {
        const tnt_table_row *row = tnt_table_next(rows);
        if (!row) {
            fputs(tr("No shot keeps to the limits: the floor, the ceiling, the fuse, or a landing "
                     "within T.\n"),
                  stdout);
            return EXIT_DONE;
        }
        if (row->stack_count > MOST_STACKS_SHOWN)
            return usage_error("over %d stacks are too wide for a terminal; use --csv",
                               MOST_STACKS_SHOWN);
        add_titles(&t, row, is_fitted);
        for (; row && !is_interrupted(); row = tnt_table_next(rows))
            add_row(&t, row, is_fitted);
        if (is_interrupted())
            return EXIT_DONE;
    }
    fputs(tr("\nRange and height are from the projectile's start; +1 is the range that one more "
             "charge adds.\n"),
          stdout);
    if (is_fitted)
        fputs(tr("By the calibration, 19 shots in 20 land within ± of there.\n"), stdout);
    return EXIT_DONE;
}
