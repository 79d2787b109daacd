/* Which column of a table is which, going by its header. */
#ifndef TNT_COLUMNS_H
#define TNT_COLUMNS_H

#include "format/lists/cells.h"

#define NO_COLUMN SIZE_MAX

typedef struct {
    size_t count;
    size_t axes[AXES];  /* y may be NO_COLUMN. */
    size_t name;        /* May be NO_COLUMN. */
    size_t repeated[2]; /* Two columns that claim one axis, or NO_COLUMN. */
} column_map;

/* Whether the row is a header, which it is if it names an x and a z. */
bool tnt_columns_find(const cell_row *row, column_map *map);

#endif
