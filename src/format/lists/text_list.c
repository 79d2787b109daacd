/* Targets in text: tables, each under its header, or lines that each stand alone. */
#include "format/lists/reader.h"

#define DITTO "〃"

enum {
    MAX_TITLE_LINES = 50,
    /* A title may look like a target, but not this many in a row. */
    CONVINCING_ROWS = 5,
};

/* "#1 300 64 120" is a target, and "#REF!,64,120" a spreadsheet's error. */
static bool is_comment(slice line)
{
    return slice_starts(line, "#") &&
           (!slice_has_any(line, DIGITS "!/") || line.at[1] == ' ' || line.at[1] == '#');
}

/* Or only a rule, such as the one under a Markdown header. */
static bool is_blank(slice line)
{
    return tnt_slice_strip(line, SEPARATORS "\x1A").length == 0 ||
           (slice_has_any(line, "|") && tnt_slice_strip(line, "|-:+=}").length == 0);
}

/* Where nothing says that a word is a dimension, a lone "end" is more likely that of a road. */
static void notice_word(dimension_set *set, slice word)
{
    if (!tnt_slice_is(word, "end") && !tnt_slice_is(word, "world"))
        tnt_dimensions_notice(set, word);
}

/* A line that only names a dimension, or a heading that starts with one, says where the rows below
 * it are, up to the next heading that is no deeper. */
static bool take_section(tnt_target_reader *list, slice line)
{
    world_dimension named = tnt_dimension_named(line);
    dimension_set section = {.known = named == DIMENSION_UNSTATED ? 0 : 1U << named};
    size_t level = tnt_slice_take(&line, "#").length;
    bool is_heading = level >= 2 && slice_skip(&line, " ");
    if (is_heading && !section.known)
        notice_word(&section, slice_cut(&line, " "));
    if (section.known || (is_heading && level <= list->section_level)) {
        list->section = section;
        list->section_level = level;
    }
    list->has_dimensions |= section.known != 0;
    return named != DIMENSION_UNSTATED;
}

/* A place may be called "Total", so the row's x and z must be the sums of those above it too. */
static tnt_status add_to_sums(tnt_target_reader *list, slice name)
{
    static const char *const TOTALS[] = {"total", "totals", "grand total", "sum",
                                         "合計",  "総計",   NULL};
    vec3 point = vec3_load(list->place.target.min);
    if (list->summed >= 2 && fabs(point.x - list->sums.x) <= 0.5 &&
        fabs(point.z - list->sums.z) <= 0.5 && tnt_slice_index(name, TOTALS) >= 0)
        return FAIL(&list->place.error, row_of_totals, NULL, NULL);
    list->sums = vec3_add(list->sums, point);
    list->summed++;
    return TNT_OK;
}

static void read_dimension_cells(tnt_target_reader *list)
{
    const size_t *of = list->columns.of;
    bool is_world = of[TITLE_DIMENSION] == NO_COLUMN;
    slice cell = cell_at(&list->row, of[is_world ? TITLE_WORLD : TITLE_DIMENSION]);
    if (tnt_slice_is(cell, DITTO))
        list->place.dimensions = list->above;
    else if (cell.length > 0)
        (is_world ? tnt_dimensions_notice : tnt_dimensions_add)(&list->place.dimensions, cell);
    /* Failing a column for it, a cell under any title may name one. */
    for (size_t i = 0; is_world && of[TITLE_WORLD] == NO_COLUMN && i < list->row.count; i++)
        if (i != of[TITLE_NAME] && i != of[AXIS_X] && i != of[AXIS_Y] && i != of[AXIS_Z])
            notice_word(&list->place.dimensions, list->row.cells[i]);
    list->above = list->place.dimensions;
}

