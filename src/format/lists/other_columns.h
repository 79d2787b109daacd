/* The columns beside x, y and z, for a list whose rows hold more than a target. */
#ifndef TNT_OTHER_COLUMNS_H
#define TNT_OTHER_COLUMNS_H

#include "format/lists/cell_number.h"
#include "format/lists/cells.h"

typedef struct {
    /* Whether a line with an x and a z, which might be a sentence or a comment, is the header. */
    bool (*is_header)(const cell_row *row);
    /* Called for each such cell or key of a row. A failure makes the row a bad one. */
    tnt_status (*take)(void *context, slice title, slice cell, number_style *style,
                       tnt_message *error);
    void *context;
    cell_row titles;
} other_columns;

/* `others` must outlive the reader. Call it before the first row is read. */
void tnt_target_reader_share(tnt_target_reader *reader, other_columns *others);

/* Once a row has been read, whether the columns have names. */
bool tnt_target_reader_has_titles(const tnt_target_reader *reader);

#endif
