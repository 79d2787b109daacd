/* The game's commands that press a button or flip a lever as a player does. Setting `powered` tells
 * only the switch's own neighbours. But removing a powered switch also tells those of the block
 * that it is fixed to, so each change goes by way of a stand-in of another kind. */
#include "format/export/formats.h"
#include "world/catalogue.h"

enum { STONE_BUTTON_TICKS = 20, WOODEN_BUTTON_TICKS = 30 };

bool tnt_find_switch(const shot_setup *setup, vec3 cell, placed_switch *found)
{
    const placed_block *b = setup->blocks;
    const placed_block *end = b + setup->block_count;
    while (b < end && !vec3_equal(b->cell, cell))
        b++;
    block_state state;
    if (b == end || !tnt_state_parse(b->state, &state))
        return false;
    const char *face = tnt_state_value(&state, "face");
    const char *facing = tnt_state_value(&state, "facing");
    bool is_lever = strcmp(state.name, "lever") == 0;
    bool is_stone = strcmp(state.name, "stone_button") == 0 ||
                    strcmp(state.name, "polished_blackstone_button") == 0;
    *found = (placed_switch){.cell = tnt_cell_name(cell),
                             .name = tnt_slice_text((slice){b->state, strcspn(b->state, "[")}),
                             .face = tnt_slice_text(slice_of(face ? face : "wall")),
                             .facing = tnt_slice_text(slice_of(facing ? facing : "north")),
                             .held_ticks = is_stone   ? STONE_BUTTON_TICKS
                                           : is_lever ? 0
                                                      : WOODEN_BUTTON_TICKS};
    return is_lever || tnt_name_matches("*_button", state.name);
}

static const char *stand_in(const placed_switch *s)
{
    return s->held_ticks > 0 ? "minecraft:lever" : "minecraft:stone_button";
}

static void put_condition(const placed_switch *s, const char *name, bool is_on, text_buffer *out)
{
    PUT(out, "execute if block ", s->cell.text, " ", name, "[powered=", is_on ? "true" : "false",
        "] run ");
}

static void put_setblock(const placed_switch *s, const char *name, bool is_on, text_buffer *out)
{
    PUT(out, "setblock ", s->cell.text, " ", name, "[face=", s->face.text,
        ",facing=", s->facing.text, ",powered=", is_on ? "true" : "false", "]\n");
}

static void swap_out(const placed_switch *s, bool turns_on, text_buffer *out)
{
    put_condition(s, s->name.text, !turns_on, out);
    put_setblock(s, stand_in(s), turns_on, out);
}

static void swap_back(const placed_switch *s, bool is_on, text_buffer *out)
{
    put_condition(s, stand_in(s), is_on, out);
    put_setblock(s, s->name.text, is_on, out);
}

void tnt_script_press(const placed_switch *s, const char *letting_go, text_buffer *out)
{
    if (s->held_ticks > 0) {
        put_condition(s, s->name.text, false, out);
        PUT(out, "schedule function tntsolve:", letting_go, " ", EXACT(s->held_ticks), "t\n");
    } else {
        swap_out(s, false, out);
    }
    swap_out(s, true, out);
    swap_back(s, true, out);
    if (s->held_ticks == 0)
        swap_back(s, false, out);
}

void tnt_script_let_go(const placed_switch *s, text_buffer *out)
{
    swap_out(s, false, out);
    swap_back(s, false, out);
}