static tnt_status read_under_header(tnt_target_reader *list, slice line)
{
    const column_map *columns = &list->columns;
    const size_t *of = columns->of;
    const other_columns *others = list->others;
    cell_row *row = &list->row;
    if (tnt_cells_split(row, line, columns->separator) == CELLS_QUOTE_OPEN)
        return FAIL(&list->place.error, bad_quotes, NULL, NULL);
    slice name = cell_at(row, of[TITLE_NAME]);
    tnt_text_add(&list->place.name, name.at, name.length);
    /* A position in the last column may spill into a cell for each number. */
    bool spills = of[TITLE_POSITION] == columns->count - 1 && row->count == columns->count + 2;
    if (row->count > columns->count && !spills)
        return FAIL(&list->place.error, too_many_cells, NULL, EXACT(row->count),
                    EXACT(columns->count));
    slice cells[AXES];
    for (size_t axis = 0; axis < AXES; axis++)
        cells[axis] = cell_at(row, spills && !columns->ends_with_height ? of[TITLE_POSITION] + axis
                                                                        : of[axis]);
    TRY(of[TITLE_POSITION] == NO_COLUMN || spills
            ? tnt_cells_read_target(cells, &list->style, list->origin, &list->place.target,
                                    &list->place.error)
            : tnt_read_position_cell(cell_at(row, of[TITLE_POSITION]), columns->ends_with_height,
                                     list->origin, &list->place));
    read_dimension_cells(list);
    for (size_t i = 0; others && i < others->titles.count; i++)
        if (i != of[AXIS_X] && i != of[AXIS_Y] && i != of[AXIS_Z] && i != of[TITLE_POSITION])
            TRY(others->take(others->context, others->titles.cells[i], cell_at(row, i),
                             &list->style, &list->place.error));
    return others ? TNT_OK : add_to_sums(list, name);
}

/* Whether the last line was split at one mark, rather than at spaces and whatever else. */
static bool has_cells(const tnt_target_reader *list)
{
    return list->style.separator != ' ' && list->style.separator != ANY_SEPARATOR;
}

static number_run split_loosely(tnt_target_reader *list, slice line)
{
    line = slice_cut(&line, " # ");
    size_t expected = list->numbers == AXES && !list->has_spaced_names ? 0 : list->numbers;
    number_run run = tnt_split_loose_line(&list->row, &list->style, line, expected);
    if (run.is_numbered && list->has_numbered_names)
        return (number_run){run.first + 1, 2, .is_damaged = run.is_damaged};
    list->has_spaced_names |=
        run.count == AXES && run.first > 0 && !run.is_ambiguous && !has_cells(list);
    return run;
}

/* A dimension may follow the numbers, or have a cell of its own between them and the name. */
static void notice_dimension(tnt_target_reader *list, number_run run)
{
    const cell_row *row = &list->row;
    size_t after = run.first + run.count;
    for (size_t i = 1; has_cells(list) && i < row->count; i++)
        if (i < run.first || i >= after)
            tnt_dimensions_notice(&list->place.dimensions, row->cells[i]);
    /* With no name before the numbers, the word after them is the name too. */
    if (!has_cells(list) && after < row->count)
        (run.first > 0 ? tnt_dimensions_notice : notice_word)(&list->place.dimensions,
                                                              slice_of(row->cells[after].at));
}

static tnt_status read_plain_line(tnt_target_reader *list, slice line)
{
    number_run run = tnt_is_log_line(line) ? (number_run){0} : split_loosely(list, line);
    if (run.count == 0 || run.is_damaged || (list->is_log && run.count != AXES))
        return FAIL(&list->place.error, bad_row, NULL, tnt_slice_text(line).text);
    if (run.is_ambiguous ||
        (run.count == AXES + 1 && run.first > 0 && list->style.separator == ' '))
        return FAIL(&list->place.error, ambiguous_name, NULL, tnt_slice_text(line).text);
    slice name = tnt_loose_line_name(&list->row, &list->style, run);
    tnt_text_add(&list->place.name, name.at, name.length);
    if (list->numbers == 0 && run.count <= AXES)
        list->numbers = run.count;
    if (run.count != list->numbers)
        return FAIL(&list->place.error, wrong_number_count, NULL, EXACT(run.count),
                    EXACT(list->numbers ? list->numbers : AXES));
    const slice *numbers = list->row.cells + run.first;
    slice cells[AXES] = {numbers[0], run.count == AXES ? numbers[1] : slice_of(""),
                         numbers[run.count - 1]};
    list->may_be_shifted = run.is_open || run.is_numbered;
    notice_dimension(list, run);
    return tnt_cells_read_target(cells, &list->style, list->origin, &list->place.target,
                                 &list->place.error);
}

/* The header is still in the list's row. */
static tnt_status accept_header(tnt_target_reader *list, const column_map *columns,
                                tnt_message *error)
{
    list->has_header = true;
    list->has_dimensions |= columns->of[TITLE_DIMENSION] != NO_COLUMN;
    list->columns = *columns;
    list->style.separator = columns->separator;
    return tnt_columns_check(&list->row, columns, error);
}

