#include "format/lists/loose_line.h"

#include "base/narrow.h"

static bool is_number(const cell_row *row, const number_style *style, size_t column)
{
    number_style unchanged = *style;
    span range;
    return tnt_cell_read(cell_at(row, column), &unchanged, 0, &range) != CELL_TEXT;
}

static bool starts_like_number(slice cell)
{
    if (cell.length == 0)
        return false;
    narrowed first = narrow_first(cell.at, cell.length);
    if (first.ascii == '-' && cell.length > first.length)
        first = narrow_first(cell.at + first.length, cell.length - first.length);
    return first.ascii >= '0' && first.ascii <= '9';
}

/* An empty cell between two numbers counts as one: a y that is left open. */
/* The longest run in a row that has been split. */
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

/* What stands between a cell and the one before it. */
static slice gap_before(const cell_row *row, size_t column)
{
    const char *end = row->cells[column - 1].at + row->cells[column - 1].length;
    return (slice){end, (size_t)(row->cells[column].at - end)};
}

static bool has_comma(slice text)
{
    return tnt_has_separator(text, ',');
}

/* As in "Base: 300, 64, 120": three numbers separated alike, and a name set off in another way. */
static number_run split_mixed(cell_row *row, number_style *style, slice line)
{
    number_run run = split_at(row, style, line, ANY_SEPARATOR);
    if (run.count != AXES ||
        has_comma(gap_before(row, run.first + 1)) != has_comma(gap_before(row, run.first + 2)))
        return (number_run){0};
    run.is_ambiguous = run.first > 0 && tnt_slice_trim(gap_before(row, run.first)).length == 0;
    return run;
}

number_run tnt_split_loose_line(cell_row *row, number_style *style, slice line, size_t expected)
{
    char gives_two = 0;
    for (const char *separator = SEPARATORS; *separator; separator++) {
        number_run run = split_at(row, style, line, *separator);
        if (run.count >= AXES)
            return run;
        if (run.count == 2 && !gives_two)
            gives_two = *separator;
    }
    number_run mixed = split_mixed(row, style, line);
    bool is_open = mixed.is_ambiguous && gives_two;
    mixed.is_ambiguous = is_open && expected == 0;
    if (mixed.count > 0 && !(is_open && expected == 2))
        return mixed;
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
