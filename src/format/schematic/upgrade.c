/* What releases from 1.13 on have renamed. Most old names were never used again, and so need no
 * version. */
#include "format/schematic/formats.h"

/* The data versions that made these changes. */
enum { NEW_STONE_SLAB = 1802, DUST_SHOWS_ITS_AIM = 2531 };

static const char *const RENAMED[][2] = {
    {"flowing_water", "water"},     {"flowing_lava", "lava"},    {"sign", "oak_sign"},
    {"wall_sign", "oak_wall_sign"}, {"grass_path", "dirt_path"}, {"grass", "short_grass"},
    {"chain", "iron_chain"},
};

/* Opposites differ in the last bit. */
static const char *const SIDES[] = {"north", "south", "east", "west"};
enum { SIDE_COUNT = 4 };

static bool has_value(const block_state *state, const char *key, const char *value)
{
    const char *given = tnt_state_value(state, key);
    return given && strcmp(given, value) == 0;
}

static void replace_value(block_state *state, const char *key, const char *from, const char *to)
{
    for (size_t i = 0; i < state->count; i++)
        if (strcmp(state->keys[i], key) == 0 && strcmp(state->values[i], from) == 0)
            state->values[i] = to;
}

/* Dust powered every side that it was not turned away from, without showing it. */
static void upgrade_dust(block_state *state)
{
    bool is_joined[SIDE_COUNT];
    for (int i = 0; i < SIDE_COUNT; i++)
        is_joined[i] = has_value(state, SIDES[i], "side") || has_value(state, SIDES[i], "up");
    for (int i = 0; i < SIDE_COUNT; i++)
        if (!is_joined[i ^ 2] && !is_joined[i ^ 3])
            replace_value(state, SIDES[i], "none", "side");
}

static void upgrade_cauldron(block_state *state)
{
    if (has_value(state, "level", "0"))
        state->count = 0;
    else if (tnt_state_value(state, "level"))
        state->name = "water_cauldron";
}

static void upgrade_creaking_heart(block_state *state)
{
    replace_value(state, "active", "true", "awake");
    replace_value(state, "active", "false", "uprooted");
    for (size_t i = 0; i < state->count; i++)
        if (strcmp(state->keys[i], "active") == 0)
            state->keys[i] = "creaking_heart_state";
}

void tnt_upgrade_state(block_state *state, int data_version)
{
    for (size_t i = 0; i < sizeof RENAMED / sizeof *RENAMED; i++)
        if (strcmp(state->name, RENAMED[i][0]) == 0)
            state->name = RENAMED[i][1];
    bool is_dated = data_version > 0;
    if (is_dated && data_version < NEW_STONE_SLAB && strcmp(state->name, "stone_slab") == 0)
        state->name = "smooth_stone_slab";
    if (is_dated && data_version < DUST_SHOWS_ITS_AIM && strcmp(state->name, "redstone_wire") == 0)
        upgrade_dust(state);
    if (strcmp(state->name, "cauldron") == 0)
        upgrade_cauldron(state);
    if (strcmp(state->name, "creaking_heart") == 0)
        upgrade_creaking_heart(state);
    for (int i = 0; i < SIDE_COUNT && tnt_name_matches("*_wall", state->name); i++) {
        replace_value(state, SIDES[i], "true", "low");
        replace_value(state, SIDES[i], "false", "none");
    }
}
