#include "format/json/field.h"

#include "base/words.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_KEYS = 200 };

static json_field field_of(const cJSON *item, const json_field *parent, const char *key,
                           size_t index)
{
    return (json_field){.item = cJSON_IsNull(item) ? NULL : item,
                        .parent = parent,
                        .key = key,
                        .index = index,
                        .next = item ? item->next : NULL,
                        .error = parent->error};
}

json_field tnt_json_root(const cJSON *document, tnt_message *error)
{
    return (json_field){.item = cJSON_IsNull(document) ? NULL : document, .error = error};
}

json_field tnt_json_member(const json_field *object, const char *key)
{
    return field_of(cJSON_GetObjectItemCaseSensitive(object->item, key), object, key, 0);
}

json_field tnt_json_element(const json_field *list, const cJSON *item, size_t index)
{
    return field_of(item, list, NULL, index);
}

json_field tnt_json_first(const json_field *list)
{
    return field_of(list->item ? list->item->child : NULL, list, NULL, 0);
}

json_field tnt_json_next(const json_field *element)
{
    return field_of(element->next, element->parent, NULL, element->index + 1);
}

json_text tnt_json_path(const json_field *field)
{
    if (!field->parent)
        return (json_text){{0}};
    json_text path = tnt_json_path(field->parent);
    size_t used = strlen(path.text);
    if (field->key)
        snprintf(path.text + used, sizeof path.text - used, "%s%s", used ? "." : "", field->key);
    else
        snprintf(path.text + used, sizeof path.text - used, "[%zu]", field->index);
    return path;
}

json_text tnt_json_describe(const json_field *field)
{
    const cJSON *item = field->item;
    json_text found = {"null"};
    if (!item)
        return found;
    char start[41];
    snprintf(start, sizeof start, "%s", cJSON_IsString(item) ? item->valuestring : "");
    if (cJSON_IsString(item))
        tnt_phrase_fill(found.text, sizeof found.text, PHRASE_TEXT, start);
    else if (cJSON_IsNumber(item))
        tnt_number_format(item->valuedouble, found.text);
    else if (cJSON_IsArray(item))
        tnt_phrase_fill(found.text, sizeof found.text, PHRASE_LIST,
                        EXACT(cJSON_GetArraySize(item)));
    else if (cJSON_IsObject(item))
        snprintf(found.text, sizeof found.text, WORDS("an object"));
    else
        snprintf(found.text, sizeof found.text, "%s", cJSON_IsTrue(item) ? "true" : "false");
    return found;
}

static tnt_status refuse_key(const json_field *member, const char *const *keys)
{
    const char *meant = tnt_word_nearest(member->key, keys);
    if (meant)
        return FAIL_AT(member, misspelt_key, member->key, meant);
    return FAIL_AT(member, unknown_key, member->key, tnt_word_list(keys).text);
}

tnt_status tnt_json_object(const json_field *field, const char *const *keys)
{
    if (!field->item || !cJSON_IsObject(field->item))
        return FAIL_TYPE(field, expected_object);
    size_t count = 0;
    for (const cJSON *item = field->item->child; item; item = item->next) {
        json_field member = field_of(item, field, item->string, 0);
        if (keys && tnt_word_index(item->string, keys) < 0)
            return refuse_key(&member, keys);
        if (cJSON_GetObjectItemCaseSensitive(field->item, item->string) != item)
            return FAIL_AT(&member, repeated_key, item->string);
        if (++count > MAX_KEYS)
            return FAIL_AT(field, list_length, BRIEF(cJSON_GetArraySize(field->item)), "0",
                           BRIEF(MAX_KEYS));
    }
    return TNT_OK;
}

tnt_status tnt_json_require(const json_field *field)
{
    return field->item || !field->key ? TNT_OK : FAIL_AT(field, missing_key, field->key);
}

tnt_status tnt_json_list(const json_field *field, size_t least, size_t most, size_t *count)
{
    TRY(tnt_json_require(field));
    if (!cJSON_IsArray(field->item))
        return FAIL_TYPE(field, expected_list);
    *count = (size_t)cJSON_GetArraySize(field->item);
    if (*count < least || *count > most)
        return FAIL_AT(field, list_length, BRIEF(*count), BRIEF(least), BRIEF(most));
    return TNT_OK;
}

tnt_status tnt_json_three(const json_field *field)
{
    TRY(tnt_json_require(field));
    if (!cJSON_IsArray(field->item) || cJSON_GetArraySize(field->item) != AXES)
        return FAIL_TYPE(field, expected_three);
    return TNT_OK;
}

tnt_status tnt_json_number(const json_field *field, number_rule rule, double *value)
{
    TRY(tnt_json_require(field));
    if (!field->item || !cJSON_IsNumber(field->item))
        return FAIL_TYPE(field, expected_number);
    double number = field->item->valuedouble;
    if (!number_obeys(number, rule))
        return tnt_number_check(number, rule, tnt_json_path(field).text, field->error);
    *value = number;
    return TNT_OK;
}

tnt_status tnt_json_vector(const json_field *field, double limit, vec3 *value)
{
    TRY(tnt_json_three(field));
    JSON_FOR_EACH (entry, field, AXES)
        TRY(tnt_json_number(&entry, (number_rule){-limit, limit, false},
                            &value->axis[entry.index]));
    return TNT_OK;
}

tnt_status tnt_json_string(const json_field *field, const char **value)
{
    TRY(tnt_json_require(field));
    if (!field->item || !cJSON_IsString(field->item))
        return FAIL_TYPE(field, expected_text);
    *value = field->item->valuestring;
    return TNT_OK;
}

tnt_status tnt_json_get_number(const json_field *object, const char *key, number_rule rule,
                               double *value)
{
    json_field field = tnt_json_member(object, key);
    return field.item ? tnt_json_number(&field, rule, value) : TNT_OK;
}

tnt_status tnt_json_get_vector(const json_field *object, const char *key, double limit, vec3 *value)
{
    json_field field = tnt_json_member(object, key);
    return field.item ? tnt_json_vector(&field, limit, value) : TNT_OK;
}

tnt_status tnt_json_get_string(const json_field *object, const char *key, const char **value)
{
    json_field field = tnt_json_member(object, key);
    return field.item ? tnt_json_string(&field, value) : TNT_OK;
}

tnt_status tnt_json_get_word(const json_field *object, const char *key, const char *const *words,
                             int *index)
{
    json_field field = tnt_json_member(object, key);
    const char *word = NULL;
    if (!field.item)
        return TNT_OK;
    TRY(tnt_json_string(&field, &word));
    return tnt_word_choose(word, words, tnt_json_path(&field).text, index, field.error);
}

tnt_status tnt_json_get_copy(const json_field *object, const char *key, char **copy)
{
    const char *text = NULL;
    TRY(tnt_json_get_string(object, key, &text));
    if (!text)
        return TNT_OK;
    free(*copy);
    *copy = strdup(text);
    return *copy ? TNT_OK : OUT_OF_MEMORY(object->error);
}
