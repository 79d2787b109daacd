/* Targets in JSON, or in JourneyMap's NBT. A value on a line, in a list or under "targets" is cut
 * out of the stream and parsed alone, so that a list of any length takes no more memory. */
#ifndef TNT_JSON_LIST_H
#define TNT_JSON_LIST_H

#include "format/lists/text_list.h"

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

void tnt_json_list_release(json_list *list);

/* Takes the whole of a stream that is NBT. */
tnt_status tnt_json_list_take_nbt(json_list *list, stream *s, tnt_message *error);

/* Whether the line from `start` to `end` opens JSON, rather than a title or a name in brackets. */
bool tnt_json_starts_at(stream *s, size_t start, size_t end);

/* Moves to the next target. Returns false at the end. */
bool tnt_json_list_advance(json_list *list, stream *s);

/* `table` reads the rows that are lists of text. */
entry_kind tnt_json_list_read(json_list *list, stream *s, text_list *table, list_entry *entry);

#endif
