#include "format/lists/cells.h"

#include "base/narrow.h"

#include <stdlib.h>

enum { MAX_LINES_IN_ROW = 32 };

void tnt_cells_init(cell_row *row)
{
    row->text = (text_buffer){0};
    csv_init(&row->parser, 0);
}

void tnt_cells_release(cell_row *row)
{
    csv_free(&row->parser);
    free(row->text.data);
}

/* Without the marks that a wiki puts around code or bold text. */
static slice plain_cell(slice cell)
{
    cell = tnt_slice_trim(cell);
    while (cell.length > 2 && (*cell.at == '`' || *cell.at == '*') &&
           cell.at[cell.length - 1] == *cell.at)
        cell = (slice){cell.at + 1, cell.length - 2};
    return cell;
}

/* The text has room for the whole row, so earlier cells do not move. */
static void add_cell(void *bytes, size_t length, void *context)
{
    cell_row *row = context;
    slice cell = {row->text.data + row->text.length, length};
    if (length > 0)
        memcpy(row->text.data + row->text.length, bytes, length);
    row->text.length += length;
    cell = plain_cell(cell);
    if (row->seen == MAX_CELLS)
        return;
    row->cells[row->seen++] = cell;
    row->count = cell.length > 0 ? row->seen : row->count;
}

static int is_padding(unsigned char c)
{
    return c == ' ';
}

/* The first full-width form of one of `separators`, or nothing at the end of `text`. Fixed spaces
 * group thousands, so they separate nothing. */
static slice find_wide(slice text, const char *separators)
{
    for (size_t i = 0; i < text.length; i++) {
        if ((unsigned char)text.at[i] < 0xE3)
            continue;
        narrowed next = narrow_first(text.at + i, text.length - i);
        if (next.length > 1 && strchr(separators, next.ascii))
            return (slice){text.at + i, next.length};
    }
    return (slice){text.at + text.length, 0};
}

bool tnt_has_separator(slice text, char separator)
{
    return memchr(text.at, separator, text.length) ||
           find_wide(text, (char[2]){separator}).length > 0;
}

static void split_at_runs(cell_row *row, slice text, const char *separators)
{
    tnt_text_add(&row->text, text.at, text.length);
    const char *at = row->text.data + strspn(row->text.data, separators);
    while (*at && row->count < MAX_CELLS) {
        slice wide = find_wide((slice){at, strcspn(at, separators)}, separators);
        if (wide.at > at)
            row->cells[row->count++] = tnt_slice_trim(slice_between(at, wide.at));
        at = wide.at + wide.length;
        at += strspn(at, separators);
    }
}

/* Full-width separators count only in a row without plain ones, and outside quotes: otherwise they
 * belong to a name or a number. */
static bool parse_cells(cell_row *row, slice text, char separator)
{
    const char *end = text.at + text.length;
    bool is_plain = memchr(text.at, separator, text.length) != NULL;
    bool in_quotes = false;
    for (const char *at = text.at; at < end;) {
        slice wide =
            is_plain ? (slice){end, 0} : find_wide(slice_between(at, end), (char[2]){separator});
        size_t length = (size_t)(wide.at - at);
        for (size_t i = 0; wide.length > 0 && i < length; i++)
            in_quotes ^= at[i] == '"';
        slice mark = in_quotes || wide.length == 0 ? wide : (slice){&separator, 1};
        if (csv_parse(&row->parser, at, length, add_cell, NULL, row) != length ||
            (mark.length > 0 &&
             csv_parse(&row->parser, mark.at, mark.length, add_cell, NULL, row) != mark.length))
            return false;
        at = wide.at + wide.length;
    }
    return true;
}

static split_result split_csv(cell_row *row, slice text, char separator, unsigned char options)
{
    struct csv_parser *parser = &row->parser;
    row->text.length = row->count = row->seen = 0;
    csv_set_opts(parser, options);
    csv_set_delim(parser, (unsigned char)separator);
    /* The parser's own test is quicker, but takes tabs too. */
    csv_set_space_func(parser, memchr(text.at, '\t', text.length) ? is_padding : NULL);
    bool parsed = parse_cells(row, text, separator);
    if (parsed && csv_fini(parser, add_cell, NULL, row) == 0)
        return CELLS_SPLIT;
    row->text.failed |= csv_error(parser) == CSV_ENOMEM;
    /* Only a finish that succeeds resets the parser. */
    csv_set_opts(parser, 0);
    csv_fini(parser, NULL, NULL, NULL);
    return parsed ? CELLS_QUOTE_OPEN : CELLS_STRAY_QUOTE;
}

split_result tnt_cells_split(cell_row *row, slice text, char separator)
{
    row->text.length = row->count = 0;
    if (!tnt_text_reserve(&row->text, text.length))
        return CELLS_QUOTE_OPEN;
    const char *runs = separator == ' '             ? " \t"
                       : separator == ANY_SEPARATOR ? SEPARATORS ":()[]\"`/"
                       : separator != WIKITEXT      ? NULL
                       : slice_starts(text, "!")    ? "!"
                                                    : "|";
    if (runs) {
        split_at_runs(row, text, runs);
        return CELLS_SPLIT;
    }
    split_result result = split_csv(row, text, separator, CSV_STRICT | CSV_STRICT_FINI);
    if (result == CELLS_STRAY_QUOTE)
        split_csv(row, text, separator, 0);
    return result;
}

static bool looks_like_row(slice line, char separator, size_t cells)
{
    size_t separators = 0;
    for (size_t i = 0; i < line.length; i++)
        separators += line.at[i] == separator;
    return separators + 1 >= cells && slice_has_any(line, DIGITS);
}

size_t tnt_cells_row_end(cell_row *row, stream *s, size_t end, char separator, size_t most_cells)
{
    size_t tried = end;
    bool is_whole = looks_like_row(stream_slice(s, 0, end), separator, most_cells);
    for (int lines = 1; lines <= MAX_LINES_IN_ROW && tried <= MAX_ROW_BYTES; lines++) {
        split_result result = tnt_cells_split(row, tnt_stream_text(s, 0, tried), separator);
        if (result != CELLS_QUOTE_OPEN || !stream_has(s, tried + 1))
            return result == CELLS_SPLIT && row->count <= most_cells ? tried : end;
        size_t start = tried + 1;
        tried = tnt_stream_line_end(s, start);
        /* Two stray quotes must not make one row of several. */
        if (is_whole &&
            looks_like_row(stream_slice(s, start, tried - start), separator, most_cells))
            break;
    }
    return end;
}
