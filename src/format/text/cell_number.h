/* Numbers as spreadsheets write them: decimal commas, grouped thousands, typographic signs. */
#ifndef TNT_CELL_NUMBER_H
#define TNT_CELL_NUMBER_H

#include "format/text/typed.h"

/* What a table has shown of the way it writes numbers. */
typedef struct {
    char separator;    /* Between cells. */
    char decimal_mark; /* '.' or ',', once a number has settled it; else 0. */
} number_style;

typedef enum { CELL_NUMBER, CELL_AMBIGUOUS, CELL_TEXT } cell_kind;

/* Reads one axis of a target, as tnt_typed_axis does, and learns from it. "1,234" is ambiguous
 * unless the style says which mark the comma is. */
cell_kind tnt_cell_read(slice cell, number_style *style, double origin, span *range);

/* The error for a cell that was not a number. */
tnt_status tnt_cell_refuse(slice cell, cell_kind kind, const char *column, tnt_message *error);

/* Reads the cells of x, y and z. A y that is empty, "-" or "?" is any height. */
tnt_status tnt_cells_read_target(const slice cells[AXES], number_style *style, vec3 origin,
                                 tnt_target *target, tnt_message *error);

#endif
