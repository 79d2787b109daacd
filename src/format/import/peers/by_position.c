/* The configs of PearlCalculatorCore and PearlCalculatorRS: one geometry under three spellings. */
#include "base/words.h"
#include "format/import/peers/peers.h"

typedef struct {
    const char *pearl, *position, *motion, *offset;
    bool offset_is_in_pearl;
    const char *corners[CORNERS];
    const char *defaults[COLOURS][2]; /* Two spellings of each. */
    const char *mode, *vertical;
} spelling;

static const spelling CURRENT = {
    "Pearl",
    "Position",
    "Motion",
    "Offset",
    false,
    {"NorthWestTNT", "NorthEastTNT", "SouthWestTNT", "SouthEastTNT"},
    {{"DefaultRedTNTDirection", "DefaultRedDirection"},
     {"DefaultBlueTNTDirection", "DefaultBlueDirection"}},
    "Mode",
    "VerticalTNT",
};

static const spelling TEST_CASE = {
    "pearl",
    "position",
    "motion",
    "offset",
    true,
    {"north_west_tnt", "north_east_tnt", "south_west_tnt", "south_east_tnt"},
    {{"default_red_duper", "default_red_duper"}, {"default_blue_duper", "default_blue_duper"}},
    "mode",
    "vertical_tnt",
};

/* Old files measured the TNT on the positive side 0.02 too far out. PearlCalculatorRS mends that
 * where the error shows as a lopsided cannon, and its users expect the same answers. */
static void mend_old_file(vec3 corners[CORNERS], vec3 offset)
{
    const double error = 0.02;
    const double same = 1e-6;
    for (int axis = AXIS_X; axis < AXES; axis += 2) {
        corner other_negative = axis == AXIS_X ? SOUTH_WEST : NORTH_EAST;
        corner other_positive = axis == AXIS_X ? NORTH_EAST : SOUTH_WEST;
        double negative = corners[NORTH_WEST].axis[axis];
        double positive = corners[SOUTH_EAST].axis[axis];
        if (fabs(corners[other_negative].axis[axis] - negative) <= same &&
            fabs(corners[other_positive].axis[axis] - positive) <= same &&
            fabs(negative + positive - 2 * offset.axis[axis] - error) <= same) {
            corners[SOUTH_EAST].axis[axis] -= error;
            corners[other_positive].axis[axis] -= error;
        }
    }
}

static tnt_status read_colours(const json_field *cannon, const spelling *keys, pearl_cannon *c)
{
    int defaults[COLOURS] = {SOUTH_EAST, NORTH_WEST};
    json_field field;
    for (int side = 0; side < COLOURS; side++) {
        field = tnt_peer_either(cannon, keys->defaults[side][0], keys->defaults[side][1]);
        TRY(tnt_json_get_word(cannon, field.key, TNT_CORNER_NAMES, &defaults[side]));
    }
    return tnt_pearl_assign_corners(c, (corner)defaults[RED], (corner)defaults[BLUE], &field);
}

static tnt_status read_mode(const json_field *cannon, const spelling *keys, vec3 origin,
                            pearl_cannon *c)
{
    enum { STANDARD, ACCUMULATION, VECTOR_3D };
    static const char *const MODES[] = {"Standard", "Accumulation", "Vector3D", NULL};
    int mode = STANDARD;
    TRY(tnt_json_get_word(cannon, keys->mode, MODES, &mode));
    if (mode != ACCUMULATION)
        TRY(tnt_peer_optional(cannon, "MaxTNT", LIMIT_RULE, &c->supplies[RED].limit));
    c->supplies[BLUE].limit = c->supplies[RED].limit;
    c->has_vertical = mode == VECTOR_3D;
    if (!c->has_vertical)
        return TNT_OK;
    TRY(tnt_peer_vector(cannon, keys->vertical, false, &c->vertical));
    c->vertical = vec3_add(c->vertical, origin);
    return tnt_peer_optional(cannon, "MaxVerticalTNT", LIMIT_RULE, &c->vertical_supply.limit);
}

