/* Targets in JSON: one to a line, in a list, under "targets", or as JourneyMap's waypoints. Each is
 * cut out of the stream and parsed alone, so that a list of any length takes no more memory. */
#ifndef TNT_JSON_LIST_H
#define TNT_JSON_LIST_H

#include "format/lists/entry.h"
#include "format/lists/stream.h"

typedef struct {
    bool in_list;
    bool in_wrapper; /* The list is a member of an object. */
} json_list;

bool tnt_json_list_is_next(stream *s);

/* Moves to the next target. Returns false at the end. */
bool tnt_json_list_advance(json_list *list, stream *s);

/* An error of the system is returned, and a bad row only noted in `*kind`. */
tnt_status tnt_json_list_read(json_list *list, stream *s, list_entry *entry, entry_kind *kind);

#endif
