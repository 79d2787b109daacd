#include "format/lists/columns.h"

#include "base/words.h"

enum { NO_MATCH, LOOSE_MATCH, EXACT_MATCH };

static bool is_any_of(slice text, const char *const *words)
{
    for (; *words; words++)
        if (tnt_slice_is(text, *words))
            return true;
    return false;
}

static bool is_letter(char c)
{
    return tnt_lower(c) >= 'a' && tnt_lower(c) <= 'z';
}

/* "x", or that letter run together with a word such as "pos". */
static bool word_names_axis(slice word, int axis)
{
    static const char *const JOINED[] = {"",       "pos",   "coord", "coordinate",
                                         "target", "block", "level", NULL};
    char letter = "xyz"[axis];
    return (tnt_lower(word.at[0]) == letter &&
            is_any_of((slice){word.at + 1, word.length - 1}, JOINED)) ||
           (tnt_lower(word.at[word.length - 1]) == letter &&
            is_any_of((slice){word.at, word.length - 1}, JOINED));
}

/* A loose match is a title such as "Target X" or "x (blocks)". */
static int match_axis(slice title, int axis)
{
    static const char *const HEIGHTS[] = {"height", "elevation", "altitude", "高さ", "高度", NULL};
    static const char *const FULL_WIDTH[AXES][3] = {{"Ｘ", "ｘ"}, {"Ｙ", "ｙ"}, {"Ｚ", "ｚ"}};
    if ((title.length == 1 && tnt_lower(*title.at) == "xyz"[axis]) ||
        is_any_of(title, FULL_WIDTH[axis]))
        return EXACT_MATCH;
    slice remark;
    tnt_slice_split(title, "(", &title, &remark);
    bool named = (axis == AXIS_Y && is_any_of(tnt_slice_trim(title), HEIGHTS)) ||
                 slice_starts(title, FULL_WIDTH[axis][0]) ||
                 slice_starts(title, FULL_WIDTH[axis][1]);
    /* "x=250" is a value, not a title. */
    for (size_t at = 0; at < title.length; at++)
        if (title.at[at] >= '0' && title.at[at] <= '9')
            return NO_MATCH;
    for (size_t at = 0; at < title.length; at++) {
        slice word = {title.at + at, 0};
        for (; at < title.length && is_letter(title.at[at]); at++)
            word.length++;
        for (int other = 0; word.length > 0 && other < AXES; other++) {
            if (word_names_axis(word, other) && other != axis)
                return NO_MATCH;
            named |= word_names_axis(word, other);
        }
    }
    return named ? LOOSE_MATCH : NO_MATCH;
}

static size_t find_axis(const cell_row *row, int axis, size_t repeated[2])
{
    size_t found = NO_COLUMN;
    size_t rival = NO_COLUMN;
    int best = NO_MATCH;
    for (size_t i = 0; i < row->count; i++) {
        int match = match_axis(row->cells[i], axis);
        if (match > best) {
            best = match;
            found = i;
            rival = NO_COLUMN;
        } else if (match == best && best != NO_MATCH) {
            rival = i;
        }
    }
    if (rival != NO_COLUMN) {
        repeated[0] = found;
        repeated[1] = rival;
    }
    return found;
}

/* Failing a known title, the first column that has one and comes before the coordinates. */
static size_t find_name(const cell_row *row, const column_map *map)
{
    static const char *const TITLES[] = {"name",     "名前",   "名称",  "label", "title",
                                         "waypoint", "target", "place", "id",    NULL};
    for (const char *const *title = TITLES; *title; title++)
        for (size_t i = 0; i < row->count; i++)
            if (tnt_slice_is(row->cells[i], *title))
                return i;
    for (size_t i = 0; i < map->axes[0] && i < map->axes[1] && i < map->axes[2]; i++)
        if (row->cells[i].length > 0)
            return i;
    return NO_COLUMN;
}

bool tnt_columns_find(const cell_row *row, column_map *map)
{
    *map = (column_map){.count = row->count, .repeated = {NO_COLUMN, NO_COLUMN}};
    for (int axis = 0; axis < AXES; axis++)
        map->axes[axis] = find_axis(row, axis, map->repeated);
    if (map->axes[AXIS_X] == NO_COLUMN || map->axes[AXIS_Z] == NO_COLUMN)
        return false;
    map->name = find_name(row, map);
    return true;
}
