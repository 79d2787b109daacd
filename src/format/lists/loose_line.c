/* Finds the coordinates in a line that has no header to go by. */
#include "format/lists/cells.h"

static bool is_number(const cell_row *row, const number_style *style, size_t column)
{
    number_style unchanged = *style;
    span range;
    return tnt_cell_read(cell_at(row, column), &unchanged, 0, &range) != CELL_TEXT;
}

static bool starts_like_number(slice cell)
{
    tnt_slice_take(&cell, "-");
    return tnt_slice_take(&cell, DIGITS).length > 0;
}

/* The longest run. An empty cell between two numbers counts as one: a y that is left open. */
static number_run find_numbers(const cell_row *row, const number_style *style)
{
    number_run best = {0};
    number_run run = {0};
    for (size_t i = 0; i < row->count; i++) {
        bool is_gap = run.count > 0 && row->cells[i].length == 0 && is_number(row, style, i + 1);
        if (is_gap || is_number(row, style, i))
            run.count++;
        else
            run = (number_run){.first = i + 1};
        best = run.count > best.count ? run : best;
    }
    best.is_damaged = starts_like_number(cell_at(row, best.first + best.count));
    return best;
}

static number_run split_at(cell_row *row, number_style *style, slice line, char separator)
{
    style->separator = separator;
    if ((separator != ANY_SEPARATOR && !tnt_has_separator(line, separator)) ||
        tnt_cells_split(row, line, separator) == CELLS_QUOTE_OPEN)
        return (number_run){0};
    return find_numbers(row, style);
}

/* What stands between a cell and the one before it, spaces apart. */
static slice gap_before(const cell_row *row, size_t column)
{
    const char *end = row->cells[column - 1].at + row->cells[column - 1].length;
    return tnt_slice_trim(slice_between(end, row->cells[column].at));
}

/* As in "Base: 300, 64, 120": three numbers separated alike, and a name set off in another way.
 * "12:30:01" is the time of day, and "12/30/2026" a date. */
static number_run split_mixed(cell_row *row, number_style *style, slice line)
{
    number_run run = split_at(row, style, line, ANY_SEPARATOR);
    if (run.count != AXES)
        return (number_run){0};
    const slice *numbers = row->cells + run.first;
    slice first = gap_before(row, run.first + 1);
    slice second = gap_before(row, run.first + 2);
    bool is_time = slice_starts(first, ":") && numbers[0].length <= 2 && numbers[1].length == 2 &&
                   numbers[2].length == 2 && *numbers[1].at < '6' && *numbers[2].at < '6';
    return is_time || numbers[1].at[-1] == '/' ||
                   slice_has_any(first, ",") != slice_has_any(second, ",") ||
                   slice_has_any(first, ":") != slice_has_any(second, ":")
               ? (number_run){0}
               : run;
}

/* Whether the first of three numbers may end the name instead, as in "Hut 1, 260, 140". */
static bool may_end_name(const cell_row *row, number_run run)
{
    if (run.count != AXES || run.first == 0 || gap_before(row, run.first).length > 0)
        return false;
    slice first = row->cells[run.first];
    tnt_slice_take(&first, DIGITS ",");
    slice before = row->cells[run.first - 1];
    return first.length == 0 && !strchr(":,", before.at[before.length - 1]);
}

static bool is_counting_digit(slice cell)
{
    return *cell.at > '0' && *cell.at <= '9' && (cell.length == 1 || cell.at[1] == ',');
}

number_run tnt_split_loose_line(cell_row *row, number_style *style, slice line, size_t expected)
{
    char gives_two = 0;
    number_run run = {0};
    for (const char *separator = SEPARATORS; *separator && run.count < AXES; separator++) {
        run = split_at(row, style, line, *separator);
        if (run.count == 2 && !gives_two)
            gives_two = *separator;
    }
    bool is_mixed = run.count < AXES;
    if (is_mixed)
        run = split_mixed(row, style, line);
    run.is_open = gives_two && (is_mixed || style->separator == ' ') && may_end_name(row, run);
    run.is_numbered = !run.is_open && run.count == AXES && style->separator == ' ' &&
                      is_counting_digit(row->cells[run.first]) && may_end_name(row, run);
    /* Places are seldom numbered in hundreds, and a tab is never part of a name. */
    bool is_small = run.is_open && strspn(row->cells[run.first].at, DIGITS) < 3;
    if (expected == 0 && is_small && gives_two == '\t')
        expected = 2;
    run.is_ambiguous = run.is_open && expected == 0 && (is_mixed || is_small);
    if (run.count > 0 && !(run.is_open && expected == 2))
        return run;
    return gives_two ? split_at(row, style, line, gives_two) : (number_run){0};
}

slice tnt_loose_line_name(const cell_row *row, const number_style *style, number_run run)
{
    size_t first = run.first > 0 ? 0 : run.count;
    size_t last = run.first > 0 ? run.first - 1 : row->count - 1;
    slice name = cell_at(row, first);
    if ((style->separator == ' ' || style->separator == ANY_SEPARATOR) && first < last)
        name.length = (size_t)(row->cells[last].at + row->cells[last].length - name.at);
    return name;
}
