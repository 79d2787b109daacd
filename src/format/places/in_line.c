/* The forms in which the game, its map mods and chat write a place on one line. */
#include "format/places/places.h"

#include <stdio.h>

/* The parts of a line. An empty y is any height. */
typedef struct {
    slice name;
    slice axes[AXES];
    place_form form;
    dimension_set dimensions;
} written_place;

#define PUNCTUATION ",;:|-@([{)]}*`"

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
            return slice_between(start, rest->at);
    }
}

/* In quotes, or else up to a comma or the label of x. */
static slice take_text(slice *rest)
{
    if (slice_skip(rest, "\""))
        return slice_cut(rest, "\"");
    const char *start = rest->at;
    while (rest->length > 0 && *rest->at != ',' && !slice_starts(*rest, " x:") &&
           !slice_starts(*rest, " X:") && !slice_starts(*rest, " x=") &&
           !slice_starts(*rest, " X="))
        *rest = (slice){rest->at + 1, rest->length - 1};
    slice text = slice_between(start, rest->at);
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

/* "Mill x: 240 y: 66 z: 90", "X=310 Z=-75", or the [name:"Mill", x:240, z:90, dim:0] that map mods
 * share. Without `words_are_name`, only a label gives the name. */
static bool find_labelled_place(slice line, bool words_are_name, written_place *place)
{
    label_scan scan = {0};
    for (slice rest = line; tnt_slice_take_until(&rest, LETTERS DIGITS), rest.length > 0;)
        take_label(&rest, &scan, place);
    if (!(scan.axes >> AXIS_X & 1) || !(scan.axes >> AXIS_Z & 1))
        return false;
    slice before = slice_between(line.at, scan.start);
    slice after = slice_between(scan.end, line.at + line.length);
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
    return slice_skip_past(&line, opening) && slice_contains(line, closing)
               ? slice_cut(&line, closing)
               : slice_of("");
}

/* The answer to /locate, in any language. */
static bool find_located_place(slice line, written_place *place)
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
        place->axes[AXIS_X] = slice_between(start, end);
        place->axes[AXIS_Z] = take_whole_number(&rest);
        place->name = words_between(line, "Located ", " at ");
        return true;
    }
    for (rest = line; slice_skip_past(&rest, "[");) {
        if (is_bracketed_find(rest, place)) {
            place->name = words_between(line, "The nearest ", " is at ");
            return true;
        }
    }
    return false;
}

/* name:initials:x:y:z:..., and in chat :Internal-the-nether-waypoints at the end. */
static void read_xaero(slice rest, written_place *place)
{
    place->name = slice_cut(&rest, ":");
    slice_cut(&rest, ":");
    for (int axis = 0; axis < AXES; axis++)
        place->axes[axis] = tnt_slice_trim(slice_cut(&rest, ":"));
    if (tnt_slice_is(place->axes[AXIS_Y], "~"))
        place->axes[AXIS_Y].length = 0;
    if (slice_skip_past(&rest, ":Internal") && (slice_skip(&rest, "-") || slice_skip(&rest, "_")))
        tnt_dimensions_add(&place->dimensions,
                           tnt_slice_strip(slice_cut(&rest, "waypoints"), "-_"));
}

static slice take_word(slice *rest)
{
    tnt_slice_take(rest, " /");
    return tnt_slice_strip(slice_cut(rest, " "), ",");
}

/* A block's coordinates have no decimals, so any comma ends one. */
static slice take_whole_word(slice *rest)
{
    tnt_slice_take(rest, " /,");
    return tnt_slice_take_until(rest, " /,");
}

static void read_words(slice rest, written_place *place)
{
    for (int axis = 0; axis < AXES; axis++)
        place->axes[axis] = place->form == PLACE_BLOCK ? take_whole_word(&rest) : take_word(&rest);
}

static void read_after_word(slice rest, written_place *place)
{
    take_word(&rest);
    read_words(rest, place);
}

static void read_teleport(slice rest, written_place *place)
{
    tnt_slice_take(&rest, " ");
    bool names_player = rest.length > 0 && !strchr(DIGITS "-.~", *rest.at);
    (names_player ? read_after_word : read_words)(rest, place);
}

