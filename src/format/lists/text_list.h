/* Targets in text: a table under a header, or lines that each stand alone. */
#ifndef TNT_TEXT_LIST_H
#define TNT_TEXT_LIST_H

#include "format/lists/columns.h"
#include "format/lists/entry.h"
#include "format/lists/loose_line.h"

typedef struct {
    vec3 origin;
    bool centre; /* Whether plain numbers name blocks. */
    cell_row row;
    number_style style;
    bool has_header;
    bool is_log;  /* Then lines of no known form are skipped. */
    bool is_json; /* It is no such list, but JSON, perhaps after some stray lines. */
    column_map columns;
    size_t x_title_length;
    size_t numbers; /* Without a header, how many a row has: 2, 3, or 0 while unknown. */
    vec3 sums;      /* Of the rows under the header so far. */
    size_t summed;  /* How many rows that is. */
} text_list;

/* Looks at the first lines for a header, and consumes up to its end. `scratch` is overwritten. */
tnt_status tnt_text_list_begin(text_list *list, stream *s, list_entry *scratch, tnt_message *error);

/* Reads and consumes the row that comes next, but not the line break after it. */
entry_kind tnt_text_list_read(text_list *list, stream *s, list_entry *entry);

#endif
