/* Nearly every property that has a direction spells it out, so states are turned word by word, and
 * that serves for the blocks of other releases too. */
#include "spec/turn_state.h"

#include "base/text.h"
#include "base/words.h"
#include "machine/level/kinds.h"

#include <stdio.h>
#include <string.h>

static const char *const CLOCKWISE[] = {"north", "east", "south", "west", NULL};
static const char *const HANDS[] = {"left", "right", NULL};
static const char *const LEVEL_AXES[] = {"x", "z", NULL};
static const char *const SIXTEENTHS[] = {"0", "1",  "2",  "3",  "4",  "5",  "6",  "7", "8",
                                         "9", "10", "11", "12", "13", "14", "15", NULL};

typedef struct {
    char text[2 * MAX_STATE_BYTES];
} value_text;

/* `words` go once round clockwise, from north or south. Any other word stays. */
static const char *turned_round(const char *const *words, int count, const char *word, turning how)
{
    int i = tnt_word_index(word, words);
    return i < 0 ? word
                 : words[((how.is_mirrored ? count - i : i) + how.quarters * count / 4) % count];
}

static const char *turned_side(const char *word, turning how)
{
    return turned_round(CLOCKWISE, 4, word, how);
}

static const char *other_of(const char *const *pair, const char *word)
{
    int i = tnt_word_index(word, pair);
    return i < 0 ? word : pair[1 - i];
}

static const char *turned_word(const char *key, const char *word, turning how)
{
    if (strcmp(key, "rotation") == 0)
        return turned_round(SIXTEENTHS, 16, word, how);
    if (strcmp(key, "axis") == 0)
        return turning_swaps_axes(how) ? other_of(LEVEL_AXES, word) : word;
    return turned_side(how.is_mirrored ? other_of(HANDS, word) : word, how);
}

/* A rail names its two ends in this order. */
static bool are_ends_reversed(const char *first, const char *second)
{
    static const char *const ORDER[] = {"north", "south", "east", "west", NULL};
    int later = tnt_word_index(second, ORDER);
    return later >= 0 && tnt_word_index(first, ORDER) > later;
}

/* One word, or two as in "inner_left", "ascending_east" and "north_up". */
static value_text turned_value(const char *key, const char *value, turning how)
{
    value_text turned;
    char head[MAX_STATE_BYTES];
    size_t length = strcspn(value, "_");
    snprintf(head, sizeof head, "%.*s", (int)length, value);
    const char *first = turned_word(key, head, how);
    const char *second = value[length] ? turned_word(key, value + length + 1, how) : "";
    bool swaps = are_ends_reversed(first, second);
    snprintf(turned.text, sizeof turned.text, "%s%s%s", swaps ? second : first,
             value[length] ? "_" : "", swaps ? first : second);
    return turned;
}

typedef struct {
    text_buffer text;
    size_t count;
    bool differs;
} state_writer;

static void put_property(state_writer *out, const char *key, const char *value)
{
    PUT(&out->text, out->count++ ? "," : "[", key, "=", value);
}

/* With all four sides given, the keys keep their order and the values go round. */
static void put_given(state_writer *out, const block_state *given, turning how)
{
    bool has_every_side = true;
    for (const char *const *side = CLOCKWISE; *side; side++)
        has_every_side &= tnt_state_value(given, *side) != NULL;
    for (size_t i = 0; i < given->count; i++) {
        const char *key = given->keys[i];
        const char *from = has_every_side ? turned_side(key, turning_undone(how)) : key;
        const char *to = has_every_side ? key : turned_side(key, how);
        value_text value = turned_value(key, tnt_state_value(given, from), how);
        out->differs |= strcmp(to, key) != 0 || strcmp(value.text, given->values[i]) != 0;
        put_property(out, to, value.text);
    }
}

/* A ladder with no `facing` faces north, and has to turn like any other. */
static void put_left_out(state_writer *out, const block_state *given, turning how)
{
    const block_kind *kind = tnt_kind_named(given->name);
    kind = kind ? kind : tnt_kind_like(given->name);
    for (size_t i = 0; kind && i < kind->property_count; i++) {
        const char *key = NULL;
        const char *usual = tnt_kind_default(kind, i, &key);
        value_text value = turned_value(key, usual, how);
        if (tnt_state_value(given, key) || strcmp(value.text, usual) == 0)
            continue;
        out->differs = true;
        put_property(out, key, value.text);
    }
}

char *tnt_state_turned(const char *written, turning how)
{
    block_state given;
    if (!tnt_state_parse(written, &given))
        return strdup(written);
    state_writer out = {0};
    tnt_text_put(&out.text, given.text);
    put_given(&out, &given, how);
    put_left_out(&out, &given, how);
    tnt_text_put(&out.text, "]");
    if (out.differs)
        return tnt_text_finish(&out.text);
    free(out.text.data);
    return strdup(written);
}
