#include "format/schematic/old_ids.h"

#include <stdlib.h>

static const struct {
    const char *name;
    unsigned traits;
    const char *pattern;
} OLD_BLOCKS[OLD_IDS] = {
#define OLD(id, name, traits, pattern) [id] = {name, traits, pattern},
#include "format/schematic/old_ids.def"
#undef OLD
};

static bool is_known(unsigned id)
{
    return id < OLD_IDS && OLD_BLOCKS[id].name;
}

unsigned tnt_old_traits(unsigned id)
{
    return is_known(id) ? OLD_BLOCKS[id].traits : OLD_SOLID;
}

/* `field` is what stands between braces. */
static void put_field(text_buffer *out, slice field, unsigned bits)
{
    unsigned mask = (unsigned)strtoul(field.at, NULL, 16);
    unsigned value = (bits & mask) / (mask & (0U - mask));
    if (!slice_skip_past(&field, ":")) {
        tnt_text_put_number(out, value);
        return;
    }
    slice chosen = slice_cut(&field, "|");
    for (unsigned i = 1; field.length > 0; i++) {
        slice choice = slice_cut(&field, "|");
        chosen = i == value ? choice : chosen;
    }
    tnt_text_add(out, chosen.at, chosen.length);
}

void tnt_old_state(unsigned code, unsigned joins, text_buffer *out)
{
    unsigned id = code >> OLD_DATA_BITS;
    out->length = 0;
    if (!is_known(id)) {
        PUT(out, "unknown:id_", EXACT(id));
        return;
    }
    for (slice rest = slice_of(OLD_BLOCKS[id].pattern); rest.length > 0;) {
        slice plain = slice_cut(&rest, "{");
        tnt_text_add(out, plain.at, plain.length);
        if (rest.length > 0)
            put_field(out, slice_cut(&rest, "}"), joins << OLD_DATA_BITS | (code & OLD_DATA_MASK));
    }
}

/* How an old property shows in a new state, where it is not simply kept or made part of the name.
 */
static const char *const REWORDED[][3] = {
    {"half", "top", "type=top"},
    {"color", "silver", "light_gray_"},
    {"facing", "up", "face=floor"},
    {"facing", "down", "face=ceiling"},
    {"facing", "up_x", "face=floor,facing=west"},
    {"facing", "up_z", "face=floor,facing=north"},
    {"facing", "down_x", "face=ceiling,facing=west"},
    {"facing", "down_z", "face=ceiling,facing=north"},
    {"facing", "north", "face=wall"},
    {"facing", "west", "face=wall"},
    {"type", "tall_grass", "short_grass"},
    {"variant", "stone", "smooth_stone"},
    {"variant", "smooth_granite", "polished_granite"},
    {"variant", "smooth_diorite", "polished_diorite"},
    {"variant", "smooth_andesite", "polished_andesite"},
    {"damage", "1", "chipped_"},
    {"damage", "2", "damaged_"},
};

static int likeness(const block_state *old, const char *written)
{
    block_state state;
    int score = 0;
    tnt_state_parse(written, &state);
    for (size_t i = 0; i < old->count; i++) {
        const char *kept = tnt_state_value(&state, old->keys[i]);
        score += kept ? strcmp(kept, old->values[i]) == 0
                      : slice_starts(slice_of(written), old->values[i]);
        for (size_t k = 0; k < sizeof REWORDED / sizeof *REWORDED; k++)
            score += strcmp(old->keys[i], REWORDED[k][0]) == 0 &&
                     strcmp(old->values[i], REWORDED[k][1]) == 0 && strstr(written, REWORDED[k][2]);
    }
    return score;
}

/* The data value is the first whose state is most like the old one. */
int tnt_old_code(const char *state, text_buffer *scratch)
{
    block_state old;
    unsigned id = 0;
    tnt_state_parse(state, &old);
    while (id < OLD_IDS && !(is_known(id) && strcmp(OLD_BLOCKS[id].name, old.name) == 0))
        id++;
    int best = -1;
    int best_score = -1;
    for (unsigned data = 0; id < OLD_IDS && data <= OLD_DATA_MASK; data++) {
        unsigned code = id << OLD_DATA_BITS | data;
        /* Each half of a door stores some of its properties, and keeps to its own data values. */
        bool is_half = (OLD_BLOCKS[id].traits & OLD_KIND_MASK) == OLD_TWO_HIGH;
        bool is_upper = data & 8;
        if (is_half && is_upper != (strstr(state, "half=upper") != NULL))
            continue;
        tnt_old_state(code, !is_half ? 0 : is_upper ? data << OLD_DATA_BITS : data, scratch);
        int score = scratch->failed ? 0 : likeness(&old, scratch->data);
        if (score > best_score) {
            best = (int)code;
            best_score = score;
        }
    }
    return best;
}
