#include "format/text/typed.h"

#include "base/narrow.h"
#include "base/words.h"
#include "format/spec/values.h"

#include <stdio.h>

static bool is_space(char c)
{
    return c == ' ' || c == '\t' || c == '\r' || c == '\n';
}

/* The bytes of the space, plain or ideographic, that `text` starts or ends with. */
static size_t space_at_edge(slice text, bool at_end)
{
    static const char WIDE[] = "\u3000";
    const size_t wide = sizeof WIDE - 1;
    if (text.length > 0 && is_space(text.at[at_end ? text.length - 1 : 0]))
        return 1;
    return text.length >= wide &&
                   memcmp(text.at + (at_end ? text.length - wide : 0), WIDE, wide) == 0
               ? wide
               : 0;
}

slice tnt_slice_trim(slice text)
{
    for (size_t space = 0; (space = space_at_edge(text, true)) > 0;)
        text.length -= space;
    for (size_t space = 0; (space = space_at_edge(text, false)) > 0;)
        text = (slice){text.at + space, text.length - space};
    return text;
}

bool tnt_slice_is(slice text, const char *word)
{
    size_t i = 0;
    while (i < text.length && word[i] && tnt_lower(text.at[i]) == word[i])
        i++;
    return i == text.length && !word[i];
}

int tnt_slice_index(slice text, const char *const *words)
{
    for (int i = 0; words[i]; i++)
        if (tnt_slice_is(text, words[i]))
            return i;
    return -1;
}

static bool is_in(char c, const char *set)
{
    return c && strchr(set, c);
}

static slice take_run(slice *text, const char *set, bool of_members)
{
    slice taken = {text->at, 0};
    while (text->length > 0) {
        narrowed next = narrow_first(text->at, text->length);
        if (is_in(next.ascii, set) != of_members)
            break;
        taken.length += next.length;
        *text = (slice){text->at + next.length, text->length - next.length};
    }
    return taken;
}

slice tnt_slice_take(slice *text, const char *set)
{
    return take_run(text, set, true);
}

slice tnt_slice_take_until(slice *text, const char *set)
{
    return take_run(text, set, false);
}

slice tnt_slice_strip(slice text, const char *set)
{
    for (text = tnt_slice_trim(text); text.length > 0; text = tnt_slice_trim(text)) {
        bool at_start = is_in(*text.at, set);
        if (!at_start && !is_in(text.at[text.length - 1], set))
            break;
        text = (slice){text.at + at_start, text.length - 1};
    }
    return text;
}

bool tnt_slice_split(slice text, const char *separator, slice *before, slice *after)
{
    size_t width = strlen(separator);
    for (size_t i = 0; i + width <= text.length; i++) {
        if (text.at[i] == *separator && memcmp(text.at + i, separator, width) == 0) {
            *before = (slice){text.at, i};
            *after = (slice){text.at + i + width, text.length - i - width};
            return true;
        }
    }
    *before = text;
    *after = (slice){text.at + text.length, 0};
    return false;
}

json_text tnt_slice_text(slice text)
{
    json_text copy;
    snprintf(copy.text, sizeof copy.text, "%.*s", text.length < 60 ? (int)text.length : 60,
             text.at);
    return copy;
}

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
        for (; at < end && !is_space(*at) && !is_mark(*at); at++)
            entry.length++;
        if (list.count < AXES)
            list.entries[list.count] = entry;
        list.count++;
        list.ambiguous |= entry.at > text.at && entry.at[-1] == ',' && entry.length > 1 &&
                          entry.at[0] == '0' && entry.at[1] >= '0' && entry.at[1] <= '9';

        const char *gap = at;
        size_t marks = 0;
        for (; at < end && (is_space(*at) || is_mark(*at)); at++)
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

void tnt_target_centre(tnt_target *target)
{
    for (int axis = AXIS_X; axis < AXES; axis += 2) {
        target->min[axis] = floor(target->min[axis]) + 0.5;
        target->max[axis] = floor(target->max[axis]) + 0.5;
    }
}
