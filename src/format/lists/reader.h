/* A list of targets as it is being read. */
#ifndef TNT_LIST_READER_H
#define TNT_LIST_READER_H

#include "format/lists/cells.h"

typedef struct {
    size_t indent; /* Of the target that comes next. */
    bool in_list;
    bool in_wrapper;    /* The list is a member of an object. */
    cJSON *document;    /* The value being read. */
    int64_t first_line; /* Of that value. */
    text_buffer found;  /* Its places. */
    size_t taken;       /* The bytes of those that have been read. */
    text_buffer line;
} json_list;

struct tnt_target_reader {
    stream input;
    char encoding[sizeof((tnt_spec *)0)->encoding];
    vec3 origin;
    world_dimension wanted;
    bool centre, has_begun;
    other_columns *others; /* NULL in a list of targets. It is set before the first row is read. */
    bool is_json;          /* Perhaps after some stray lines. */
    json_list json;

    /* What the lines of text have shown. */
    cell_row row;
    number_style style;
    bool has_header;
    bool is_log;             /* Then lines that hold no target are skipped. */
    bool has_spaced_names;   /* As in "Mill -240, 66, 90", with only a space before x. */
    bool has_numbered_names; /* As in "Hut 1 260 140", among rows of x and z. */
    bool has_dimensions;     /* Its first lines state some. */
    column_map columns;
    dimension_set section; /* What the last heading, such as "## Nether", named. */
    size_t section_level;  /* How many # that heading has. */
    dimension_set above;   /* The last row's, for a ditto mark. */
    text_buffer marked;    /* A line with its ditto marks told from quotes. */
    size_t numbers;        /* Without a header, how many a row has: 2, 3, or 0 while unknown. */
    vec3 sums;             /* Of the rows under the header so far. */
    size_t summed;         /* How many rows that is. */

    /* The last row. */
    named_place place;
    tnt_target_row given;
    bool may_be_shifted; /* Its x might have been the end of its name. */
    bool is_unfinished;  /* It is too long. Its line, which may never end, is yet to be skipped. */

    /* The rows so far. */
    size_t rows_elsewhere;
    short_text first_dimension;
    warning_list warnings;
    tnt_list_info info;
};

/* Looks at the first lines for JSON or a header, and consumes up to a header's end. */
tnt_status tnt_text_list_begin(tnt_target_reader *list, tnt_message *error);

/* Reads and consumes the row that comes next, but not the line break after it. */
row_kind tnt_text_list_read(tnt_target_reader *list);
row_kind tnt_text_list_read_line(tnt_target_reader *list, slice line);

/* Moves to the next target. Returns false at the end. */
bool tnt_json_list_advance(json_list *list, stream *s);
row_kind tnt_json_list_read(tnt_target_reader *list);

#endif