static tnt_status read_geometry(const json_field *cannon, const spelling *keys, pearl_cannon *c)
{
    json_field pearl;
    vec3 offset = VEC3_ZERO;
    TRY(tnt_peer_object(cannon, keys->pearl, &pearl));
    TRY(tnt_peer_vector(&pearl, keys->position, false, &c->pearl));
    TRY(tnt_peer_vector(&pearl, keys->motion, false, &c->motion));
    TRY(tnt_number_check(vec3_length(c->motion), SPEED_RULE, keys->motion, cannon->error));
    const json_field *holder = keys->offset_is_in_pearl ? &pearl : cannon;
    if (tnt_json_member(holder, keys->offset).item)
        TRY(tnt_peer_vector(holder, keys->offset, true, &offset));
    for (corner at = 0; at < CORNERS; at++)
        TRY(tnt_peer_vector(cannon, keys->corners[at], false, &c->corners[at]));

    /* The pearl's x and z are the cannon's origin, from which all the rest is measured. */
    vec3 origin = vec3_of(c->pearl.x, 0, c->pearl.z);
    if (vec3_equal(origin, VEC3_ZERO) && !vec3_equal(offset, VEC3_ZERO))
        mend_old_file(c->corners, offset);
    c->pearl = vec3_add(c->pearl, offset);
    for (corner at = 0; at < CORNERS; at++)
        c->corners[at] = vec3_add(c->corners[at], origin);
    TRY(read_colours(cannon, keys, c));
    return read_mode(cannon, keys, origin, c);
}

static tnt_status read_switches(const json_field *cannon, const char *key, double factor,
                                tnt_supply *supply)
{
    json_field list = tnt_json_member(cannon, key);
    size_t count = 0;
    if (list.item)
        TRY(tnt_json_list(&list, 0, MAX_SWITCHES, &count));
    JSON_FOR_EACH (entry, &list, count) {
        double weight = 0;
        TRY(tnt_peer_number(&entry, COUNT_RULE, &weight));
        TRY(tnt_pearl_add_switch(supply, weight * factor, &entry));
    }
    return TNT_OK;
}

static tnt_status read_panel(const json_field *cannon, pearl_cannon *c)
{
    static const char *const OWN_LISTS[COLOURS][2] = {{"RedSlots", "RedTNTConfiguration"},
                                                      {"BlueSlots", "BlueTNTConfiguration"}};
    double multiplier = 200;
    TRY(tnt_peer_optional(cannon, "Multiplier", COUNT_RULE, &multiplier));
    for (int side = 0; side < COLOURS; side++) {
        tnt_supply *supply = &c->supplies[side];
        TRY(read_switches(cannon,
                          tnt_peer_either(cannon, OWN_LISTS[side][0], OWN_LISTS[side][1]).key, 1,
                          supply));
        if (supply->switch_count == 0)
            TRY(read_switches(cannon, "RedValues", 1, supply));
        TRY(read_switches(cannon, "MultiplierValues", multiplier, supply));
    }
    return TNT_OK;
}

static tnt_status read_heading_masks(const json_field *cannon, pearl_cannon *c)
{
    static const char *const MASKS[] = {"00", "01", "10", "11", NULL};
    json_field masks = tnt_json_member(cannon, "DirectionMasks");
    for (const char *const *mask = MASKS; *mask; mask++) {
        const char *name = cJSON_GetStringValue(tnt_json_member(&masks, *mask).item);
        int h = name ? tnt_slice_index(slice_of(name), TNT_HEADING_NAMES) : -1;
        if (h >= 0)
            memcpy(c->heading_bits[h], *mask, strlen(*mask));
        else if (name && *name)
            return FAIL_AT(&masks, expected_word, name, tnt_word_list(TNT_HEADING_NAMES).text);
    }
    return TNT_OK;
}

