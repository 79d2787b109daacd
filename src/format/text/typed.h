/* Numbers, ranges and coordinates as people type them. Errors carry no path. */
#ifndef TNT_TYPED_H
#define TNT_TYPED_H

#include "format/text/slice.h"
#include "model/vec3.h"
#include "spec/limits.h"

tnt_status tnt_typed_number(slice text, number_rule rule, double *value, tnt_message *error);

/* One axis of a target: a number, "~100" from `origin`, a range "60..70", or "any". */
bool tnt_typed_axis(slice text, double origin, span *range);

/* Requires each axis to be in order and within the limits. */
tnt_status tnt_target_check(const tnt_target *target, tnt_message *error);

/* "X,Y,Z", with commas or spaces. `~` is relative to `origin`. */
tnt_status tnt_typed_position(slice text, vec3 origin, vec3 *position, tnt_message *error);

/* Three axes, or "X,Z" at any height. */
tnt_status tnt_typed_target(slice text, vec3 origin, tnt_target *target, tnt_message *error);

/* Three axes. An end that is left open is infinite. */
tnt_status tnt_typed_offset(slice text, span offset[AXES], tnt_message *error);

/* Moves x and z to the middle of their block. y stays on the block's floor, where feet rest. */
void tnt_target_centre(tnt_target *target);

/* What a table has shown of the way it writes numbers: decimal commas, or grouped thousands. */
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