/* The first row whose marker is in the line reads what follows the marker. */
static const struct {
    const char *marker;
    bool starts_line;
    place_form form;
    void (*read)(slice rest, written_place *place);
    const char *source; /* For a message. */
} LINE_FORMS[] = {
    {"waypoint:", true, PLACE_BLOCK, read_xaero, "Xaero"},
    {"xaero-waypoint:", false, PLACE_BLOCK, read_xaero, "Xaero"},
    {"xaero_waypoint:", false, PLACE_BLOCK, read_xaero, "Xaero"},
    {"run tp ", false, PLACE_EXACT, read_teleport, "F3+C"},
    {"/tp ", false, PLACE_EXACT, read_teleport, "/tp"},
    {"/teleport ", false, PLACE_EXACT, read_teleport, "/tp"},
    {"/setblock ", false, PLACE_BLOCK, read_words, "F3+I"},
    {"/summon ", false, PLACE_EXACT, read_after_word, "F3+I"},
    {"XYZ:", false, PLACE_EXACT, read_words, "F3"},
    {"Block:", false, PLACE_BLOCK, read_words, "F3"},
    {"Targeted Fluid:", false, PLACE_BLOCK, read_words, "F3"},
    {"Looking at:", false, PLACE_BLOCK, read_words, "F3"},
    {"Looking at block:", false, PLACE_BLOCK, read_words, "F3"},
    {"Looking at liquid:", false, PLACE_BLOCK, read_words, "F3"},
};

bool tnt_is_log_line(slice line)
{
    if (!slice_starts(line, "[") || !slice_contains(line, "]"))
        return false;
    slice time = slice_cut(&line, "]");
    return slice_skip_past(&time, ":") && time.length >= 5 && time.at[2] == ':' &&
           strchr(DIGITS, *time.at);
}

/* Returns the name of the line's form, for a message, or NULL if it has none that is known. */
static const char *find_place(slice line, written_place *place)
{
    /* name:Gate,x:742,z:-305,y:88,...,dimensions:overworld# */
    if (slice_starts(line, "name:")) {
        find_labelled_place(line, false, place);
        place->form = slice_contains(line, ",dimensions:") ? PLACE_WAYPOINT : PLACE_BLOCK;
        return "VoxelMap";
    }
    for (size_t i = 0; i < sizeof LINE_FORMS / sizeof *LINE_FORMS; i++) {
        slice rest = line;
        if (!(LINE_FORMS[i].starts_line ? slice_skip : slice_skip_past)(&rest,
                                                                        LINE_FORMS[i].marker))
            continue;
        place->form = LINE_FORMS[i].form;
        LINE_FORMS[i].read(rest, place);
        if (slice_skip_past(&line, "execute in "))
            tnt_dimensions_add(&place->dimensions, take_word(&line));
        return LINE_FORMS[i].source;
    }
    if (find_located_place(line, place))
        return "/locate";
    /* The rest of a log labels the coordinates of much that is no target. */
    bool is_log = tnt_is_log_line(line);
    bool is_chat = !is_log || slice_contains(line, "[CHAT]") || slice_contains(line, " <");
    *place = (written_place){0};
    return is_chat && find_labelled_place(line, !is_log, place) ? "x y z" : NULL;
}

/* Undoes the ways in which Xaero and VoxelMap spell their separators. */
static void put_name(named_place *place, slice name)
{
    while (name.length > 0) {
        if (slice_skip(&name, "§§") || slice_skip(&name, "^col^") || slice_skip(&name, "~colon~"))
            tnt_text_put(&place->name, ":");
        else if (slice_skip(&name, "~comma~"))
            tnt_text_put(&place->name, ",");
        else if (name.length--)
            tnt_text_add(&place->name, name.at++, 1);
    }
}

enum { LONGEST_COMMAND = 256 };

/* A web page may turn every space into a no-break one. Beside plain spaces, they group digits. */
static slice with_plain_spaces(slice line, char copy[LONGEST_COMMAND])
{
    if (line.length >= LONGEST_COMMAND || !slice_starts(line, "/") ||
        memchr(line.at, ' ', line.length))
        return line;
    snprintf(copy, LONGEST_COMMAND, "%.*s", (int)line.length, line.at);
    tnt_text_narrow(copy);
    return slice_of(copy);
}

bool tnt_read_game_line(slice line, vec3 origin, named_place *place, row_kind *kind)
{
    static const char *const PREAMBLES[] = {"sets", "subworlds", "oldnorthworlds", "seeds", NULL};
    char copy[LONGEST_COMMAND];
    written_place parts = {0};
    slice rest = line;
    *kind = ROW_NONE;
    if (!slice_has_any(line, ":/[(zZ"))
        return false;
    if (tnt_slice_index(tnt_slice_take_until(&rest, ":"), PREAMBLES) >= 0)
        return true;
    const char *source = find_place(with_plain_spaces(line, copy), &parts);
    if (!source)
        return false;
    put_name(place, parts.name);
    place->form = parts.form;
    place->dimensions = parts.dimensions;
    number_style style = {.separator = ' '};
    if (tnt_cells_read_target(parts.axes, &style, origin, &place->target, NULL) == TNT_OK)
        *kind = ROW_TARGET;
    else if (parts.name.length > 0 || !tnt_is_log_line(line))
        *kind = row_kind_of(FAIL(&place->error, bad_waypoint, NULL, source));
    return true;
}