static tnt_status read_cancellation(const json_field *cannon, pearl_cannon *c)
{
    json_field cancels = tnt_json_member(cannon, "PearlYMotionCancellation");
    double height = NAN;
    if (!cancels.item || cJSON_IsFalse(cancels.item))
        return TNT_OK;
    TRY(tnt_peer_optional(cannon, "PearlYPositionAdjusted", COORDINATE_RULE, &height));
    if (!cJSON_IsTrue(cancels.item) || isnan(height) || c->has_vertical)
        return FAIL_AT(&cancels, cancels_vertical_speed, NULL);
    return tnt_pearl_level(c, height, &cancels);
}

tnt_status tnt_read_flat_config(const json_field *root, pearl_cannon *c)
{
    TRY(read_geometry(root, &CURRENT, c));
    TRY(read_cancellation(root, c));
    TRY(read_heading_masks(root, c));
    return read_panel(root, c);
}

/* The era of the first of a list of sample shots, as a guess at the cannon's. */
static tnt_status guess_game(const json_field *root, const char *list_key, const char *key,
                             pearl_cannon *c)
{
    static const char *const ERAS[] = {"Legacy", "Post1205", "Post1212", NULL};
    static const game_release RELEASES[] = {RELEASE(1, 20, 4), RELEASE(1, 21, 1),
                                            RELEASE(1, 21, 2)};
    json_field list = tnt_json_member(root, list_key);
    json_field first = tnt_json_first(&list);
    int era = -1;
    TRY(tnt_json_get_word(&first, key, ERAS, &era));
    c->game = era < 0 ? c->game : RELEASES[era];
    c->game_is_guessed = true;
    return TNT_OK;
}

static const char *text_of(const json_field *object, const char *key)
{
    return cJSON_GetStringValue(tnt_json_member(object, key).item);
}

/* The one asked for, else the one selected in the file, else the first. */
static tnt_status choose_cannon(const json_field *root, const json_field *list, pearl_cannon *c,
                                json_field *chosen)
{
    const char *wanted = c->wanted ? c->wanted : text_of(root, "SelectedCannon");
    size_t count = 0;
    bool found = false;
    TRY(tnt_json_list(list, 1, MAX_STACKS, &count));
    *chosen = tnt_json_first(list);
    JSON_FOR_EACH (entry, list, count) {
        const char *name = text_of(&entry, "CannonName");
        if (!found && wanted && name && strcmp(name, wanted) == 0) {
            *chosen = entry;
            found = true;
        }
    }
    if (c->wanted && !found)
        return FAIL_AT(list, unknown_cannon, c->wanted);
    JSON_FOR_EACH (entry, list, count)
        if (!c->wanted && entry.index != chosen->index && text_of(&entry, "CannonName"))
            SAY(tnt_warning_add(c->warnings), other_cannon, list->key,
                text_of(&entry, "CannonName"));
    c->wanted = NULL;
    c->name = text_of(chosen, "CannonName");
    return tnt_json_object(chosen, NULL);
}

tnt_status tnt_read_cannon_list(const json_field *root, pearl_cannon *c)
{
    static const char *const ERAS[] = {"Version111To1211", "Version1212Plus", NULL};
    json_field list = tnt_json_member(root, "CannonSettings");
    json_field cannon;
    int era = -1;
    TRY(choose_cannon(root, &list, c, &cannon));
    TRY(tnt_json_get_word(root, "GameVersion", ERAS, &era));
    TRY(tnt_json_get_word(&cannon, "GameVersion", ERAS, &era));
    c->game = era == 1 ? RELEASE(1, 21, 2) : RELEASE(1, 21, 1);
    if (era < 0)
        TRY(guess_game(root, "RegressionCases", "Version", c));
    return tnt_read_flat_config(&cannon, c);
}

tnt_status tnt_read_test_case(const json_field *root, pearl_cannon *c)
{
    json_field cannon;
    TRY(tnt_peer_object(root, "cannon", &cannon));
    c->name = text_of(root, "name");
    TRY(guess_game(root, "test_cases", "version", c));
    return read_geometry(&cannon, &TEST_CASE, c);
}
