#include "format/lists/json_list.h"

#include "format/value_read.h"

#define SPACE " \t\r\n"

/* The offset of the first byte from `offset` on that is not a space. */
static size_t past_space(stream *s, size_t offset)
{
    for (int c = stream_byte(s, offset); c > 0 && strchr(SPACE, c) && offset < MAX_ROW_BYTES;)
        c = stream_byte(s, ++offset);
    return offset;
}

bool tnt_json_starts_at(stream *s, size_t start, size_t end)
{
    slice line = tnt_slice_trim(stream_slice(s, start, end - start));
    if (!slice_starts(line, "{") && !slice_starts(line, "["))
        return false;
    bool is_object = *line.at == '{';
    slice inside = tnt_slice_trim((slice){line.at + 1, line.length - 1});
    if (inside.length == 0 || strchr(is_object ? "\"}" : "{[]", *inside.at))
        return true;
    slice rest;
    double number = 0;
    tnt_slice_split(inside, ",", &inside, &rest);
    return !is_object && tnt_number_parse(inside.at, inside.length, &number);
}

static bool opens_list_of_targets(stream *s, size_t offset)
{
    int next = stream_byte(s, offset) == '[' ? stream_byte(s, past_space(s, offset + 1)) : 0;
    return next == '{' || next == '[' || next == ']';
}

/* The offset after the string that opens at `offset`. A line break ends one that is left open. */
static size_t past_string(stream *s, size_t offset)
{
    for (offset++; offset <= MAX_ROW_BYTES; offset++) {
        int c = stream_byte(s, offset);
        if (c == '"' || c == '\n' || c < 0)
            return offset + (c == '"');
        offset += c == '\\' && stream_byte(s, offset + 1) > ' ';
    }
    return offset;
}

/* If the string from `start` to `end` is the key of a list of targets, where that list opens. */
static size_t list_after_key(stream *s, size_t start, size_t end)
{
    slice key = stream_slice(s, start, end - start);
    if (!tnt_slice_is(key, "\"targets\"") && !tnt_slice_is(key, "\"waypoints\""))
        return 0;
    size_t colon = past_space(s, end);
    size_t value = past_space(s, colon + 1);
    return stream_byte(s, colon) == ':' && opens_list_of_targets(s, value) ? value : 0;
}

/* An unclosed row must not swallow the next, which shows itself by starting no further in. */
static bool starts_new_row(stream *s, const json_list *list, size_t line_start)
{
    size_t indent = 0;
    while (indent <= list->indent && (stream_byte(s, line_start + indent) == ' ' ||
                                      stream_byte(s, line_start + indent) == '\t'))
        indent++;
    int first = stream_byte(s, line_start + indent);
    return indent <= list->indent && (list->in_list ? first == '{' : !strchr(SPACE "}]\",", first));
}

/* The length of the value that comes next. If it holds a list of targets, it stops there, and sets
 * `wrapped`. */
static size_t measure_value(stream *s, const json_list *list, bool *wrapped)
{
    bool in_list = list->in_list;
    int depth = 0;
    size_t at = 0;
    while (at <= MAX_ROW_BYTES) {
        int c = stream_byte(s, at);
        if (c < 0 || (depth == 0 && at > 0 && (c == '\n' || (in_list && (c == ',' || c == ']')))))
            break;
        if (c == '\n' && starts_new_row(s, list, at + 1))
            break;
        size_t end = c == '"' ? past_string(s, at) : at + 1;
        size_t opener = !in_list && c == '"' && depth == 1 ? list_after_key(s, at, end) : 0;
        if (opener > 0) {
            *wrapped = true;
            return opener;
        }
        at = end;
        depth += (c == '{' || c == '[') - (c == '}' || c == ']');
        if (depth == 0 && (c == '}' || c == ']'))
            break;
    }
    return at;
}

static void skip_rest_of_wrapper(stream *s)
{
    for (int depth = 1; depth > 0 && stream_has(s, 0);) {
        int c = stream_byte(s, 0);
        depth += (c == '{' || c == '[') - (c == '}' || c == ']');
        tnt_stream_consume(s, c == '"' ? past_string(s, 0) : 1);
    }
}

bool tnt_json_list_advance(json_list *list, stream *s)
{
    for (int c = stream_byte(s, 0); c >= 0; c = stream_byte(s, 0)) {
        if (c > 0 && strchr(SPACE ",", c)) {
            list->indent = c == '\n' ? 0 : list->indent + 1;
            tnt_stream_consume(s, 1);
        } else if (list->in_list && stream_byte(s, 0) == ']') {
            tnt_stream_consume(s, 1);
            if (list->in_wrapper)
                skip_rest_of_wrapper(s);
            *list = (json_list){0};
        } else if (!list->in_list && opens_list_of_targets(s, 0)) {
            tnt_stream_consume(s, 1);
            list->in_list = true;
        } else {
            return true;
        }
    }
    /* A list that is never closed was cut short, and reading on will say so. */
    return list->in_list;
}

