#include "format/places/in_text.h"

#include "format/places/titles.h"

#define PUNCTUATION ",;:|-@([{)]}*`"

static slice between(const char *start, const char *end)
{
    return (slice){start, (size_t)(end - start)};
}

static bool starts_with_any(slice text, const char *set)
{
    return tnt_slice_take(&text, set).length > 0;
}

/* A comma between digits belongs to the number. */
static slice take_number(slice *rest)
{
    const char *start = rest->at;
    for (slice after = *rest;; *rest = after) {
        tnt_slice_take_until(rest, " \t,;/|)]}*`");
        after = *rest;
        if (!slice_skip(&after, ",") || !starts_with_any(after, DIGITS))
            return between(start, rest->at);
    }
}

/* In quotes, or else up to a comma or the label of x. */
static slice take_text(slice *rest)
{
    slice text;
    if (slice_skip(rest, "\"")) {
        tnt_slice_split(*rest, "\"", &text, rest);
        return text;
    }
    const char *start = rest->at;
    while (rest->length > 0 && *rest->at != ',' && !slice_starts(*rest, " x:") &&
           !slice_starts(*rest, " X:") && !slice_starts(*rest, " x=") &&
           !slice_starts(*rest, " X="))
        *rest = (slice){rest->at + 1, rest->length - 1};
    text = between(start, rest->at);
    return rest->length > 0 ? text : tnt_slice_strip(text, "]");
}

typedef struct {
    const char *start, *end; /* Of the labels and their values. */
    unsigned axes;           /* A bit for each that was met. */
    bool repeats;
    bool lacks_marks; /* Some label has no colon or equals sign. */
} label_scan;

/* Takes a word, and its value if it is a label. */
static void take_label(slice *rest, label_scan *scan, written_place *place)
{
    slice key = tnt_slice_take(rest, LETTERS);
    slice value = *rest;
    tnt_slice_take(&value, " ");
    bool is_marked = tnt_slice_take(&value, ":=").length > 0;
    tnt_slice_take(&value, " ");
    title_meaning label = tnt_title_meaning(key);
    bool is_axis = label.kind < AXES && label.rank != RANK_NONE;
    if (is_axis && (is_marked || starts_with_any(value, DIGITS "-+~"))) {
        scan->repeats |= scan->axes >> label.kind & 1;
        scan->axes |= 1U << label.kind;
        scan->lacks_marks |= !is_marked;
        place->axes[label.kind] = take_number(&value);
    } else if (is_marked && tnt_slice_is(key, "name")) {
        place->name = take_text(&value);
    } else if (is_marked && label.kind == TITLE_DIMENSION) {
        tnt_dimensions_add(&place->dimensions, take_text(&value));
    } else {
        tnt_slice_take(rest, LETTERS DIGITS "_'");
        return;
    }
    *rest = value;
    scan->start = scan->start ? scan->start : key.at;
    scan->end = rest->at;
}

bool tnt_find_labelled_place(slice line, bool words_are_name, written_place *place)
{
    label_scan scan = {0};
    for (slice rest = line; tnt_slice_take_until(&rest, LETTERS DIGITS), rest.length > 0;)
        take_label(&rest, &scan, place);
    if (!(scan.axes >> AXIS_X & 1) || !(scan.axes >> AXIS_Z & 1))
        return false;
    slice before = between(line.at, scan.start);
    slice after = between(scan.end, line.at + line.length);
    /* In "Plan x2 z3 250 64 120" they are part of a name. */
    if (scan.lacks_marks && (slice_has_any(after, DIGITS) || scan.repeats))
        return false;
    if (scan.repeats)
        place->axes[AXIS_X] = slice_of("");
    if (before.length > 0 && scan.start[-1] == '[' && !slice_has_any(place->axes[AXIS_X], "."))
        place->form = PLACE_BLOCK;
    if (tnt_slice_is(place->axes[AXIS_Y], "~") && !slice_starts(place->axes[AXIS_X], "~"))
        place->axes[AXIS_Y].length = 0;
    tnt_dimensions_notice(&place->dimensions, after);
    if (place->name.length == 0 && words_are_name)
        place->name = tnt_slice_strip(before, PUNCTUATION);
    if (place->name.length == 0 && words_are_name)
        place->name = tnt_slice_strip(after, PUNCTUATION);
    return true;
}

static slice take_whole_number(slice *rest)
{
    tnt_slice_take(rest, " ,");
    return tnt_slice_take(rest, DIGITS "-");
}

/* "[416, ~, -208] (465 blocks away)", or for a biome with its y. */
static bool is_bracketed_find(slice rest, written_place *place)
{
    place->axes[AXIS_X] = take_whole_number(&rest);
    place->axes[AXIS_Y] = take_whole_number(&rest);
    bool has_height = place->axes[AXIS_Y].length > 0;
    bool is_open = !has_height && slice_skip(&rest, "~");
    place->axes[AXIS_Z] = take_whole_number(&rest);
    if (!(has_height || is_open) || !slice_skip(&rest, "]"))
        return false;
    tnt_slice_take_until(&rest, "([");
    bool has_distance = tnt_slice_take(&rest, "(").length > 0 && slice_has_any(rest, DIGITS);
    return (is_open || has_distance) && place->axes[AXIS_X].length > 0 &&
           place->axes[AXIS_Z].length > 0;
}

/* The name, if the sentence is English. */
static slice words_between(slice line, const char *opening, const char *closing)
{
    slice words;
    slice rest;
    return tnt_slice_split(line, opening, &words, &rest) &&
                   tnt_slice_split(rest, closing, &words, &rest)
               ? words
               : slice_of("");
}

bool tnt_find_located_place(slice line, written_place *place)
{
    slice before;
    slice rest;
    place->form = PLACE_BLOCK;
    /* Before 1.13: "Located Village at 416 (y?) -208". */
    if (tnt_slice_split(line, " (y?) ", &before, &rest)) {
        const char *end = before.at + before.length;
        const char *start = end;
        while (start > before.at && starts_with_any((slice){start - 1, 1}, DIGITS "-"))
            start--;
        place->axes[AXIS_X] = between(start, end);
        place->axes[AXIS_Z] = take_whole_number(&rest);
        place->name = words_between(line, "Located ", " at ");
        return true;
    }
    for (rest = line; tnt_slice_split(rest, "[", &before, &rest);) {
        if (is_bracketed_find(rest, place)) {
            place->name = words_between(line, "The nearest ", " is at ");
            return true;
        }
    }
    return false;
}
