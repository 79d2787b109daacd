#include "format/lists/game_lines.h"

#include <stdio.h>
#include <stdlib.h>

static slice take_until(slice *rest, const char *separator)
{
    slice taken;
    tnt_slice_split(*rest, separator, &taken, rest);
    return taken;
}

/* What follows the first `marker` in the line. */
static bool find_after(slice line, const char *marker, slice *rest)
{
    slice before;
    return tnt_slice_split(line, marker, &before, rest);
}

/* Undoes the ways in which Xaero and VoxelMap spell their separators. */
static void put_name(list_entry *entry, slice name)
{
    while (name.length > 0) {
        if (slice_skip(&name, "§§") || slice_skip(&name, "^col^") || slice_skip(&name, "~colon~"))
            tnt_text_put(&entry->name, ":");
        else if (slice_skip(&name, "~comma~"))
            tnt_text_put(&entry->name, ",");
        else if (name.length--)
            tnt_text_add(&entry->name, name.at++, 1);
    }
}

/* name:initials:x:y:z:..., and in chat :Internal-the-nether-waypoints at the end. */
static void read_xaero(slice rest, written_place *place)
{
    place->name = take_until(&rest, ":");
    take_until(&rest, ":");
    for (int axis = 0; axis < AXES; axis++)
        place->axes[axis] = tnt_slice_trim(take_until(&rest, ":"));
    if (tnt_slice_is(place->axes[AXIS_Y], "~"))
        place->axes[AXIS_Y].length = 0;
    if (find_after(rest, ":Internal", &rest) && (slice_skip(&rest, "-") || slice_skip(&rest, "_")))
        tnt_dimensions_add(&place->dimensions,
                           tnt_slice_strip(take_until(&rest, "waypoints"), "-_"));
}

static slice take_word(slice *rest)
{
    tnt_slice_take(rest, " /");
    return tnt_slice_strip(take_until(rest, " "), ",");
}

