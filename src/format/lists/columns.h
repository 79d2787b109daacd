/* Which column of a table is which, going by its header. */
#ifndef TNT_COLUMNS_H
#define TNT_COLUMNS_H

#include "format/lists/other_columns.h"
#include "format/places/titles.h"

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

#endif
