/* The game's commands that place a machine, loaded, without firing it. */
#include "format/export/formats.h"

#define FILL_SIDE 32 /* One fill takes 32,768 cells. */

static const char *ending(const shot_setup *setup)
{
    return places_quietly(setup) ? " strict\n" : "\n";
}

/* Terrain fills the cells that the machine leaves, and the ground holds it up. */
static void clear_box(const shot_setup *setup, text_buffer *out)
{
    if (setup->spec->blocks.land)
        return;
    box3 box = setup->cells;
    game_rules rules = tnt_game_rules(setup->game);
    box.lo.y = greater(box.lo.y, greater(ceil(setup->spec->ground), rules.world_bottom));
    box.hi.y = lesser(box.hi.y, rules.world_top - 1);
    vec3 size = cells_size(&box);
    for (int y = 0; y < size.y; y += FILL_SIDE) {
        for (int z = 0; z < size.z; z += FILL_SIDE) {
            for (int x = 0; x < size.x; x += FILL_SIDE) {
                vec3 first = vec3_add(box.lo, vec3_of(x, y, z));
                vec3 last = vec3_add(first, vec3_of(FILL_SIDE - 1, FILL_SIDE - 1, FILL_SIDE - 1));
                PUT(out, "fill ", tnt_cell_name(first).text, " ",
                    tnt_cell_name(box_nearest(&box, last)).text, " minecraft:air", ending(setup));
            }
        }
    }
}

static void put_items(const shot_setup *setup, const block *b, text_buffer *out)
{
    item_stack stacks[MAX_STACKS_HELD];
    size_t count = tnt_load_of(b, stacks);
    bool is_new = setup->game >= RELEASE(1, 20, 5);
    for (size_t i = 0; i < count; i++)
        PUT(out, i ? "," : "{Items:[", "{Slot:", EXACT(i), "b,id:\"", stacks[i].id,
            is_new ? "\",count:" : "\",Count:", EXACT(stacks[i].count), is_new ? "}" : "b}");
    tnt_text_put(out, count ? "]}" : "");
}

static bool is_tnt(const placed_block *b)
{
    return state_is(b->state, "minecraft:tnt");
}

void tnt_script_place(const shot_setup *setup, text_buffer *out)
{
    bool is_quiet = places_quietly(setup);
    clear_box(setup, out);
    for (const placed_block *b = setup->blocks; b < setup->blocks + setup->block_count; b++) {
        if (!is_quiet && is_tnt(b))
            continue;
        PUT(out, "setblock ", tnt_cell_name(b->cell).text, " ", b->state);
        if (is_quiet)
            put_items(setup, b->listed, out);
        tnt_text_put(out, b->is_scenery ? " keep\n" : ending(setup));
    }
}

void tnt_script_load(const shot_setup *setup, text_buffer *out)
{
    for (const placed_block *b = setup->blocks; b < setup->blocks + setup->block_count; b++) {
        if (is_tnt(b)) {
            PUT(out, "setblock ", tnt_cell_name(b->cell).text, " ", b->state, "\n");
        } else if (tnt_load_of(b->listed, (item_stack[MAX_STACKS_HELD]){0}) > 0) {
            PUT(out, "data merge block ", tnt_cell_name(b->cell).text, " ");
            put_items(setup, b->listed, out);
            tnt_text_put(out, "\n");
        }
    }
}