static void read_words(slice rest, written_place *place)
{
    for (int axis = 0; axis < AXES; axis++)
        place->axes[axis] = take_word(&rest);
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

bool tnt_is_log_line(slice line)
{
    slice stamp;
    slice time;
    return slice_starts(line, "[") && tnt_slice_split(line, "]", &stamp, &time) &&
           tnt_slice_split(stamp, ":", &stamp, &time) && time.length >= 5 && time.at[2] == ':' &&
           strchr(DIGITS, *time.at);
}

/* Returns the name of the line's form, for a message, or NULL if it has none that is known. */
static const char *find_place(slice line, written_place *place)
{
    static const struct {
        const char *marker;
        bool starts_line;
        place_form form;
        void (*read)(slice rest, written_place *place);
        const char *source;
    } FORMS[] = {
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
    slice rest;
    /* name:Gate,x:742,z:-305,y:88,...,dimensions:overworld# */
    if (slice_starts(line, "name:")) {
        tnt_find_labelled_place(line, false, place);
        place->form = find_after(line, ",dimensions:", &rest) ? PLACE_WAYPOINT : PLACE_BLOCK;
        return "VoxelMap";
    }
    for (size_t i = 0; i < sizeof FORMS / sizeof *FORMS; i++) {
        if ((FORMS[i].starts_line && !slice_starts(line, FORMS[i].marker)) ||
            !find_after(line, FORMS[i].marker, &rest))
            continue;
        place->form = FORMS[i].form;
        FORMS[i].read(rest, place);
        if (find_after(line, "execute in ", &rest))
            tnt_dimensions_add(&place->dimensions, take_word(&rest));
        return FORMS[i].source;
    }
    if (tnt_find_located_place(line, place))
        return "/locate";
    /* The rest of a log labels the coordinates of much that is no target. */
    bool is_log = tnt_is_log_line(line);
    bool is_chat = !is_log || find_after(line, "[CHAT]", &rest) || find_after(line, " <", &rest);
    *place = (written_place){0};
    return is_chat && tnt_find_labelled_place(line, !is_log, place) ? "x y z" : NULL;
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

bool tnt_read_game_line(slice line, vec3 origin, list_entry *entry, entry_kind *kind)
{
    static const char *const PREAMBLES[] = {"sets", "subworlds", "oldnorthworlds", "seeds", NULL};
    char copy[LONGEST_COMMAND];
    written_place place = {0};
    slice rest = line;
    *kind = ENTRY_NONE;
    if (!slice_has_any(line, ":/[(zZ"))
        return false;
    if (tnt_slice_index(take_until(&rest, ":"), PREAMBLES) >= 0)
        return true;
    const char *source = find_place(with_plain_spaces(line, copy), &place);
    if (!source)
        return false;
    put_name(entry, place.name);
    entry->form = place.form;
    entry->dimensions = place.dimensions;
    number_style style = {.separator = ' '};
    if (tnt_cells_read_target(place.axes, &style, origin, &entry->target, NULL) == TNT_OK)
        *kind = ENTRY_TARGET;
    else if (place.name.length > 0 || !tnt_is_log_line(line))
        *kind = entry_kind_of(FAIL(&entry->error, bad_waypoint, NULL, source));
    return true;
}

tnt_status tnt_read_position_cell(slice cell, bool ends_with_height, vec3 origin, list_entry *entry)
{
    entry_kind kind = ENTRY_NONE;
    cell = tnt_slice_strip(cell, "`");
    if (tnt_read_game_line(cell, origin, entry, &kind) && kind != ENTRY_NONE)
        return kind == ENTRY_TARGET ? TNT_OK : TNT_ERR_INPUT;
    char text[LONGEST_COMMAND];
    if (snprintf(text, sizeof text, "%.*s", (int)cell.length, cell.at) >= (int)sizeof text)
        return FAIL(&entry->error, bad_coordinates, NULL, text);
    tnt_text_narrow(text);
    /* A lone ~ or ? is a height that is not known. */
    char *mark = strpbrk(text, "~?");
    if (mark && mark > text + 1 && strchr(" ,/", mark[1]) && !strpbrk(mark + 1, "~?"))
        *mark = '*';
    tnt_target *target = &entry->target;
    TRY(tnt_typed_target(slice_of(text), origin, target, &entry->error));
    if (ends_with_height && isfinite(target->min[AXIS_Y]))
        *target = (tnt_target){{target->min[AXIS_X], target->min[AXIS_Z], target->min[AXIS_Y]},
                               {target->max[AXIS_X], target->max[AXIS_Z], target->max[AXIS_Y]}};
    return TNT_OK;
}

void tnt_entry_aim(list_entry *entry, const char *dimension, bool centre)
{
    tnt_target *target = &entry->target;
    bool is_waypoint = entry->form == PLACE_WAYPOINT;
    for (int axis = AXIS_X; axis < AXES; axis += 2) {
        double scale = is_waypoint && dimension == TNT_DIMENSION_NAMES[DIMENSION_NETHER] ? 8 : 1;
        target->min[axis] /= scale;
        target->max[axis] /= scale;
    }
    /* The mods store an unknown height as -1, which only today's Overworld has. */
    if (is_waypoint && target->min[AXIS_Y] == -1 &&
        (entry->dimensions.is_numbered || dimension != TNT_DIMENSION_NAMES[DIMENSION_OVERWORLD])) {
        target->min[AXIS_Y] = -INFINITY;
        target->max[AXIS_Y] = INFINITY;
    }
    if (entry->form == PLACE_TYPED ? centre : entry->form != PLACE_EXACT)
        tnt_target_centre(target);
}

bool tnt_read_pasted_place(slice line, vec3 origin, tnt_target *place)
{
    list_entry entry = {0};
    entry_kind kind = ENTRY_NONE;
    line = tnt_slice_trim(line);
    bool is_place = !memchr(line.at, '\n', line.length) &&
                    tnt_read_game_line(line, origin, &entry, &kind) && kind == ENTRY_TARGET;
    tnt_entry_aim(&entry, tnt_dimensions_choose(&entry.dimensions, DIMENSION_UNSTATED), false);
    free(entry.name.data);
    *place = entry.target;
    return is_place;
}
