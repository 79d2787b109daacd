#include "world/catalogue.h"

#include "base/words.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    const char *properties; /* Those that decide the shape, such as "facing=east,open=true". */
    size_t first_box, box_count;
} catalogue_shape;

typedef struct {
    const char *name;
    const catalogue_shape *shapes; /* Up to one with no properties. */
    double blast_resistance;
    bool is_wet; /* Unless its state says otherwise. */
    bool has_other_outline;
    bool is_for_machines;
} catalogue_name;

/* SHAPES, BOXES, PATTERNS, PROPERTIES and the sorted NAMES, which make_catalogue.py writes. */
#include "catalogue_table.inc"

bool tnt_state_parse(const char *written, block_state *state)
{
    size_t length = 0;
    for (; *written && length < MAX_STATE_BYTES; written++)
        if (*written != ' ')
            state->text[length++] = tnt_lower(*written);
    state->text[length] = '\0';
    state->name = state->text + (strncmp(state->text, "minecraft:", 10) == 0 ? 10 : 0);
    state->count = 0;
    char *at = strchr(state->text, '[');
    if (*written || !at || length == 0 || state->text[length - 1] != ']')
        return !*written && !at;
    state->text[length - 1] = '\0';
    for (*at++ = '\0'; *at && state->count < MAX_PROPERTIES; state->count++) {
        state->keys[state->count] = at;
        at += strcspn(at, "=,");
        if (*at != '=')
            return false;
        *at++ = '\0';
        state->values[state->count] = at;
        at += strcspn(at, ",");
        if (*at)
            *at++ = '\0';
    }
    return !*at;
}

const char *tnt_state_value(const block_state *state, const char *key)
{
    for (size_t i = 0; i < state->count; i++)
        if (strcmp(state->keys[i], key) == 0)
            return state->values[i];
    return NULL;
}

static bool has_value(const block_state *state, const char *key, const char *value)
{
    const char *given = tnt_state_value(state, key);
    return given && strcmp(given, value) == 0;
}

bool tnt_name_matches(const char *pattern, const char *name)
{
    size_t length = strlen(name);
    size_t tail = strlen(pattern) - 1;
    if (*pattern != '*')
        return strcmp(pattern, name) == 0;
    return length > tail && strcmp(name + length - tail, pattern + 1) == 0;
}

static int by_name(const void *name, const void *entry)
{
    return strcmp(name, ((const catalogue_name *)entry)->name);
}

/* The patterns are for blocks newer than the catalogue. */
static const catalogue_name *find_name(const char *name)
{
    const catalogue_name *known =
        bsearch(name, NAMES, sizeof NAMES / sizeof *NAMES, sizeof *NAMES, by_name);
    for (size_t i = 0; !known && i < sizeof PATTERNS / sizeof *PATTERNS; i++)
        known = tnt_name_matches(PATTERNS[i].name, name) ? &PATTERNS[i] : NULL;
    return known;
}

static const char *unmodelled_effect(const block_state *state)
{
    static const char *const EFFECTS[][2] = {
        {"moving_piston", WORDS("a moving piston")},
        {"piston_head", WORDS("a piston's stroke")},
        {"flowing_water", WORDS("flowing water")},
        {"lava", WORDS("lava")},
        {"flowing_lava", WORDS("lava")},
        {"bubble_column", WORDS("a bubble column")},
        {"slime_block", WORDS("the bounce of slime")},
        {"*_bed", WORDS("the bounce of a bed")},
        {"honey_block", WORDS("the drag of honey")},
        {"soul_sand", WORDS("the drag of soul sand")},
        {"cobweb", WORDS("the drag of a cobweb")},
        {"powder_snow", WORDS("the drag of powder snow")},
        {"*_portal", WORDS("a portal")},
        {"end_gateway", WORDS("a portal")},
        {"tnt", WORDS("a TNT block, which a blast lights with a random fuse")},
    };
    if (strcmp(state->name, "water") == 0 && tnt_state_value(state, "level") &&
        !has_value(state, "level", "0"))
        return WORDS("flowing water");
    for (size_t i = 0; i < sizeof EFFECTS / sizeof *EFFECTS; i++)
        if (tnt_name_matches(EFFECTS[i][0], state->name))
            return EFFECTS[i][1];
    return NULL;
}

