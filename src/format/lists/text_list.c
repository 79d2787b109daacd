#include "format/lists/text_list.h"

#include "format/lists/game_lines.h"
#include "format/lists/json_list.h"

enum {
    MAX_TITLE_LINES = 50,
    /* A title may look like a target, but not this many in a row. */
    CONVINCING_ROWS = 5,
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

/* "#1 300 64 120" is a target, and "#REF!,64,120" a spreadsheet's error. */
static bool is_comment(slice line)
{
    if (!slice_starts(line, "#"))
        return false;
    bool has_data = false;
    for (size_t i = 1; i < line.length; i++)
        has_data |=
            (line.at[i] >= '0' && line.at[i] <= '9') || line.at[i] == '!' || line.at[i] == '/';
    return !has_data || line.at[1] == ' ' || line.at[1] == '#';
}

static tnt_status read_other_cells(text_list *list, list_entry *entry)
{
    const other_columns *others = entry->others;
    const size_t *axes = list->columns.axes;
    for (size_t i = 0; i < others->titles.count; i++)
        if (i != axes[AXIS_X] && i != axes[AXIS_Y] && i != axes[AXIS_Z])
            TRY(others->take(others->context, others->titles.cells[i], cell_at(&list->row, i),
                             &list->style, &entry->error));
    return TNT_OK;
}

/* A place may be called "Total", so the row's x and z must be the sums of those above it too. */
static entry_kind tally_target(text_list *list, slice name, list_entry *entry)
{
    static const char *const TOTALS[] = {"total", "totals", "grand total", "sum", "合計", "総計"};
    vec3 point = vec3_load(entry->target.min);
    double centring = list->centre ? (double)list->summed : 0;
    bool adds_up = list->summed >= 2 && fabs(point.x - list->sums.x) <= 0.5 + centring &&
                   fabs(point.z - list->sums.z) <= 0.5 + centring;
    for (size_t i = 0; adds_up && i < sizeof TOTALS / sizeof *TOTALS; i++)
        if (tnt_slice_is(name, TOTALS[i]))
            return entry_kind_of(FAIL(&entry->error, row_of_totals, NULL, NULL));
    list->sums = vec3_add(list->sums, point);
    list->summed++;
    return ENTRY_TARGET;
}

static entry_kind read_under_header(text_list *list, stream *s, size_t *end, list_entry *entry)
{
    const column_map *columns = &list->columns;
    cell_row *row = &list->row;
    if (is_comment(stream_slice(s, 0, *end)))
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
        return entry->others ? entry_kind_of(read_other_cells(list, entry))
                             : tally_target(list, name, entry);
    /* Files that were joined end to end repeat their header, and Markdown underlines it. */
    column_map again;
    bool is_header =
        tnt_columns_find(row, &again) && memcmp(again.axes, columns->axes, sizeof again.axes) == 0;
    if (is_header && entry->others)
        tnt_cells_split(&entry->others->titles, tnt_stream_text(s, 0, *end), list->style.separator);
    bool is_rule = slice_starts(cells[AXIS_X], "--") || slice_starts(cells[AXIS_X], ":-");
    return (is_header && cells[AXIS_X].length == list->x_title_length) ||
                   (is_rule && list->style.separator == '|')
               ? ENTRY_NONE
               : ENTRY_BAD;
}

static bool is_blank(slice line)
{
    size_t at = 0;
    while (at < line.length && line.at[at] && strchr(SEPARATORS "\x1A", line.at[at]))
        at++;
    return at == line.length;
}

static number_run split_loosely(text_list *list, slice line)
{
    slice remark;
    tnt_slice_split(line, " # ", &line, &remark);
    return tnt_split_loose_line(&list->row, &list->style, line, list->numbers);
}

static entry_kind read_loose_line(text_list *list, slice line, list_entry *entry)
{
    entry_kind kind = ENTRY_NONE;
    line = tnt_slice_trim(line);
    if (is_blank(line) || is_comment(line) ||
        tnt_read_game_line(line, list->origin, entry, &kind) || list->is_log)
        return kind;
    number_run run = split_loosely(list, line);
    if (run.count == 0 || run.is_damaged)
        return entry_kind_of(FAIL(&entry->error, bad_row, NULL, tnt_slice_text(line).text));
    if (run.is_ambiguous)
        return entry_kind_of(FAIL(&entry->error, ambiguous_name, NULL, tnt_slice_text(line).text));
    slice name = tnt_loose_line_name(&list->row, &list->style, run);
    tnt_text_add(&entry->name, name.at, name.length);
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
        entry->is_unfinished = true;
        return entry_kind_of(FAIL(&entry->error, row_too_long, NULL, BRIEF(MAX_ROW_BYTES)));
    }
    entry_kind kind = list->has_header ? read_under_header(list, s, &end, entry)
                                       : read_loose_line(list, tnt_stream_text(s, 0, end), entry);
    tnt_stream_consume(s, end);
    return kind;
}

