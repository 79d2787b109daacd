#include "format/export/script.h"

#include "shot/diagnose.h"

#include <stdlib.h>

enum {
    CHUNK = 16,
    WORLD_EDGE = 29999984,
    HIGHEST_SUMMON = 20000000,
    FASTEST_SUMMON = 10,
    FILL_SIDE = 32,           /* One fill takes at most 32,768 blocks. */
    MAX_THINGS_PLACED = 60000 /* The game stops a function after 65,536 commands. */
};

static tnt_status add_chunk(script *s, vec3 at, const char *path, tnt_message *error)
{
    if (greater(fabs(at.x), fabs(at.z)) >= WORLD_EDGE || fabs(at.y) >= HIGHEST_SUMMON)
        return FAIL(error, shot_outside_world, path, tnt_cell_name(vec3_floor(at)).text);
    int32_t x = (int32_t)floor(at.x / CHUNK) * CHUNK;
    int32_t z = (int32_t)floor(at.z / CHUNK) * CHUNK;
    for (size_t i = s->chunk_count; i-- > 0;)
        if (s->chunks[i].x == x && s->chunks[i].z == z)
            return TNT_OK;
    if (s->chunk_count == MAX_CHUNKS)
        return FAIL(error, too_many_chunks, path, BRIEF(MAX_CHUNKS));
    s->chunks[s->chunk_count].x = x;
    s->chunks[s->chunk_count++].z = z;
    return TNT_OK;
}

/* The projectile needs the chunk in which it starts each tick, and the last is where it ends. */
static tnt_status find_chunks(script *s, tnt_message *error)
{
    vec3 size = vec3_sub(s->site.hi, s->site.lo);
    for (int x = 0; x < size.x + CHUNK; x += CHUNK) {
        for (int z = 0; z < size.z + CHUNK; z += CHUNK) {
            vec3 step = vec3_of(lesser(x, size.x), 0, lesser(z, size.z));
            TRY(add_chunk(s, vec3_add(s->site.lo, step), "projectile.position", error));
        }
    }
    const tnt_flight *flight = &s->source->shot.played->flight;
    for (size_t i = 0; i < flight->state_count; i++)
        TRY(add_chunk(s, vec3_load(flight->states[i].position), "ticks", error));
    return TNT_OK;
}

/* The cannon, and a cell all round it so that no fence finds anything to join. */
static tnt_status find_site(script *s, tnt_message *error)
{
    const rehearsal *shot = &s->source->shot;
    const tnt_spec *spec = shot->spec;
    const block_set *blocks = &spec->blocks;
    game_rules rules = tnt_game_rules(spec->game);
    span heights = {rules.world_bottom, rules.world_top - 1};
    box3 cells = {vec3_floor(spec_start(spec)), vec3_floor(spec_start(spec))};
    for (size_t i = 0; i < shot->entity_count; i++)
        box_include(&cells, vec3_floor(shot->entities[i].position));
    for (size_t i = 0; i < blocks->count; i++) {
        vec3 cell = blocks->blocks[i].cell;
        if (cell.y < heights.lo || cell.y > heights.hi)
            return FAIL(error, block_outside_world, "blocks", EXACT(cell.y),
                        tnt_game_name(spec->game).text, EXACT(heights.lo), EXACT(heights.hi));
        box_include(&cells, cell);
    }
    TRY(tnt_check_site_size(&cells, blocks->count ? "blocks" : "charges", error));
    s->site = box_grown(&cells, 1);
    s->site.lo.y = greater(s->site.lo.y, greater(heights.lo, ceil(spec->ground)));
    s->site.hi.y = lesser(s->site.hi.y, heights.hi);
    return TNT_OK;
}

tnt_status tnt_script_init(script *s, const export_source *source, tnt_message *error)
{
    const rehearsal *shot = &source->shot;
    s->source = source;
    s->chunk_count = 0;
    double things = shot->charge_count + (double)source->placed.count;
    if (things > MAX_THINGS_PLACED)
        return FAIL(error, too_many_commands, "charges", BRIEF(things), BRIEF(MAX_THINGS_PLACED));
    for (int axis = 0; axis < AXES; axis++)
        if (fabs(shot->spec->velocity.axis[axis]) > FASTEST_SUMMON)
            return FAIL(error, too_fast_to_summon, "projectile.velocity", EXACT(FASTEST_SUMMON));
    tnt_warn_about_tnt_count(source->warnings,
                             shot->charge_count + (shot->spec->info.projectile == TNT_PRIMED_TNT));
    TRY(find_site(s, error));
    return find_chunks(s, error);
}

void tnt_script_forceload(const script *s, const char *action, text_buffer *out)
{
    for (size_t i = 0; i < s->chunk_count; i++)
        PUT(out, "forceload ", action, " ", EXACT(s->chunks[i].x), " ", EXACT(s->chunks[i].z),
            "\n");
}

void tnt_script_unless_loaded(const script *s, const char *command, text_buffer *out)
{
    for (size_t i = 0; i < s->chunk_count; i++)
        PUT(out, "execute unless loaded ", EXACT(s->chunks[i].x), " 0 ", EXACT(s->chunks[i].z),
            " run ", command, "\n");
}

/* From the top down, so that nothing is left to fall. */
static void clear_site(const box3 *site, text_buffer *out)
{
    vec3 size = vec3_sub(site->hi, site->lo);
    for (int y = 0; y <= size.y; y += FILL_SIDE) {
        for (int z = 0; z <= size.z; z += FILL_SIDE) {
            for (int x = 0; x <= size.x; x += FILL_SIDE) {
                vec3 hi = vec3_sub(site->hi, vec3_of(x, y, z));
                vec3 lo;
                for (int axis = 0; axis < AXES; axis++)
                    lo.axis[axis] = greater(hi.axis[axis] - (FILL_SIDE - 1), site->lo.axis[axis]);
                PUT(out, "fill ", tnt_cell_name(lo).text, " ", tnt_cell_name(hi).text,
                    " minecraft:air\n");
            }
        }
    }
}

void tnt_script_build(const script *s, text_buffer *out)
{
    const placing *placed = &s->source->placed;
    clear_site(&s->site, out);
    for (const placed_block *b = placed->blocks; b < placed->blocks + placed->count; b++)
        PUT(out, "setblock ", tnt_cell_name(b->cell).text, " ", b->state, "\n");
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

static void summon(const scene_entity *e, text_buffer *out)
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
        tnt_text_put(out, "BlockState:{Name:\"minecraft:sand\"},Time:1");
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
            summon(e, out);
}
