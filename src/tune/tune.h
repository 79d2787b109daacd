/* A machine in its own knobs. docs/tune.md has the method. */
#ifndef TNT_TUNE_H
#define TNT_TUNE_H

#include "rank/source.h"

#include <tntsolve/table.h>

/* Of `gun` it uses only the spec. */
source_maker tnt_machine_source;

typedef struct machine_table machine_table;

/* As tnt_table_create, except that `*table` is to be freed even on failure. */
tnt_status tnt_machine_table_create(const tnt_spec *spec, machine_table **table,
                                    tnt_message *error);
void tnt_machine_table_free(machine_table *table);
const tnt_table_row *tnt_machine_table_next(machine_table *table);

#endif
