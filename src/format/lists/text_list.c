#include "format/lists/text_list.h"

#include "format/lists/game_lines.h"

enum {
    MAX_TITLE_LINES = 50,
    /* A title may look like a target, but not this many in a row. */
    CONVINCING_ROWS = 3,
};

static const char *const AXIS_NAMES[] = {"x", "y", "z"};

/* Reads the cells of x, y and z, where an empty y means any height. */
static tnt_status read_axes(text_list *list, const slice cells[AXES], list_entry *entry)
{
    /* A later cell may settle how an earlier one is written. */
    for (int pass = 0;; pass++) {
        int failed = AXES;
        cell_kind why = CELL_NUMBER;
        for (int axis = AXES; axis-- > 0;) {
            span range = {-INFINITY, INFINITY};
            cell_kind kind =
                axis == AXIS_Y && cells[axis].length == 0
                    ? CELL_NUMBER
                    : tnt_cell_read(cells[axis], &list->style, list->origin.axis[axis], &range);
            entry_set_axis(entry, axis, range);
            failed = kind == CELL_NUMBER ? failed : axis;
            why = kind == CELL_NUMBER ? why : kind;
        }
        if (failed == AXES)
            break;
        if (pass > 0 || why != CELL_AMBIGUOUS)
            return tnt_cell_refuse(cells[failed], why, AXIS_NAMES[failed], &entry->error);
    }
    if (list->centre)
        tnt_target_centre(&entry->target);
    return TNT_OK;
}

static entry_kind read_under_header(text_list *list, stream *s, size_t *end, list_entry *entry)
{
    const column_map *columns = &list->columns;
    cell_row *row = &list->row;
    bool is_marked = stream_byte(s, 0) == '#';
    if (is_marked && stream_byte(s, 1) == ' ')
        return ENTRY_NONE;
    if (!tnt_cells_read(row, s, end, list->style.separator, columns->count))
        return entry_kind_of(FAIL(&entry->error, bad_quotes, NULL, NULL));
    if (row->count == 0)
        return ENTRY_NONE;
    slice name = cell_at(row, columns->name);
    tnt_text_add(&entry->name, name.at, name.length);
    slice cells[AXES];
    for (int axis = 0; axis < AXES; axis++)
        cells[axis] = cell_at(row, columns->axes[axis]);
    if (row->count > columns->count)
        SAY(&entry->error, too_many_cells, NULL, EXACT(row->count), EXACT(columns->count));
    else if (read_axes(list, cells, entry) == TNT_OK)
        return ENTRY_TARGET;
    /* Files that were joined end to end repeat their header. */
    column_map again;
    if (tnt_columns_find(row, &again) && again.repeated[0] == NO_COLUMN) {
        list->columns = again;
        return ENTRY_NONE;
    }
    return is_marked && row->count == 1 ? ENTRY_NONE : ENTRY_BAD;
}

/* Where the numbers are in a row without a header. Whatever is before or after them is its name. */
typedef struct {
    size_t first, count;
} number_run;

static bool is_number(const text_list *list, size_t column)
{
    number_style style = list->style;
    span range;
    return tnt_cell_read(cell_at(&list->row, column), &style, 0, &range) != CELL_TEXT;
}

/* The longest run of numbers. An empty cell between two counts as one, a y that is left open. */
static number_run find_numbers(const text_list *list)
{
    number_run best = {0, 0};
    number_run run = {0, 0};
    for (size_t i = 0; i < list->row.count; i++) {
        bool is_gap = run.count > 0 && list->row.cells[i].length == 0 && is_number(list, i + 1);
        run = is_gap || is_number(list, i) ? (number_run){run.first, run.count + 1}
                                           : (number_run){i + 1, 0};
        best = run.count > best.count ? run : best;
    }
    return best;
}

/* Splits the line at the first separator that gives at least two numbers in a row. */
static number_run split_loosely(text_list *list, slice line)
{
    for (const char *separator = SEPARATORS; *separator; separator++) {
        if (!memchr(line.at, *separator, line.length) ||
            tnt_cells_split(&list->row, line, *separator) == CELLS_QUOTE_OPEN)
            continue;
        list->style.separator = *separator;
        number_run run = find_numbers(list);
        if (run.count >= 2)
            return run;
    }
    return (number_run){0, 0};
}

static void name_loose_row(const text_list *list, number_run run, list_entry *entry)
{
    const cell_row *row = &list->row;
    size_t first = run.first > 0 ? 0 : run.count;
    size_t last = run.first > 0 ? run.first - 1 : row->count - 1;
    slice name = cell_at(row, first);
    if (list->style.separator == ' ' && first < last)
        name.length = (size_t)(row->cells[last].at + row->cells[last].length - name.at);
    tnt_text_add(&entry->name, name.at, name.length);
}

