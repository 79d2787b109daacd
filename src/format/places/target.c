/* From a place as written to the target to aim at. */
#include "format/places/places.h"

#include <stdio.h>
#include <stdlib.h>

enum { LONGEST_POSITION = 256 };

tnt_status tnt_read_position_cell(slice cell, bool ends_with_height, vec3 origin,
                                  named_place *place)
{
    row_kind kind = ROW_NONE;
    if (tnt_read_game_line(cell, origin, place, &kind) && kind != ROW_NONE)
        return kind == ROW_TARGET ? TNT_OK : TNT_ERR_INPUT;
    char text[LONGEST_POSITION];
    if (snprintf(text, sizeof text, "%.*s", (int)cell.length, cell.at) >= (int)sizeof text)
        return FAIL(&place->error, bad_coordinates, NULL, text);
    tnt_text_narrow(text);
    for (char *tick = strchr(text, '`'); tick; tick = strchr(tick, '`'))
        *tick = ' ';
    /* A lone ~ or ? is a height that is not known. */
    char *mark = strpbrk(text, "~?");
    if (mark && mark > text + 1 && strchr(" ,/", mark[1]) && !strpbrk(mark + 1, "~?"))
        *mark = '*';
    tnt_target *target = &place->target;
    TRY(tnt_typed_target(slice_of(text), origin, target, &place->error));
    if (ends_with_height && isfinite(target->min[AXIS_Y]))
        *target = (tnt_target){{target->min[AXIS_X], target->min[AXIS_Z], target->min[AXIS_Y]},
                               {target->max[AXIS_X], target->max[AXIS_Z], target->max[AXIS_Y]}};
    return TNT_OK;
}

void tnt_place_aim(named_place *place, const char *dimension, bool centre)
{
    tnt_target *target = &place->target;
    bool is_waypoint = place->form == PLACE_WAYPOINT;
    for (int axis = AXIS_X; axis < AXES; axis += 2) {
        double scale = is_waypoint && dimension == TNT_DIMENSION_NAMES[DIMENSION_NETHER] ? 8 : 1;
        target->min[axis] /= scale;
        target->max[axis] /= scale;
    }
    /* The mods store an unknown height as -1, which only today's Overworld has. */
    if (is_waypoint && target->min[AXIS_Y] == -1 &&
        (place->dimensions.is_numbered || dimension != TNT_DIMENSION_NAMES[DIMENSION_OVERWORLD])) {
        target->min[AXIS_Y] = -INFINITY;
        target->max[AXIS_Y] = INFINITY;
    }
    if (place->form == PLACE_TYPED ? centre : place->form != PLACE_EXACT)
        tnt_target_centre(target);
}

bool tnt_read_pasted_place(slice line, vec3 origin, tnt_target *target)
{
    named_place place = {0};
    row_kind kind = ROW_NONE;
    line = tnt_slice_trim(line);
    bool is_place = !memchr(line.at, '\n', line.length) &&
                    tnt_read_game_line(line, origin, &place, &kind) && kind == ROW_TARGET;
    tnt_place_aim(&place, tnt_dimensions_choose(&place.dimensions, DIMENSION_UNSTATED), false);
    free(place.name.data);
    *target = place.target;
    return is_place;
}