/* Among rows, a line with a number in it is a damaged row, whatever else it has. */
static bool is_later_header(tnt_target_reader *list, slice line, column_map *map)
{
    double number = 0;
    bool is_header = !list->is_log && tnt_columns_find(&list->row, line, list->others, map);
    for (size_t i = 0; is_header && i < list->row.count; i++)
        is_header = !tnt_number_parse(list->row.cells[i].at, list->row.cells[i].length, &number);
    return is_header;
}

static row_kind read_without_header(tnt_target_reader *list, slice line)
{
    row_kind kind = ROW_BAD;
    if (is_comment(line) || tnt_read_game_line(line, list->origin, &list->place, &kind))
        return kind;
    kind = row_kind_of(read_plain_line(list, line));
    return kind == ROW_BAD && list->is_log ? ROW_NONE : kind;
}

/* A line that is no row may be a header, a heading, a rule or a comment. */
static row_kind reconsider(tnt_target_reader *list, slice line)
{
    slice trimmed = tnt_slice_trim(line);
    bool is_damaged_row = list->has_header && list->columns.of[TITLE_NAME] == 0 &&
                          list->columns.separator != ' ' &&
                          list->row.count == list->columns.count && slice_has_any(line, DIGITS);
    column_map map;
    if (is_later_header(list, line, &map))
        return accept_header(list, &map, &list->place.error) == TNT_OK ? ROW_NONE : ROW_FATAL;
    return take_section(list, trimmed) || is_blank(trimmed) ||
                   (is_comment(trimmed) && !is_damaged_row)
               ? ROW_NONE
               : ROW_BAD;
}

row_kind tnt_text_list_read_line(tnt_target_reader *list, slice line)
{
    row_kind kind = list->has_header ? row_kind_of(read_under_header(list, line))
                                     : read_without_header(list, tnt_slice_trim(line));
    dimension_set *stated = &list->place.dimensions;
    slice name = {list->place.name.data, list->place.name.length};
    /* As in "Kiln (Nether)". */
    if (!stated->known && !stated->other[0] && name.length > 0 && name.at[name.length - 1] == ')' &&
        slice_skip_past(&name, "("))
        notice_word(stated, slice_cut(&name, ")"));
    if (!stated->known && !stated->other[0])
        *stated = list->section;
    return kind == ROW_BAD ? reconsider(list, line) : kind;
}

/* The first line after `end` that is not blank, or else an empty one. */
static slice next_line(stream *s, size_t end)
{
    for (int tries = 0; tries < MAX_TITLE_LINES && stream_has(s, end + 1); tries++) {
        size_t start = end + 1;
        end = tnt_stream_line_end(s, start);
        slice line = tnt_stream_text(s, start, end - start);
        if (!is_blank(line))
            return line;
    }
    return slice_of("");
}

/* Whether the line is a whole row once each quote that has a cell to itself is a ditto mark. */
static bool mark_dittos(tnt_target_reader *list, slice line)
{
    const column_map *columns = &list->columns;
    const char separator[] = {columns->separator, '\0'};
    list->marked.length = 0;
    for (bool goes_on = true; goes_on;) {
        slice cell;
        goes_on = tnt_slice_split(line, separator, &cell, &line);
        cell = tnt_slice_is(tnt_slice_trim(cell), "\"") ? slice_of(DITTO) : cell;
        tnt_text_add(&list->marked, cell.at, cell.length);
        tnt_text_add(&list->marked, separator, goes_on);
    }
    return !list->marked.failed &&
           tnt_cells_split(&list->row, (slice){list->marked.data, list->marked.length},
                           *separator) == CELLS_SPLIT &&
           list->row.count <= columns->count;
}

/* The row that starts with the line that ends at `*end`, which moves to the row's end. */
static slice take_row(tnt_target_reader *list, size_t *end)
{
    stream *s = &list->input;
    const column_map *columns = &list->columns;
    slice line = tnt_stream_text(s, 0, *end);
    if (!list->has_header || !memchr(line.at, '"', line.length) || is_comment(line))
        return line;
    if (mark_dittos(list, line)) {
        /* A cell that starts with a line break goes on with something that is no row. */
        slice next = strstr(list->marked.data, DITTO) ? next_line(s, *end) : slice_of("");
        if (next.length == 0 || tnt_has_separator(next, columns->separator))
            return (slice){list->marked.data, list->marked.length};
    }
    *end = tnt_cells_row_end(&list->row, s, *end, columns->separator, columns->count);
    return tnt_stream_text(s, 0, *end);
}

