/* Typed reading of parsed JSON, with errors that name the key path. */
#ifndef TNT_JSON_FIELD_H
#define TNT_JSON_FIELD_H

#include "base/number_rule.h"
#include "format/json/parse.h"

/* A place in a document. It points to its parent, so a path is only spelt out for an error. */
typedef struct json_field {
    const cJSON *item; /* NULL if the value is absent or null. */
    const struct json_field *parent;
    const char *key; /* NULL in a list. */
    size_t index;
    const cJSON *next; /* The element after this one in a list. */
    tnt_message *error;
} json_field;

typedef struct {
    char text[128];
} json_text;

json_field tnt_json_root(const cJSON *document, tnt_message *error);
json_field tnt_json_member(const json_field *object, const char *key);
json_field tnt_json_element(const json_field *list, const cJSON *item, size_t index);
json_field tnt_json_first(const json_field *list);
json_field tnt_json_next(const json_field *element);

#define JSON_FOR_EACH(element, list, count)                                                        \
    for (json_field element = tnt_json_first(list); (element).index < (count);                     \
         (element) = tnt_json_next(&(element)))

json_text tnt_json_path(const json_field *field);

/* What the field holds, for "expected ... but found ...". */
json_text tnt_json_describe(const json_field *field);

#define FAIL_AT(field, code, ...) FAIL((field)->error, code, tnt_json_path(field).text, __VA_ARGS__)
#define FAIL_TYPE(field, code) FAIL_AT(field, code, tnt_json_describe(field).text)

/* Requires an object whose keys are all different and, unless `keys` is NULL, among `keys`. */
tnt_status tnt_json_object(const json_field *field, const char *const *keys);

/* These require the field to be there. */
tnt_status tnt_json_require(const json_field *field);
tnt_status tnt_json_list(const json_field *field, size_t least, size_t most, size_t *count);
tnt_status tnt_json_three(const json_field *field);
tnt_status tnt_json_number(const json_field *field, number_rule rule, double *value);
tnt_status tnt_json_vector(const json_field *field, double limit, vec3 *value);
tnt_status tnt_json_string(const json_field *field, const char **value);

/* These leave the value as it was if the key is absent. */
tnt_status tnt_json_get_number(const json_field *object, const char *key, number_rule rule,
                               double *value);
tnt_status tnt_json_get_vector(const json_field *object, const char *key, double limit,
                               vec3 *value);
tnt_status tnt_json_get_string(const json_field *object, const char *key, const char **value);
tnt_status tnt_json_get_word(const json_field *object, const char *key, const char *const *words,
                             int *index);
/* Frees the old `*copy`. */
tnt_status tnt_json_get_copy(const json_field *object, const char *key, char **copy);

#endif
