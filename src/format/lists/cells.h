/* One row of a table: split into cells, and which cell is which. */
#ifndef TNT_CELLS_H
#define TNT_CELLS_H

#include "format/places/places.h"
#include "format/text/stream.h"

#include <csv.h>

enum { MAX_CELLS = 512 };

/* The separators that are tried, the least likely to be anything else first. */
#define SEPARATORS "\t;|, "
/* Any run of those, of colons and of brackets. */
#define ANY_SEPARATOR '*'
/* A wiki's source: "! Name !! X" over "| Mill || 240". */
#define WIKITEXT '!'

typedef struct {
    struct csv_parser parser;
    text_buffer text; /* Holds the cells. */
    size_t count;     /* Without the empty cells at the end. */
    slice cells[MAX_CELLS];
    size_t seen;
} cell_row;

/* A stray quote, as in the name 5" gun, is kept as part of its cell. */
typedef enum { CELLS_SPLIT, CELLS_STRAY_QUOTE, CELLS_QUOTE_OPEN } split_result;

void tnt_cells_init(cell_row *row);
void tnt_cells_release(cell_row *row);

/* Cells are trimmed. A space as `separator` stands for any run of spaces and tabs. */
split_result tnt_cells_split(cell_row *row, slice text, char separator);

/* Where the row whose first line ends at `end` does: later, if a quoted cell runs on over line
 * breaks and the row then has at most `most_cells`. */
size_t tnt_cells_row_end(cell_row *row, stream *s, size_t end, char separator, size_t most_cells);

static inline slice cell_at(const cell_row *row, size_t column)
{
    return column < row->count ? row->cells[column] : (slice){"", 0};
}

/* Whether `text` has `separator`, or a full-width form of it. */
bool tnt_has_separator(slice text, char separator);

/* The columns beside x, y and z, for a list whose rows hold more than a target. */
typedef struct {
    /* Whether a line with an x and a z, which might be a sentence or a comment, is the header. */
    bool (*is_header)(const cell_row *row);
    /* Called for each such cell or key of a row. A failure makes the row a bad one. */
    tnt_status (*take)(void *context, slice title, slice cell, number_style *style,
                       tnt_message *error);
    void *context;
    cell_row titles;
} other_columns;

#define NO_COLUMN SIZE_MAX

typedef struct {
    char separator;
    size_t count;
    size_t of[TITLE_KINDS]; /* Any may be NO_COLUMN. There is a position, or else an x and a z. */
    size_t repeated[2];     /* Two columns that claim one coordinate, or NO_COLUMN. */
    bool ends_with_height;  /* Of the position. */
} column_map;

/* Whether the line is a header. It is left split in `row`, and in the titles of `others`, which may
 * be NULL. */
bool tnt_columns_find(cell_row *row, slice line, other_columns *others, column_map *map);

/* Refuses a header, still in `row`, that leaves a coordinate in doubt. */
tnt_status tnt_columns_check(const cell_row *row, const column_map *map, tnt_message *error);

/* Where the numbers are among a row's cells. Whatever is before or after them is its name. */
typedef struct {
    size_t first, count;
    bool is_open;      /* "Base 1,300,120" may have two numbers or three. */
    bool is_numbered;  /* So may "Hut 1 260 140", though that takes other rows to show. */
    bool is_ambiguous; /* And nothing tells which. */
    bool is_damaged;   /* The cell after them looks like a mistyped number. */
} number_run;

/* Splits a line that has no header in the way that gives a target, and sets the style's separator
 * to match. `expected`, 2 or 3 or else 0, settles an ambiguous line. The count is 0 if no way does.
 */
number_run tnt_split_loose_line(cell_row *row, number_style *style, slice line, size_t expected);

slice tnt_loose_line_name(const cell_row *row, const number_style *style, number_run run);

#endif
