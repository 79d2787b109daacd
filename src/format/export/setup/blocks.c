/* A design's blocks as its release spells them, in an order in which they can be set. */
#include "format/export/setup/setup.h"

#include "mount/mount.h"
#include "world/catalogue.h"

#include <stdio.h>
#include <stdlib.h>

#define WORD "abcdefghijklmnopqrstuvwxyz0123456789_"

static bool is_word(const char *text)
{
    return *text && !text[strspn(text, WORD)];
}

static bool is_plain(const block_state *state)
{
    for (size_t i = 0; i < state->count; i++) {
        bool is_repeated = tnt_state_value(state, state->keys[i]) != state->values[i];
        if (!is_word(state->keys[i]) || !is_word(state->values[i]) || is_repeated)
            return false;
    }
    const char *colon = strchr(state->name, ':');
    return colon ? is_word(colon + 1) && strspn(state->name, WORD) == (size_t)(colon - state->name)
                 : is_word(state->name);
}

static const char *name_in(game_release release, const char *name)
{
    static const struct {
        const char *old, *new;
        game_release since;
    } RENAMED[] = {{"grass_path", "dirt_path", RELEASE(1, 17, 0)},
                   {"grass", "short_grass", RELEASE(1, 20, 3)},
                   {"chain", "iron_chain", RELEASE(1, 21, 9)}};
    for (size_t i = 0; i < sizeof RENAMED / sizeof *RENAMED; i++)
        if (strcmp(name, RENAMED[i].old) == 0 || strcmp(name, RENAMED[i].new) == 0)
            return release < RENAMED[i].since ? RENAMED[i].old : RENAMED[i].new;
    return name;
}

/* NULL if the release lacks the property. */
static const char *value_in(game_release release, const block_state *state, size_t i)
{
    const char *value = state->values[i];
    if (tnt_name_matches("*_skull", state->name) && strcmp(state->keys[i], "powered") == 0)
        return release < RELEASE(1, 20, 2) ? NULL : value;
    if (!tnt_name_matches("*_wall", state->name) || strcmp(state->keys[i], "up") == 0 ||
        strcmp(state->keys[i], "waterlogged") == 0)
        return value;
    bool has_arm = strcmp(value, "none") != 0 && strcmp(value, "false") != 0;
    if (release < RELEASE(1, 16, 0))
        return has_arm ? "true" : "false";
    return !has_arm ? "none" : strcmp(value, "true") == 0 ? "low" : value;
}

static char *spell(game_release release, const block_state *state)
{
    text_buffer text = {0};
    bool has_properties = false;
    PUT(&text, strchr(state->name, ':') ? "" : "minecraft:", state->name);
    for (size_t i = 0; i < state->count; i++) {
        const char *value = value_in(release, state, i);
        if (!value)
            continue;
        PUT(&text, has_properties ? "," : "[", state->keys[i], "=", value);
        has_properties = true;
    }
    tnt_text_put(&text, has_properties ? "]" : "");
    return tnt_text_finish(&text);
}

/* The piece of this name that faces the same way, or else any of that name, or else NULL. */
static const piece *piece_like(const block_state *state)
{
    const char *facing = tnt_state_value(state, "facing");
    const piece *found = NULL;
    for (const piece *p = TNT_PIECES; p->name; p++)
        if (strcmp(p->name, state->name) == 0 && (!found || (facing && strstr(p->state, facing))))
            found = p;
    return found;
}

static void mark_supports(shot_setup *setup, const block_set *set, const block *b,
                          const piece *like)
{
    for (int side = 0; side < SIDES; side++) {
        const block *support =
            has_side(like->supports, side) ? tnt_blocks_at(set, neighbour(b->cell, side)) : NULL;
        if (support)
            setup->blocks[support - set->blocks].turn = SET_SUPPORT;
    }
}

