/* Finds the coordinates in a line that has no header to go by. */
#ifndef TNT_LOOSE_LINE_H
#define TNT_LOOSE_LINE_H

#include "format/lists/cell_number.h"
#include "format/lists/cells.h"

/* Where the numbers are among a row's cells. Whatever is before or after them is its name. */
typedef struct {
    size_t first, count;
    bool is_open;      /* "Base 1,300,120" may have two numbers or three. */
    bool is_ambiguous; /* And nothing tells which. */
    bool is_damaged;   /* The cell after them looks like a mistyped number. */
} number_run;

/* Splits the line in the way that gives a target, and sets the style's separator to match.
 * `expected`, 2 or 3 or else 0, settles an ambiguous line. The count is 0 if no way does. */
number_run tnt_split_loose_line(cell_row *row, number_style *style, slice line, size_t expected);

slice tnt_loose_line_name(const cell_row *row, const number_style *style, number_run run);

#endif