row_kind tnt_text_list_read(tnt_target_reader *list)
{
    stream *s = &list->input;
    size_t end = tnt_stream_line_end(s, 0);
    if (end > MAX_ROW_BYTES) {
        list->is_unfinished = true;
        return row_kind_of(FAIL(&list->place.error, row_too_long, NULL, BRIEF(MAX_ROW_BYTES)));
    }
    slice row = take_row(list, &end);
    row_kind kind = tnt_text_list_read_line(list, row);
    /* A later table may have a title too. */
    column_map map;
    if (kind == ROW_BAD && !slice_has_any(row, DIGITS) &&
        is_later_header(list, next_line(s, end), &map))
        kind = ROW_NONE;
    tnt_stream_consume(s, end);
    return kind;
}

/* Rather than a title or a name in brackets. */
static bool opens_json(slice line)
{
    if (!slice_starts(line, "{") && !slice_starts(line, "["))
        return false;
    bool is_object = *line.at == '{';
    slice inside = tnt_slice_trim((slice){line.at + 1, line.length - 1});
    if (inside.length == 0 || strchr(is_object ? "\"}" : "{[]", *inside.at))
        return true;
    if (*inside.at == '"' && line.at[line.length - 1] == ']')
        return true;
    double number = 0;
    slice first = slice_cut(&inside, ",");
    return !is_object && tnt_number_parse(first.at, first.length, &number);
}

/* How many of the first lines are of each sort. */
typedef struct {
    size_t with_numbers[AXES + 1];
    size_t numbered; /* Of those with three. */
    size_t of_the_game, of_a_log;
} line_counts;

static void count_plain_line(tnt_target_reader *list, slice line, bool is_first, line_counts *seen)
{
    number_run run = is_comment(line) ? (number_run){0} : split_loosely(list, line);
    /* Three numbers alone on the first line need no second opinion, which a pipe may not have. */
    bool is_plain =
        is_first && run.count == AXES && list->row.count == AXES && list->style.separator == ' ';
    if (run.count <= AXES && !run.is_ambiguous && !run.is_damaged)
        seen->with_numbers[run.count] += is_plain ? CONVINCING_ROWS : 1;
    seen->numbered += run.is_numbered && !run.is_damaged;
}

tnt_status tnt_text_list_begin(tnt_target_reader *list, tnt_message *error)
{
    stream *s = &list->input;
    line_counts seen = {0};
    const size_t *rows = seen.with_numbers;
    size_t start = 0;
    for (int lines = 0; lines < MAX_TITLE_LINES && !list->is_json &&
                        rows[2] + rows[3] + seen.of_the_game + seen.of_a_log < CONVINCING_ROWS &&
                        stream_has(s, start);) {
        size_t end = tnt_stream_line_end(s, start);
        bool has_game_lines = seen.of_the_game + seen.of_a_log > 0;
        list->is_json =
            !has_game_lines && opens_json(tnt_slice_trim(stream_slice(s, start, end - start)));
        if (end > MAX_ROW_BYTES)
            break;
        slice whole = tnt_stream_text(s, start, end - start);
        slice line = tnt_slice_trim(whole);
        start = end + 1;
        lines += line.length > 0;
        row_kind kind = ROW_NONE;
        column_map map;
        bool is_known = tnt_read_game_line(line, list->origin, &list->place, &kind);
        list->has_dimensions |= is_known && list->place.dimensions.known;
        if (list->is_json || take_section(list, line))
            continue;
        if (tnt_is_log_line(line)) {
            seen.of_a_log++;
        } else if (kind == ROW_TARGET) {
            seen.of_the_game++;
        } else if (!has_game_lines && tnt_columns_find(&list->row, whole, list->others, &map)) {
            tnt_status status = accept_header(list, &map, error);
            tnt_stream_consume(s, end);
            if (status != TNT_OK && error)
                error->line = s->line;
            return status;
        } else {
            count_plain_line(list, line, lines == 1, &seen);
        }
    }
    list->section = (dimension_set){0};
    list->is_log = seen.of_a_log > rows[2] + rows[3];
    list->has_numbered_names =
        !list->is_log && seen.numbered > 1 && seen.numbered == rows[3] && rows[2] > 0;
    bool has_two = rows[2] > rows[3] || list->has_numbered_names;
    list->numbers = list->is_log ? AXES : has_two ? 2 : rows[3] > 0 ? 3 : 0;
    return TNT_OK;
}
