/* Targets in JSON: one to a line, in a list, under "targets", or as JourneyMap's waypoints. Each is
 * cut out of the stream and parsed alone, so that a list of any length takes no more memory. */
#ifndef TNT_JSON_LIST_H
#define TNT_JSON_LIST_H

#include "format/lists/entry.h"
#include "format/lists/stream.h"

typedef struct {
    size_t indent; /* Of the target that comes next. */
    bool in_list;
    bool in_wrapper; /* The list is a member of an object. */
} json_list;

/* Whether the line from `start` to `end` opens JSON, rather than a title or a name in brackets. */
bool tnt_json_starts_at(stream *s, size_t start, size_t end);

/* Moves to the next target. Returns false at the end. */
bool tnt_json_list_advance(json_list *list, stream *s);

/* An error of the system is returned, and a bad row only noted in `*kind`. */
tnt_status tnt_json_list_read(json_list *list, stream *s, list_entry *entry, entry_kind *kind);

#endif