static tnt_status place(shot_setup *setup, size_t index, tnt_message *error)
{
    const tnt_spec *spec = setup->spec;
    const block *b = &spec->blocks.blocks[index];
    key_path path;
    snprintf(path.text, sizeof path.text, "blocks[%zu].block", index);
    block_state state;
    if (!b->state)
        return FAIL(error, block_needs_state, path.text, NULL);
    if (!tnt_state_parse(b->state, &state) || !is_plain(&state) ||
        (strchr(state.name, ':') && !spec->info.is_machine))
        return FAIL(error, bad_block_state, path.text, b->state);
    state.name = name_in(setup->game, state.name);
    const piece *like = piece_like(&state);
    /* Walls are older than the spelling that their piece has. */
    if (like && like->since > setup->game && !tnt_name_matches("*_wall", state.name))
        return FAIL(error, block_too_new, path.text, state.name, tnt_game_name(like->since).text,
                    tnt_game_name(setup->game).text);
    if (like)
        mark_supports(setup, &spec->blocks, b, like);
    setup->blocks[index].state = spell(setup->game, &state);
    return setup->blocks[index].state ? TNT_OK : OUT_OF_MEMORY(error);
}

static int by_turn_then_lowest(const void *a, const void *b)
{
    static const int ORDER[AXES] = {AXIS_Y, AXIS_Z, AXIS_X};
    const placed_block *left = a;
    const placed_block *right = b;
    if (left->turn != right->turn)
        return left->turn < right->turn ? -1 : 1;
    for (const int *axis = ORDER; axis < ORDER + AXES; axis++)
        if (left->cell.axis[*axis] != right->cell.axis[*axis])
            return left->cell.axis[*axis] < right->cell.axis[*axis] ? -1 : 1;
    return 0;
}

static void drop_unplaced(shot_setup *setup, const block_set *set)
{
    setup->block_count = 0;
    for (size_t i = 0; i < set->count; i++) {
        if (block_is_air(&set->blocks[i]) || !setup->blocks[i].state)
            free(setup->blocks[i].state);
        else
            setup->blocks[setup->block_count++] = setup->blocks[i];
    }
}

tnt_status tnt_order_blocks(shot_setup *setup, setup_scope scope, tnt_message *error)
{
    const tnt_spec *spec = setup->spec;
    const block_set *set = &spec->blocks;
    warning_list *warnings = setup->warnings;
    setup->blocks = calloc(set->count + 1, sizeof *setup->blocks);
    if (!setup->blocks)
        return OUT_OF_MEMORY(error);
    for (const block *b = set->blocks; setup->block_count < set->count; b++) {
        setting_turn dry_turn = shape_is_cube(&b->collision) ? SET_SUPPORT : SET_DRY;
        setup->blocks[setup->block_count++] = (placed_block){
            b->cell, NULL, b->is_wet ? SET_WET : dry_turn, !cells_hold(&setup->cells, b->cell), b};
    }
    const block *trusted = NULL;
    const block *left_out = NULL;
    for (size_t i = 0; i < set->count; i++) {
        const block *b = &set->blocks[i];
        if (setup->blocks[i].is_scenery && (scope == SETUP_CANNON || !b->state)) {
            left_out = left_out || block_is_air(b) ? left_out : b;
            continue;
        }
        TRY(place(setup, i, error));
        trusted = !trusted && b->has_own_collision ? b : trusted;
    }
    drop_unplaced(setup, set);
    qsort(setup->blocks, setup->block_count, sizeof *setup->blocks, by_turn_then_lowest);
    if (trusted)
        SAY(tnt_warning_add(warnings), boxes_on_trust, "blocks", tnt_cell_name(trusted->cell).text);
    if (left_out)
        SAY(tnt_warning_add(warnings), scenery_not_exported, "blocks",
            tnt_cell_name(left_out->cell).text);
    if (isfinite(spec->ground))
        SAY(tnt_warning_add(warnings), ground_not_exported, "ground", EXACT(spec->ground));
    return TNT_OK;
}
