/* The firing table, for a picture of it. */
#ifndef TNT_SOLVE_TABLE_H
#define TNT_SOLVE_TABLE_H

#include <tntsolve/table.h>

/* A table whose rows have no gains, and which is a sample if the whole has over `most_rows`, or
 * would be slow. It is for one pass. With `most_rows` 0 it is the ordinary table. */
tnt_status tnt_table_sample(const tnt_spec *spec, size_t most_rows, tnt_table **table,
                            tnt_message *error);

bool tnt_table_is_sample(const tnt_table *table);

#endif