/* Keys here are matched in any case, since a spreadsheet's export may have given them. */
static json_field loose_member(const json_field *object, const char *key)
{
    const cJSON *item = object->item->child;
    while (item && !tnt_slice_is(slice_of(item->string), key))
        item = item->next;
    return tnt_json_member(object, item ? item->string : key);
}

static bool is_only_in_nether(const cJSON *dimensions)
{
    const cJSON *only = cJSON_GetArraySize(dimensions) == 1 ? dimensions->child : NULL;
    return only && (cJSON_IsString(only) ? strstr(only->valuestring, "the_nether") != NULL
                                         : only->valuedouble == -1);
}

/* A table that was converted to JSON often has its numbers in quotes. */
static tnt_status read_keyed_axis(const json_field *field, span *range)
{
    if (cJSON_IsString(field->item) &&
        tnt_typed_number(slice_of(field->item->valuestring), COORDINATE_RULE, &range->lo, NULL) ==
            TNT_OK) {
        range->hi = range->lo;
        return TNT_OK;
    }
    return tnt_read_range(field, COORDINATE_RULE, range);
}

static tnt_status read_keyed_axes(const json_field *row, list_entry *entry)
{
    static const char *const KEYS[] = {"x", "y", "z"};
    for (int axis = 0; axis < AXES; axis++) {
        json_field field = loose_member(row, KEYS[axis]);
        span range = {-INFINITY, INFINITY};
        if (axis != AXIS_Y)
            TRY(tnt_json_require(&field));
        TRY(read_keyed_axis(&field, &range));
        entry_set_axis(entry, axis, range);
    }
    json_field journeymap = tnt_json_member(row, "dimensions");
    if (journeymap.item && cJSON_IsArray(journeymap.item))
        entry_aim_at_block(entry, is_only_in_nether(journeymap.item));
    return TNT_OK;
}

static tnt_status read_row(const json_field *row, list_entry *entry)
{
    if (cJSON_IsArray(row->item))
        return tnt_read_target(row, &entry->target);
    TRY(tnt_json_object(row, NULL));
    json_field name = loose_member(row, "name");
    if (name.item && cJSON_IsNumber(name.item)) {
        tnt_text_put_number(&entry->name, name.item->valuedouble);
    } else if (name.item) {
        const char *text = NULL;
        TRY(tnt_json_string(&name, &text));
        tnt_text_put(&entry->name, text);
    }
    json_field target = loose_member(row, "target");
    if (!target.item && (loose_member(row, "x").item || loose_member(row, "z").item))
        return read_keyed_axes(row, entry);
    return tnt_read_target(&target, &entry->target);
}

static tnt_status read_other_keys(const json_field *row, const other_columns *others)
{
    for (const cJSON *item = row->item->child; item && item->string; item = item->next) {
        slice key = slice_of(item->string);
        if (tnt_slice_is(key, "x") || tnt_slice_is(key, "y") || tnt_slice_is(key, "z"))
            continue;
        json_field field = {.item = item};
        number_text number = tnt_number(cJSON_IsNumber(item) ? item->valuedouble : 0);
        json_text other = tnt_json_describe(&field);
        const char *text = cJSON_IsNumber(item)   ? number.text
                           : cJSON_IsString(item) ? item->valuestring
                           : cJSON_IsNull(item)   ? ""
                                                  : other.text;
        number_style style = {',', '.'};
        TRY(others->take(others->context, key, slice_of(text), &style, row->error));
    }
    return TNT_OK;
}

tnt_status tnt_json_list_read(json_list *list, stream *s, list_entry *entry, entry_kind *kind)
{
    bool wrapped = false;
    size_t length = measure_value(s, list, &wrapped);
    *kind = wrapped ? ENTRY_NONE : ENTRY_BAD;
    if (wrapped) {
        tnt_stream_consume(s, length + 1);
        *list = (json_list){.in_list = true, .in_wrapper = true};
    } else if (length == 0) {
        SAY(&entry->error, json_ends_early, NULL, "']'");
        *list = (json_list){0};
    } else if (length > MAX_ROW_BYTES) {
        SAY(&entry->error, row_too_long, NULL, BRIEF(MAX_ROW_BYTES));
        entry->is_unfinished = true;
    } else {
        slice text = tnt_stream_text(s, 0, length);
        cJSON *document = NULL;
        tnt_status status = tnt_json_parse(text.at, text.length, &document, &entry->error);
        json_field row = tnt_json_root(document, &entry->error);
        *kind = entry_kind_of(status == TNT_OK ? read_row(&row, entry) : status);
        if (*kind == ENTRY_TARGET && entry->others)
            *kind = entry_kind_of(read_other_keys(&row, entry->others));
        cJSON_Delete(document);
        tnt_stream_consume(s, length);
        return status == TNT_ERR_SYSTEM ? status : TNT_OK;
    }
    return TNT_OK;
}
