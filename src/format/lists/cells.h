/* One row of a table, split into cells. */
#ifndef TNT_CELLS_H
#define TNT_CELLS_H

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

#endif
