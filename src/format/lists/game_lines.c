#include "format/lists/game_lines.h"

#include <stdio.h>
#include <stdlib.h>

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
    if (tnt_slice_index(tnt_slice_take_until(&rest, ":"), PREAMBLES) >= 0)
        return true;
    const char *source = tnt_find_place(with_plain_spaces(line, copy), &place);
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
    if (tnt_read_game_line(cell, origin, entry, &kind) && kind != ENTRY_NONE)
        return kind == ENTRY_TARGET ? TNT_OK : TNT_ERR_INPUT;
    char text[LONGEST_COMMAND];
    if (snprintf(text, sizeof text, "%.*s", (int)cell.length, cell.at) >= (int)sizeof text)
        return FAIL(&entry->error, bad_coordinates, NULL, text);
    tnt_text_narrow(text);
    for (char *tick = strchr(text, '`'); tick; tick = strchr(tick, '`'))
        *tick = ' ';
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
