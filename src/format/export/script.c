/* The game's commands that load a shot's chunks, build its mount and fire it. */
#include "format/export/formats.h"

#include <stdlib.h>

void tnt_script_forceload(const shot_setup *setup, const char *action, text_buffer *out)
{
    for (const chunk *c = setup->chunks; c < setup->chunks + setup->chunk_count; c++)
        PUT(out, "forceload ", action, " ", EXACT(c->x), " ", EXACT(c->z), "\n");
}

void tnt_script_unless_loaded(const shot_setup *setup, const char *command, text_buffer *out)
{
    for (const chunk *c = setup->chunks; c < setup->chunks + setup->chunk_count; c++)
        PUT(out, "execute unless loaded ", EXACT(c->x), " 0 ", EXACT(c->z), " run ", command, "\n");
}

void tnt_script_build(const shot_setup *setup, text_buffer *out)
{
    tnt_clear_lanes(setup, out);
    for (const placed_block *b = setup->blocks; b < setup->blocks + setup->block_count; b++)
        PUT(out, "setblock ", tnt_cell_name(b->cell).text, " ", b->state,
            b->is_scenery ? " keep\n" : "\n");
}

/* The game takes no exponent in a coordinate, and adds 0.5 to one without a point. Nothing that is
 * summoned is large enough for an exponent, so any that there is must be negative. */
static void put_decimal(text_buffer *out, double value)
{
    number_text number = tnt_number(fabs(value));
    char *exponent = strchr(number.text, 'e');
    tnt_text_put(out, value < 0 ? "-" : "");
    if (!exponent) {
        PUT(out, number.text, strchr(number.text, '.') ? "" : ".0");
        return;
    }
    tnt_text_put(out, "0.");
    for (long zeros = -strtol(exponent + 1, NULL, 10) - 1; zeros > 0; zeros--)
        tnt_text_put(out, "0");
    for (const char *digit = number.text; digit < exponent; digit++)
        tnt_text_add(out, digit, *digit != '.');
}

static void summon(game_release game, const scene_entity *e, text_buffer *out)
{
    PUT(out, "summon minecraft:", TNT_PROJECTILE_NAMES[e->type]);
    for (int axis = 0; axis < AXES; axis++) {
        tnt_text_put(out, " ");
        put_decimal(out, e->position.axis[axis]);
    }
    tnt_text_put(out, " {");
    /* The key was renamed in 1.20.3, and each release ignores the other's. */
    if (e->type == TNT_PRIMED_TNT)
        PUT(out, "fuse:", EXACT(e->fuse), "s,Fuse:", EXACT(e->fuse), "s");
    /* At Time 0, old releases drop a falling block that has no block to fall from. */
    if (e->type == TNT_FALLING_BLOCK)
        PUT(out, "BlockState:{", game < STATES_HAVE_ID ? "Name" : "id",
            ":\"minecraft:sand\"},Time:1");
    if (!vec3_equal(e->velocity, VEC3_ZERO)) {
        tnt_text_put(out, is_thrown(e->type) ? "Motion:[" : ",Motion:[");
        for (int axis = 0; axis < AXES; axis++) {
            put_decimal(out, e->velocity.axis[axis]);
            tnt_text_put(out, axis + 1 < AXES ? "d," : "d]");
        }
    }
    tnt_text_put(out, "}\n");
}

void tnt_script_summon(const shot_setup *setup, text_buffer *out)
{
    for (const scene_entity *e = setup->entities; e < setup->entities + setup->entity_count; e++)
        for (int64_t i = 0; i < (int64_t)e->count; i++)
            summon(setup->spec->game, e, out);
}