static bool is_blank(slice line)
{
    size_t at = 0;
    while (at < line.length && line.at[at] && strchr(SEPARATORS "\x1A", line.at[at]))
        at++;
    return at == line.length;
}

/* "#1,300,64,120" is a target named #1. */
static bool is_comment(text_list *list, slice line)
{
    if (!slice_starts(line, "#"))
        return false;
    number_run run = split_loosely(list, line);
    return slice_starts(line, "# ") || run.count < AXES || list->style.separator == ' ';
}

static entry_kind read_loose_line(text_list *list, slice line, list_entry *entry)
{
    entry_kind kind = ENTRY_NONE;
    line = tnt_slice_trim(line);
    if (is_blank(line) || is_comment(list, line) ||
        tnt_read_game_line(line, list->origin, entry, &kind))
        return kind;
    number_run run = split_loosely(list, line);
    if (run.count == 0)
        return entry_kind_of(FAIL(&entry->error, bad_row, NULL, tnt_slice_text(line).text));
    name_loose_row(list, run, entry);
    if (list->numbers == 0 && run.count <= AXES)
        list->numbers = run.count;
    if (run.count != list->numbers)
        return entry_kind_of(FAIL(&entry->error, wrong_number_count, NULL, EXACT(run.count),
                                  EXACT(list->numbers ? list->numbers : AXES)));
    const slice *numbers = list->row.cells + run.first;
    slice cells[AXES] = {numbers[0], run.count == AXES ? numbers[1] : slice_of(""),
                         numbers[run.count - 1]};
    return entry_kind_of(read_axes(list, cells, entry));
}

entry_kind tnt_text_list_read(text_list *list, stream *s, list_entry *entry)
{
    size_t end = tnt_stream_line_end(s, 0);
    if (end > MAX_ROW_BYTES) {
        tnt_stream_skip_line(s);
        return entry_kind_of(FAIL(&entry->error, row_too_long, NULL, BRIEF(MAX_ROW_BYTES)));
    }
    entry_kind kind = list->has_header ? read_under_header(list, s, &end, entry)
                                       : read_loose_line(list, tnt_stream_text(s, 0, end), entry);
    tnt_stream_consume(s, end);
    return kind;
}

/* A line with a number in it is no header, and a sentence that mentions x and z is none either. */
static bool try_header(text_list *list, slice line)
{
    if (slice_starts(line, "#"))
        line = (slice){line.at + 1, line.length - 1};
    for (const char *separator = SEPARATORS; *separator; separator++) {
        list->style.separator = *separator;
        if (tnt_cells_split(&list->row, line, *separator) == CELLS_SPLIT &&
            tnt_columns_find(&list->row, &list->columns) && find_numbers(list).count < 2 &&
            (*separator != ' ' || list->row.count <= 2U +
                                                         (list->columns.axes[AXIS_Y] != NO_COLUMN) +
                                                         (list->columns.name != NO_COLUMN)))
            return true;
    }
    return false;
}

static tnt_status accept_header(text_list *list, stream *s, size_t end, tnt_message *error)
{
    const size_t *repeated = list->columns.repeated;
    list->has_header = true;
    tnt_stream_consume(s, end);
    if (repeated[0] == NO_COLUMN)
        return TNT_OK;
    SAY(error, repeated_column, NULL, tnt_slice_text(list->row.cells[repeated[0]]).text,
        tnt_slice_text(list->row.cells[repeated[1]]).text);
    if (error)
        error->line = s->line;
    return TNT_ERR_INPUT;
}

tnt_status tnt_text_list_begin(text_list *list, stream *s, list_entry *scratch, tnt_message *error)
{
    size_t convincing = 0;
    size_t start = 0;
    for (int lines = 0;
         lines < MAX_TITLE_LINES && convincing < CONVINCING_ROWS && stream_has(s, start);) {
        size_t end = tnt_stream_line_end(s, start);
        if (end > MAX_ROW_BYTES)
            break;
        slice line = tnt_slice_trim(tnt_stream_text(s, start, end - start));
        start = end + 1;
        lines += line.length > 0;
        entry_kind kind = ENTRY_NONE;
        list->is_json =
            slice_starts(line, "{") || slice_starts(line, "[{") || tnt_slice_is(line, "[");
        if (list->is_json ||
            (tnt_read_game_line(line, list->origin, scratch, &kind) && kind == ENTRY_TARGET))
            break;
        if (try_header(list, line))
            return accept_header(list, s, end, error);
        number_run run = is_comment(list, line) ? (number_run){0, 0} : split_loosely(list, line);
        if (run.count == 0 || run.count > AXES)
            continue;
        list->numbers = run.count > list->numbers ? run.count : list->numbers;
        convincing += run.count == AXES && list->row.count == AXES ? CONVINCING_ROWS : 1;
    }
    return TNT_OK;
}
