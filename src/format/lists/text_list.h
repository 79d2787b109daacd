/* Targets in text: tables, each under its header, or lines that each stand alone. */
#ifndef TNT_TEXT_LIST_H
#define TNT_TEXT_LIST_H

#include "format/lists/columns.h"
#include "format/lists/entry.h"
#include "format/lists/loose_line.h"

typedef struct {
    vec3 origin;
    cell_row row;
    number_style style;
    bool has_header;
    bool is_log;           /* Then lines that hold no target are skipped. */
    bool is_json;          /* It is no such list, but JSON, perhaps after some stray lines. */
    bool has_spaced_names; /* As in "Mill -240, 66, 90", with only a space before x. */
    bool has_dimensions;   /* Its first lines state some. */
    column_map columns;
    dimension_set section; /* What the last heading, such as "## Nether", named. */
    dimension_set above;   /* The last row's, for a ditto mark. */
    text_buffer marked;    /* A line with its ditto marks told from quotes. */
    size_t numbers;        /* Without a header, how many a row has: 2, 3, or 0 while unknown. */
    vec3 sums;             /* Of the rows under the header so far. */
    size_t summed;         /* How many rows that is. */
} text_list;

/* Looks at the first lines for a header, and consumes up to its end. `scratch` is overwritten. */
tnt_status tnt_text_list_begin(text_list *list, stream *s, list_entry *scratch, tnt_message *error);

/* Reads and consumes the row that comes next, but not the line break after it. */
entry_kind tnt_text_list_read(text_list *list, stream *s, list_entry *entry);

entry_kind tnt_text_list_read_line(text_list *list, slice line, list_entry *entry);

#endif