/* A sentence may mention x and z, but it does not run x, y and z together or stop at a name. */
static bool reads_as_header(const text_list *list)
{
    const size_t *axes = list->columns.axes;
    bool has_y = axes[AXIS_Y] != NO_COLUMN;
    size_t apart = 0;
    for (int i = 0; has_y && i < AXES; i++)
        apart += axes[i] > axes[(i + 1) % AXES] ? axes[i] - axes[(i + 1) % AXES] : 0;
    return list->style.separator != ' ' || apart == 2 ||
           list->row.count <= 2U + has_y + (list->columns.name != NO_COLUMN);
}

static bool try_header(text_list *list, slice line, other_columns *others)
{
    bool is_marked = slice_starts(line, "#");
    line = (slice){line.at + is_marked, line.length - is_marked};
    for (const char *separator = SEPARATORS; *separator; separator++) {
        const size_t *axes = list->columns.axes;
        list->style.separator = *separator;
        if (tnt_cells_split(&list->row, line, *separator) != CELLS_SPLIT ||
            !tnt_columns_find(&list->row, &list->columns))
            continue;
        if (others)
            tnt_cells_split(&others->titles, line, *separator);
        if (others && others->is_header(&list->row))
            return true;
        if (!reads_as_header(list))
            continue;
        /* A comment that gives the usual order binds the rows to nothing. */
        bool is_usual = axes[AXIS_X] < axes[AXIS_Z] &&
                        (axes[AXIS_Y] == NO_COLUMN || axes[AXIS_Y] == axes[AXIS_X] + 1);
        return !(is_marked && is_usual && slice_starts(line, " "));
    }
    return false;
}

static tnt_status accept_header(text_list *list, stream *s, size_t end, tnt_message *error)
{
    const column_map *columns = &list->columns;
    const slice *titles = list->row.cells;
    size_t after_x = columns->axes[AXIS_X] + 1;
    list->has_header = true;
    list->x_title_length = titles[columns->axes[AXIS_X]].length;
    tnt_stream_consume(s, end);
    if (columns->repeated[0] != NO_COLUMN)
        SAY(error, repeated_column, NULL, tnt_slice_text(titles[columns->repeated[0]]).text,
            tnt_slice_text(titles[columns->repeated[1]]).text);
    else if (columns->axes[AXIS_Y] == NO_COLUMN && columns->axes[AXIS_Z] == after_x + 1 &&
             columns->name != after_x)
        SAY(error, unknown_middle_column, NULL, tnt_slice_text(titles[after_x]).text);
    else
        return TNT_OK;
    if (error)
        error->line = s->line;
    return TNT_ERR_INPUT;
}

tnt_status tnt_text_list_begin(text_list *list, stream *s, list_entry *scratch, tnt_message *error)
{
    size_t votes[AXES + 1] = {0};
    size_t start = 0;
    for (int lines = 0; lines < MAX_TITLE_LINES && votes[2] + votes[3] < CONVINCING_ROWS &&
                        stream_has(s, start);) {
        size_t end = tnt_stream_line_end(s, start);
        list->is_json = tnt_json_starts_at(s, start, end);
        if (end > MAX_ROW_BYTES)
            break;
        slice line = tnt_slice_trim(tnt_stream_text(s, start, end - start));
        start = end + 1;
        lines += line.length > 0;
        entry_kind kind = ENTRY_NONE;
        bool is_known = tnt_read_game_line(line, list->origin, scratch, &kind);
        list->is_log = tnt_is_log_line(line);
        if (list->is_json || list->is_log || (is_known && kind == ENTRY_TARGET))
            break;
        if (try_header(list, line, scratch->others))
            return accept_header(list, s, end, error);
        number_run run = is_comment(line) ? (number_run){0} : split_loosely(list, line);
        /* Three numbers alone on the first line need no second opinion, which a pipe may not have.
         */
        bool is_plain = lines == 1 && run.count == AXES && list->row.count == AXES &&
                        list->style.separator == ' ';
        if (run.count <= AXES && !run.is_ambiguous && !run.is_damaged)
            votes[run.count] += is_plain ? CONVINCING_ROWS : 1;
    }
    list->numbers = votes[2] > votes[3] ? 2 : votes[3] > 0 ? 3 : 0;
    return TNT_OK;
}
