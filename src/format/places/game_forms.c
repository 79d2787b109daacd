#include "format/places/game_forms.h"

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

bool tnt_is_log_line(slice line)
{
    slice stamp;
    slice time;
    return slice_starts(line, "[") && tnt_slice_split(line, "]", &stamp, &time) &&
           tnt_slice_split(stamp, ":", &stamp, &time) && time.length >= 5 && time.at[2] == ':' &&
           strchr(DIGITS, *time.at);
}

const char *tnt_find_place(slice line, written_place *place)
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
