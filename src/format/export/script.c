#include "format/export/script.h"

#include "format/export/lanes.h"
#include "format/export/site.h"
#include "replay/diagnose.h"

#include <stdlib.h>

#define MAX_THINGS_PLACED 60000 /* The game stops a function after 65,536 commands. */
#define FASTEST_SUMMON 10

static tnt_status check_site(const export_source *source, tnt_message *error)
{
    game_release game = source->shot.spec->game;
    game_rules rules = tnt_game_rules(game);
    span heights = {rules.world_bottom, rules.world_top - 1};
    for (size_t i = 0; i < source->placed.count; i++) {
        double y = source->placed.blocks[i].cell.y;
        if (y < heights.lo || y > heights.hi)
            return FAIL(error, block_outside_world, "blocks", EXACT(y), tnt_game_name(game).text,
                        EXACT(heights.lo), EXACT(heights.hi));
    }
    box3 mount = tnt_mount_cells(&source->shot);
    return tnt_check_site_size(&mount, "charges", error);
}

tnt_status tnt_script_init(script *s, const export_source *source, tnt_message *error)
{
    const rehearsal *shot = &source->shot;
    s->source = source;
    double things = shot->charge_count + (double)source->placed.count;
    if (things > MAX_THINGS_PLACED)
        return FAIL(error, too_many_commands, "charges", BRIEF(things), BRIEF(MAX_THINGS_PLACED));
    for (int axis = 0; axis < AXES; axis++)
        if (fabs(shot->spec->velocity.axis[axis]) > FASTEST_SUMMON)
            return FAIL(error, too_fast_to_summon, "projectile.velocity", EXACT(FASTEST_SUMMON));
    tnt_warn_about_tnt_count(source->warnings,
                             shot->charge_count + (shot->spec->info.projectile == TNT_PRIMED_TNT));
    TRY(check_site(source, error));
    return tnt_find_chunks(&s->chunks, source, error);
}

void tnt_script_forceload(const script *s, const char *action, text_buffer *out)
{
    for (size_t i = 0; i < s->chunks.count; i++)
        PUT(out, "forceload ", action, " ", EXACT(s->chunks.at[i].x), " ", EXACT(s->chunks.at[i].z),
            "\n");
}

void tnt_script_unless_loaded(const script *s, const char *command, text_buffer *out)
{
    for (size_t i = 0; i < s->chunks.count; i++)
        PUT(out, "execute unless loaded ", EXACT(s->chunks.at[i].x), " 0 ",
            EXACT(s->chunks.at[i].z), " run ", command, "\n");
}

void tnt_script_build(const script *s, text_buffer *out)
{
    const placing *placed = &s->source->placed;
    tnt_clear_lanes(&s->source->shot, out);
    for (const placed_block *b = placed->blocks; b < placed->blocks + placed->count; b++)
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
        PUT(out, "BlockState:{", tnt_state_keys(game).name, ":\"minecraft:sand\"},Time:1");
    if (!vec3_equal(e->velocity, VEC3_ZERO)) {
        tnt_text_put(out, e->type == TNT_ENDER_PEARL ? "Motion:[" : ",Motion:[");
        for (int axis = 0; axis < AXES; axis++) {
            put_decimal(out, e->velocity.axis[axis]);
            tnt_text_put(out, axis + 1 < AXES ? "d," : "d]");
        }
    }
    tnt_text_put(out, "}\n");
}

void tnt_script_summon(const script *s, text_buffer *out)
{
    const rehearsal *shot = &s->source->shot;
    for (const scene_entity *e = shot->entities; e < shot->entities + shot->entity_count; e++)
        for (int64_t i = 0; i < (int64_t)e->count; i++)
            summon(shot->spec->game, e, out);
}
