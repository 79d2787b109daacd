#include "format/places/places.h"

enum { DIMENSIONS = DIMENSION_END + 1, LONGEST_NAME = 64 };

/* "minecraft:the_nether", "world_the_end", "in the Nether" and Xaero's "dim%-1" lose their start.
 */
static slice without_prefixes(slice text)
{
    static const char *const PREFIXES[] = {"in", "minecraft", "dim", "world", "the", NULL};
    text = tnt_slice_strip(text, "#*=`\"()[]:,;|");
    for (slice rest = text; tnt_slice_index(tnt_slice_take(&rest, LETTERS), PREFIXES) >= 0;) {
        tnt_slice_take(&rest, " _:$%");
        if (!slice_starts(rest, "-1"))
            slice_skip(&rest, "-");
        text = rest.length > 0 ? rest : text;
    }
    return text;
}

world_dimension tnt_dimension_named(slice text)
{
    static const char *const NAMES[DIMENSIONS][8] = {
        {"overworld", "over world", "ow", "オーバーワールド", "地上", "主世界"},
        {"nether", "thenether", "ネザー", "下界", "地狱"},
        {"end", "theend", "エンド", "ジ・エンド", "末地"}};
    if (text.length > LONGEST_NAME)
        return DIMENSION_UNSTATED;
    text = without_prefixes(text);
    for (int i = 0; i < DIMENSIONS; i++)
        if (tnt_slice_index(text, NAMES[i]) >= 0)
            return (world_dimension)i;
    return DIMENSION_UNSTATED;
}

void tnt_dimensions_notice(dimension_set *set, slice text)
{
    /* A server calls its Overworld just "world". */
    world_dimension named =
        tnt_slice_is(text, "world") ? DIMENSION_OVERWORLD : tnt_dimension_named(text);
    if (named != DIMENSION_UNSTATED)
        set->known |= 1U << named;
}

static void add_one(dimension_set *set, slice name)
{
    static const char *const NUMBERS[] = {"0", "-1", "1", NULL};
    int number = tnt_slice_index(without_prefixes(name), NUMBERS);
    dimension_set one = {.known = number >= 0 ? 1U << number : 0};
    tnt_dimensions_notice(&one, name);
    set->is_numbered |= number >= 0;
    set->known |= one.known;
    if (one.known)
        return;
    size_t length = name.length < sizeof set->other ? name.length : sizeof set->other - 1;
    while (length < name.length && length > 0 && (name.at[length] & 0xC0) == 0x80)
        length--;
    memcpy(set->other, name.at, length);
    set->other[length] = '\0';
}

void tnt_dimensions_add(dimension_set *set, slice names)
{
    while (names.length > 0) {
        slice name = tnt_slice_trim(tnt_slice_take_until(&names, "#,"));
        tnt_slice_take(&names, "#,");
        if (name.length > 0)
            add_one(set, name);
    }
}

const char *tnt_dimensions_choose(const dimension_set *set, world_dimension wanted)
{
    /* The Nether is last, since a waypoint that shows there too was seldom made there. */
    static const world_dimension LIKELIEST[] = {DIMENSION_OVERWORLD, DIMENSION_END,
                                                DIMENSION_NETHER};
    if (wanted != DIMENSION_UNSTATED && (set->known >> wanted & 1))
        return TNT_DIMENSION_NAMES[wanted];
    for (int i = 0; i < DIMENSIONS; i++)
        if ((set->home ? set->home : set->known) >> LIKELIEST[i] & 1)
            return TNT_DIMENSION_NAMES[LIKELIEST[i]];
    return set->other[0] ? set->other : NULL;
}
