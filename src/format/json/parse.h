/* A file's bytes, in any encoding that JSON is saved in, to cJSON's tree. */
#ifndef TNT_JSON_PARSE_H
#define TNT_JSON_PARSE_H

#include "base/message.h"
#include "format/text/slice.h"
#include "model/vec3.h"

#include <cJSON.h>

tnt_status tnt_json_parse(const char *bytes, size_t length, cJSON **tree, tnt_message *error);

/* A tree takes fifteen times the room of its text, so one long list can be kept out of it. */
typedef struct {
    cJSON *tree; /* In which that list is empty. */
    size_t entry_count;
    char *text;
    slice unread;
} json_document;

typedef struct {
    slice text;
    slice triple; /* The last list of three numbers within it; empty if it has none. */
    vec3 numbers; /* Those three. */
} json_entry;

/* Checks all of the text, but leaves the entries of the root's list `key` unparsed. Release the
 * document even if this fails. */
tnt_status tnt_json_parse_apart(slice bytes, const char *key, json_document *document,
                                tnt_message *error);
void tnt_json_release(json_document *document);

/* Call at most `entry_count` times. Entries last until they are dropped. */
json_entry tnt_json_next_entry(json_document *document);
tnt_status tnt_json_parse_entry(const json_entry *entry, cJSON **tree, tnt_message *error);
void tnt_json_drop_entries(json_document *document);

#endif
