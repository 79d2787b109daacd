#include "format/places/places.h"

#include "base/narrow.h"
#include "base/words.h"

static int axis_of_letter(slice letter)
{
    narrowed first = narrow_first(letter.at, letter.length);
    int axis = tnt_lower(first.ascii) - 'x';
    return first.length == letter.length && axis >= 0 && axis < AXES ? axis : -1;
}

/* "x", or that letter run together with a word such as "pos". Else -1. */
static int axis_of_word(slice word)
{
    static const char *const JOINED[] = {"pos",   "coord", "coordinate", "target",
                                         "block", "level", NULL};
    if (tnt_slice_index((slice){word.at + 1, word.length - 1}, JOINED) >= 0)
        return axis_of_letter((slice){word.at, 1});
    if (tnt_slice_index((slice){word.at, word.length - 1}, JOINED) >= 0)
        return axis_of_letter((slice){word.at + word.length - 1, 1});
    return axis_of_letter(word);
}

/* Titles such as "Target X", "X / Y / Z" and "Portal coords". */
static title_meaning meaning_of_words(slice title)
{
    static const char *const POSITIONS[] = {"coordinates", "coords", "xyz", NULL};
    unsigned axes = 0;
    bool is_position = false;
    bool has_other_words = false;
    for (tnt_slice_take_until(&title, LETTERS); title.length > 0;
         tnt_slice_take_until(&title, LETTERS)) {
        slice word = tnt_slice_take(&title, LETTERS);
        int axis = axis_of_word(word);
        axes |= axis >= 0 ? 1U << axis : 0;
        bool names_position = tnt_slice_index(word, POSITIONS) >= 0;
        is_position |= names_position;
        has_other_words |= axis < 0 && !names_position;
    }
    for (int axis = 0; axis < AXES; axis++)
        if (axes == 1U << axis)
            return (title_meaning){axis, RANK_LOOSE};
    /* "name,x,y,z" is a whole header, split at the wrong mark. */
    if (axes)
        is_position = (axes >> AXIS_X & 1) && (axes >> AXIS_Z & 1) && !has_other_words;
    return (title_meaning){TITLE_POSITION, is_position ? RANK_LOOSE : RANK_NONE};
}

title_meaning tnt_title_meaning(slice title)
{
    enum { MOST_WORDS = 16 };
    /* Earlier words outrank later ones. */
    static const struct {
        int kind;
        const char *words[MOST_WORDS];
    } KNOWN[] = {
        {TITLE_NAME,
         {"name", "名前", "名称", "label", "title", "waypoint", "target", "place", "id"}},
        {TITLE_POSITION,
         {"coordinates", "coords", "coordinate", "coord", "座標", "坐标", "xyz", "xz", "pos",
          "position", "位置", "location", "loc"}},
        {TITLE_DIMENSION, {"dimension", "dim", "dimensions", "ディメンション", "次元", "维度"}},
        {TITLE_WORLD, {"world", "realm", "ワールド"}}};
    static const char *const HEIGHTS[] = {"height", "elevation", "altitude", "elev",
                                          "alt",    "高さ",      "高度",     NULL};
    if (title.length > 0 && axis_of_letter(title) >= 0)
        return (title_meaning){axis_of_letter(title), RANK_EXACT};
    title = title_without_remark(title);
    for (size_t i = 0; i < sizeof KNOWN / sizeof *KNOWN; i++) {
        int index = tnt_slice_index(title, KNOWN[i].words);
        if (index >= 0)
            return (title_meaning){KNOWN[i].kind, RANK_EXACT + MOST_WORDS - index};
    }
    if (tnt_slice_index(title, HEIGHTS) >= 0)
        return (title_meaning){AXIS_Y, RANK_LOOSE};
    /* "x=250" is a value, not a title. */
    return slice_has_any(title, DIGITS) ? (title_meaning){0} : meaning_of_words(title);
}

bool tnt_title_ends_with_height(slice title)
{
    tnt_slice_take_until(&title, "zZ");
    return slice_has_any(title, "yY");
}
