/* Targets in JSON. A value on a line, in a list or under "targets" is cut
 * out of the stream and parsed alone, so that a list of any length takes no more memory. */
#include "base/words.h"
#include "format/lists/reader.h"
#include "format/spec/values.h"

/* For a value that is no row of a list, and so may hold one. */
enum { MAX_DOCUMENT_BYTES = 1 << 20 };

/* The offset of the first byte from `offset` on that is not a space. */
static size_t past_space(stream *s, size_t offset)
{
    for (int c = stream_byte(s, offset); c > 0 && strchr(SPACES, c) && offset < MAX_ROW_BYTES;)
        c = stream_byte(s, ++offset);
    return offset;
}

static bool opens_list_of_targets(stream *s, size_t offset)
{
    int next = stream_byte(s, offset) == '[' ? stream_byte(s, past_space(s, offset + 1)) : 0;
    return next == '{' || next == '[' || next == ']';
}

/* The offset after the string that opens at `offset`. A line break ends one that is left open. */
static size_t past_string(stream *s, size_t offset)
{
    for (offset++; offset <= MAX_DOCUMENT_BYTES; offset++) {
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
    return indent <= list->indent &&
           (list->in_list ? first == '{' : !strchr(SPACES "}]\",", first));
}

/* The length of the value that comes next. If it holds a list of targets that can be read without
 * the rest of it, sets `wrapped` and returns where that list opens. */
static size_t measure_value(stream *s, const json_list *list, size_t most, bool *wrapped)
{
    bool in_list = list->in_list;
    int depth = 0;
    size_t at = 0;
    size_t opener = 0;
    bool states_dimension = false;
    for (int last = 0, before_last = 0; at <= most;) {
        int c = stream_byte(s, at);
        if (c < 0 || (depth == 0 && at > 0 && (c == '\n' || (in_list && (c == ',' || c == ']')))))
            break;
        /* A list inside goes on however it is indented, unless an object follows other values. */
        bool awaits_entry =
            c == '\n' && !in_list && depth > 1 &&
            (last == '[' || (last == ',' && (before_last == '}' || stream_byte(s, at + 1) != '{')));
        if (c == '\n' && !awaits_entry && starts_new_row(s, list, at + 1))
            break;
        if (c > ' ') {
            before_last = last;
            last = c;
        }
        size_t end = c == '"' ? past_string(s, at) : at + 1;
        if (!in_list && c == '"' && depth == 1 && end > at + 1) {
            slice key = stream_slice(s, at + 1, end - at - 2);
            states_dimension |= key.length > 2 && tnt_lower(*key.at) == 'd' &&
                                tnt_title_meaning(key).kind == TITLE_DIMENSION;
            opener = opener ? opener : list_after_key(s, at, end);
        }
        at = end;
        depth += (c == '{' || c == '[') - (c == '}' || c == ']');
        if (depth == 0 && (c == '}' || c == ']'))
            break;
    }
    *wrapped = opener > 0 && (!states_dimension || at > most);
    return *wrapped ? opener : at;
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
    if (list->taken < list->found.length)
        return true;
    for (int c = stream_byte(s, 0); c >= 0; c = stream_byte(s, 0)) {
        if (c > 0 && strchr(SPACES ",", c)) {
            list->indent = c == '\n' ? 0 : list->indent + 1;
            tnt_stream_consume(s, 1);
        } else if (list->in_list && stream_byte(s, 0) == ']') {
            tnt_stream_consume(s, 1);
            if (list->in_wrapper)
                skip_rest_of_wrapper(s);
            list->in_list = list->in_wrapper = false;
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

/* A table that was converted to JSON often has its numbers in quotes. */
static tnt_status read_keyed_axes(const json_field *row, const found_place *place,
                                  tnt_target_reader *list)
{
    for (int axis = 0; axis < AXES; axis++) {
        const cJSON *part = place->parts[axis];
        char letter[2] = {"xyz"[axis]};
        json_field field = tnt_json_member(row, part ? part->string : letter);
        const char *text = cJSON_GetStringValue(part);
        span range = {-INFINITY, INFINITY};
        if (axis != AXIS_Y)
            TRY(tnt_json_require(&field));
        bool is_read =
            text && ((axis == AXIS_Y && !*text) || tnt_typed_axis(tnt_slice_trim(slice_of(text)),
                                                                  list->origin.axis[axis], &range));
        if (!is_read)
            TRY(tnt_read_range(&field, COORDINATE_RULE, &range));
        list->place.target.min[axis] = range.lo;
        list->place.target.max[axis] = range.hi;
    }
    return TNT_OK;
}

/* A value as a table's cell would hold it. */
static const char *text_of(const cJSON *item, json_text *room)
{
    if (cJSON_IsString(item))
        return item->valuestring;
    *room = tnt_json_describe(&(json_field){.item = item});
    return cJSON_IsNull(item) ? "" : room->text;
}

static tnt_status read_object(const json_field *row, const found_place *place,
                              tnt_target_reader *list)
{
    const cJSON *const *parts = place->parts;
    const cJSON *whole = parts[TITLE_POSITION];
    TRY(tnt_json_object(row, NULL));
    json_field position = tnt_json_member(row, whole ? whole->string : "target");
    const char *text = cJSON_GetStringValue(whole);
    if (whole ? parts[AXIS_X] && parts[AXIS_Z] : parts[AXIS_X] || parts[AXIS_Z])
        TRY(read_keyed_axes(row, place, list));
    else if (text && slice_has_any(slice_of(text), DIGITS))
        TRY(tnt_read_position_cell(slice_of(text), false, list->origin, &list->place));
    else
        TRY(tnt_read_target(&position, &list->place.target));
    for (const cJSON *item = row->item->child; list->others && item; item = item->next) {
        json_text room;
        number_style style = {',', '.'};
        if (item != parts[AXIS_X] && item != parts[AXIS_Y] && item != parts[AXIS_Z])
            TRY(list->others->take(list->others->context, slice_of(item->string),
                                   slice_of(text_of(item, &room)), &style, row->error));
    }
    return TNT_OK;
}

/* A list with text in it is a line of a table, perhaps its header. */
static row_kind read_values(tnt_target_reader *list, const json_field *row)
{
    json_list *json = &list->json;
    bool has_text = list->has_header;
    for (const cJSON *item = row->item->child; item; item = item->next)
        has_text |= cJSON_IsString(item);
    if (!has_text)
        return row_kind_of(tnt_read_target(row, &list->place.target));
    json->line.length = 0;
    for (const cJSON *item = row->item->child; item; item = item->next) {
        json_text room;
        for (const char *at = text_of(item, &room); *at; at++)
            tnt_text_add(&json->line, strchr("\t\r\n", *at) ? " " : *at == '"' ? "'" : at, 1);
        tnt_text_put(&json->line, "\t");
    }
    list->place.name.failed |= json->line.failed;
    return tnt_text_list_read_line(list, slice_of(json->line.failed ? "" : json->line.data));
}

static row_kind read_next_place(tnt_target_reader *list)
{
    json_list *json = &list->json;
    const found_place *place = (const void *)(json->found.data + json->taken);
    json_field row = tnt_json_root(place->item, &list->place.error);
    json_text room;
    json->taken += sizeof *place;
    list->place.dimensions = place->dimensions;
    list->place.form = place->is_waypoint ? PLACE_WAYPOINT : PLACE_TYPED;
    if (place->name || place->key)
        tnt_text_put(&list->place.name, place->name ? text_of(place->name, &room) : place->key);
    return cJSON_IsArray(place->item) ? read_values(list, &row)
                                      : row_kind_of(read_object(&row, place, list));
}

/* Parses the value that comes next, and finds its places. */
static tnt_status take_value(tnt_target_reader *list)
{
    json_list *json = &list->json;
    stream *s = &list->input;
    bool wrapped = false;
    size_t most = json->in_list ? MAX_ROW_BYTES : MAX_DOCUMENT_BYTES;
    size_t length = measure_value(s, json, most, &wrapped);
    json->first_line = s->line;
    json->taken = json->found.length = 0;
    if (wrapped || length == 0) {
        json->in_list = json->in_wrapper = wrapped;
        json->indent = 0;
        tnt_stream_consume(s, length + wrapped);
        return wrapped ? TNT_OK : FAIL(&list->place.error, json_ends_early, NULL, "']'");
    }
    list->is_unfinished = length > most;
    if (list->is_unfinished) {
        tnt_stream_consume(s, json->in_list ? 0 : most);
        return FAIL(&list->place.error, row_too_long, NULL, BRIEF(most));
    }
    slice text = tnt_stream_text(s, 0, length);
    cJSON_Delete(json->document);
    tnt_status status = tnt_json_parse(text.at, text.length, &json->document, &list->place.error);
    tnt_stream_consume(s, length);
    TRY(status);
    tnt_find_places(json->document, false, &json->found);
    return json->found.failed ? TNT_ERR_SYSTEM : TNT_OK;
}

row_kind tnt_json_list_read(tnt_target_reader *list)
{
    const json_list *json = &list->json;
    tnt_status status = json->taken < json->found.length ? TNT_OK : take_value(list);
    list->place.name.failed |= status == TNT_ERR_SYSTEM;
    if (status != TNT_OK)
        return ROW_BAD;
    return json->taken < json->found.length ? read_next_place(list) : ROW_NONE;
}
