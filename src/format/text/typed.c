#include "format/text/typed.h"

tnt_status tnt_typed_number(slice text, number_rule rule, double *value, tnt_message *error)
{
    text = tnt_slice_trim(text);
    double number = 0;
    if (!tnt_number_parse(text.at, text.length, &number))
        return FAIL(error, bad_number, NULL, tnt_slice_text(text).text);
    TRY(tnt_number_check(number, rule, NULL, error));
    *value = number;
    return TNT_OK;
}

typedef struct {
    size_t count; /* Past AXES if the text is no list of coordinates. */
    slice entries[AXES];
    bool ambiguous;
} entry_list;

static bool is_mark(char c)
{
    return c == ',' || c == '/' || c == ';';
}

static slice without_brackets(slice text)
{
    text = tnt_slice_trim(text);
    if (text.length < 2)
        return text;
    char last = text.at[text.length - 1];
    if ((*text.at == '(' && last == ')') || (*text.at == '[' && last == ']'))
        return tnt_slice_trim((slice){text.at + 1, text.length - 2});
    return text;
}

/* "1,5 64" may be two numbers or three, and "1,050,64" two or three, so neither is guessed at. */
static entry_list split_entries(slice text)
{
    entry_list list = {0};
    bool bare_comma = false;
    bool other_separator = false;
    text = without_brackets(text);
    const char *end = text.at + text.length;
    for (const char *at = text.at; at < end;) {
        slice entry = {at, 0};
        for (; at < end && !is_white_space(*at) && !is_mark(*at); at++)
            entry.length++;
        if (list.count < AXES)
            list.entries[list.count] = entry;
        list.count++;
        list.ambiguous |= entry.at > text.at && entry.at[-1] == ',' && entry.length > 1 &&
                          entry.at[0] == '0' && entry.at[1] >= '0' && entry.at[1] <= '9';

        const char *gap = at;
        size_t marks = 0;
        for (; at < end && (is_white_space(*at) || is_mark(*at)); at++)
            marks += is_mark(*at);
        if (entry.length == 0 || marks > 1 || (marks > 0 && at == end))
            list.count += AXES;
        bool is_bare_comma = at - gap == 1 && *gap == ',';
        bare_comma |= is_bare_comma;
        other_separator |= at > gap && !memchr(gap, ',', (size_t)(at - gap));
    }
    list.ambiguous |= bare_comma && other_separator;
    return list;
}

static bool read_coordinate(slice text, double origin, double *value)
{
    if (text.length == 0 || *text.at != '~')
        return tnt_number_parse(text.at, text.length, value);
    double relative = 0;
    bool read = text.length == 1 || tnt_number_parse(text.at + 1, text.length - 1, &relative);
    *value = origin + relative;
    return read;
}

bool tnt_typed_axis(slice text, double origin, span *range)
{
    if (read_coordinate(text, origin, &range->lo)) {
        range->hi = range->lo;
        return true;
    }
    *range = (span){-INFINITY, INFINITY};
    if (tnt_slice_is(text, "any") || tnt_slice_is(text, "null") || tnt_slice_is(text, "*"))
        return true;
    slice from;
    slice to;
    return tnt_slice_split(text, "..", &from, &to) && from.length + to.length > 0 &&
           (from.length == 0 || read_coordinate(from, origin, &range->lo)) &&
           (to.length == 0 || read_coordinate(to, origin, &range->hi));
}

tnt_status tnt_target_check(const tnt_target *target, tnt_message *error)
{
    for (int axis = 0; axis < AXES; axis++) {
        double min = target->min[axis];
        double max = target->max[axis];
        double largest = isinf(min) || (isfinite(max) && fabs(max) > fabs(min)) ? max : min;
        if (isfinite(largest) && fabs(largest) > MAX_COORDINATE)
            return tnt_number_check(largest, COORDINATE_RULE, NULL, error);
        if (min > max)
            return FAIL(error, min_above_max, NULL, EXACT(min), EXACT(max));
    }
    return TNT_OK;
}

tnt_status tnt_typed_position(slice text, vec3 origin, vec3 *position, tnt_message *error)
{
    entry_list list = split_entries(text);
    if (list.ambiguous)
        return FAIL(error, ambiguous_commas, NULL, tnt_slice_text(text).text);
    for (int axis = 0; axis < AXES; axis++) {
        if (list.count != AXES ||
            !read_coordinate(list.entries[axis], origin.axis[axis], &position->axis[axis]))
            return FAIL(error, bad_position, NULL, tnt_slice_text(text).text);
        TRY(tnt_number_check(position->axis[axis], COORDINATE_RULE, NULL, error));
    }
    return TNT_OK;
}

tnt_status tnt_typed_target(slice text, vec3 origin, tnt_target *target, tnt_message *error)
{
    entry_list list = split_entries(text);
    if (list.ambiguous)
        return FAIL(error, ambiguous_commas, NULL, tnt_slice_text(text).text);
    if (list.count == 2)
        list = (entry_list){AXES, {list.entries[0], slice_of("any"), list.entries[1]}, false};
    if (list.count != AXES)
        return FAIL(error, bad_coordinates, NULL, tnt_slice_text(text).text);

    for (int axis = 0; axis < AXES; axis++) {
        span range;
        if (!tnt_typed_axis(list.entries[axis], origin.axis[axis], &range))
            return FAIL(error, bad_coordinates, NULL, tnt_slice_text(text).text);
        target->min[axis] = range.lo;
        target->max[axis] = range.hi;
    }
    return tnt_target_check(target, error);
}

tnt_status tnt_typed_offset(slice text, span offset[AXES], tnt_message *error)
{
    entry_list list = split_entries(text);
    if (list.ambiguous)
        return FAIL(error, ambiguous_commas, NULL, tnt_slice_text(text).text);
    tnt_target box;
    for (int axis = 0; axis < AXES; axis++) {
        if (list.count != AXES || memchr(text.at, '~', text.length) ||
            !tnt_typed_axis(list.entries[axis], 0, &offset[axis]))
            return FAIL(error, bad_offset, NULL, tnt_slice_text(text).text);
        box.min[axis] = offset[axis].lo;
        box.max[axis] = offset[axis].hi;
    }
    return tnt_target_check(&box, error);
}

void tnt_target_centre(tnt_target *target)
{
    for (int axis = AXIS_X; axis < AXES; axis += 2) {
        target->min[axis] = floor(target->min[axis]) + 0.5;
        target->max[axis] = floor(target->max[axis]) + 0.5;
    }
}