/* A value marked with "*" is the game's default, and so fits a state that leaves its key out. */
static bool shape_fits(const catalogue_shape *entry, const block_state *state)
{
    block_state wanted;
    char written[MAX_STATE_BYTES];
    snprintf(written, sizeof written, "[%s]", entry->properties);
    tnt_state_parse(written, &wanted);
    for (size_t i = 0; i < wanted.count; i++) {
        bool is_default = wanted.values[i][0] == '*';
        if (tnt_state_value(state, wanted.keys[i])
                ? !has_value(state, wanted.keys[i], wanted.values[i] + is_default)
                : !is_default)
            return false;
    }
    return true;
}

static bool copy_shape(shape *to, const box3 *boxes, size_t count)
{
    to->boxes = calloc(count + 1, sizeof *boxes);
    to->count = to->boxes ? count : 0;
    for (size_t i = 0; i < to->count; i++)
        to->boxes[i] = boxes[i];
    return to->boxes != NULL;
}

static tnt_status take_shape(block *b, const block_state *state, const catalogue_name *known,
                             const char *path, tnt_message *error)
{
    if (!known)
        return FAIL(error, unknown_block, path, state->name);
    for (size_t i = 0; i < state->count; i++)
        if (tnt_word_index(state->keys[i], PROPERTIES) < 0)
            return FAIL(error, unknown_block_property, path, state->keys[i]);
    for (const catalogue_shape *entry = known->shapes; entry->properties; entry++)
        if (shape_fits(entry, state))
            return copy_shape(&b->collision, BOXES + entry->first_box, entry->box_count)
                       ? TNT_OK
                       : OUT_OF_MEMORY(error);
    return FAIL(error, unknown_block_state, path, b->state);
}

/* A fence is outlined only as high as its cell, snow one layer higher than it collides, and an open
 * gate as if it were shut. */
static bool derive_outline(block *b, const block_state *state, const catalogue_name *known)
{
    static const box3 GATES[] = {{{{0, 0, 0.375}}, {{1, 1, 0.625}}},
                                 {{{0.375, 0, 0}}, {{0.625, 1, 1}}}};
    if (!b->has_own_collision && tnt_name_matches("*_fence_gate", state->name))
        return copy_shape(
            &b->outline,
            &GATES[has_value(state, "facing", "east") || has_value(state, "facing", "west")], 1);
    if (!copy_shape(&b->outline, b->collision.boxes, b->collision.count))
        return false;
    for (size_t i = 0; !b->has_own_collision && i < b->outline.count; i++) {
        double *top = &b->outline.boxes[i].hi.y;
        *top = lesser(*top + (strcmp(state->name, "snow") == 0 ? 0.125 : 0), 1);
    }
    /* Only a wall with neither post nor arms has no outline when it has no boxes. */
    bool has_hidden_outline =
        b->outline.count == 0 && !b->is_empty && !tnt_name_matches("*_wall", state->name);
    b->outline_is_unknown =
        !b->has_own_collision && (has_hidden_outline || known->has_other_outline);
    return true;
}

static tnt_status describe(block *b, bool is_part, const char *path, tnt_message *error)
{
    block_state state;
    if (!tnt_state_parse(b->state ? b->state : "", &state)) {
        if (!b->has_own_collision)
            return FAIL(error, bad_block_state, path, b->state);
        tnt_state_parse("", &state);
    }
    if (!is_part && unmodelled_effect(&state))
        return FAIL(error, not_modelled, path, b->state, unmodelled_effect(&state));
    const catalogue_name *known = find_name(state.name);
    if (known && known->is_for_machines && !is_part)
        known = NULL;

    bool is_water = strcmp(state.name, "water") == 0;
    bool is_wet_by_default = known && known->is_wet && !has_value(&state, "waterlogged", "false");
    b->is_wet = is_water || is_wet_by_default || has_value(&state, "waterlogged", "true");
    b->is_empty =
        is_water || tnt_name_matches("air", state.name) || tnt_name_matches("*_air", state.name);
    b->is_piston =
        tnt_name_matches("piston", state.name) || tnt_name_matches("sticky_piston", state.name);
    b->blast_resistance = b->is_wet ? 100 : known ? known->blast_resistance : NAN;
    if (!b->has_own_collision)
        TRY(take_shape(b, &state, known, path, error));
    return b->has_own_outline || derive_outline(b, &state, known) ? TNT_OK : OUT_OF_MEMORY(error);
}

tnt_status tnt_catalogue_describe(block *b, const char *path, tnt_message *error)
{
    return describe(b, false, path, error);
}

tnt_status tnt_catalogue_describe_part(block *b, const char *path, tnt_message *error)
{
    return describe(b, true, path, error);
}
