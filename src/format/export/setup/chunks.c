/* The chunks that a shot needs loaded, and for how long. */
#include "format/export/setup/setup.h"

#define SPARE_TICKS 20
#define WORLD_EDGE 29999984
#define VOID_DEPTH 64 /* This far below the world, a pearl is removed. */
#define HIGHEST_SUMMON 20000000
#define CHUNK 16

static bool is_in_world(vec3 at)
{
    return greater(fabs(at.x), fabs(at.z)) < WORLD_EDGE && fabs(at.y) < HIGHEST_SUMMON;
}

static bool has_chunk(const shot_setup *setup, int32_t x, int32_t z)
{
    for (size_t i = setup->chunk_count; i-- > 0;)
        if (setup->chunks[i].x == x && setup->chunks[i].z == z)
            return true;
    return false;
}

static int32_t chunk_corner(double coordinate)
{
    return (int32_t)floor(coordinate / CHUNK) * CHUNK;
}

/* Those that `area` touches when it is widened by `margin`. */
static tnt_status add_chunks(shot_setup *setup, box3 area, int margin, const char *path,
                             tnt_message *error)
{
    vec3 furthest = box_farthest(&area);
    if (!is_in_world(furthest))
        return FAIL(error, shot_outside_world, path, tnt_cell_name(vec3_floor(furthest)).text);
    area = box_grown(&area, margin);
    for (int32_t x = chunk_corner(area.lo.x); x <= area.hi.x; x += CHUNK) {
        for (int32_t z = chunk_corner(area.lo.z); z <= area.hi.z; z += CHUNK) {
            if (has_chunk(setup, x, z))
                continue;
            if (setup->chunk_count == MAX_CHUNKS)
                return FAIL(error, too_many_chunks, path, BRIEF(MAX_CHUNKS));
            setup->chunks[setup->chunk_count++] = (chunk){x, z};
        }
    }
    return TNT_OK;
}

/* Before 1.14 an entity ticks only if all within 32 blocks of it is loaded. */
static int ticking_margin(game_release game)
{
    return game < RELEASE(1, 14, 0) ? 32 : 0;
}

/* The projectile needs the chunk in which it starts each tick, and the last is where it ends. Sand
 * and pearls fly on after T until they meet something, and the world's ground may lie lower than
 * the design's, so they are followed as if there were none. */
static tnt_status follow_projectile(shot_setup *setup, world *w, tnt_message *error)
{
    for (const scene_entity *s = setup->entities; s < setup->entities + setup->entity_count; s++)
        tnt_world_add(w, s->type, (int64_t)s->count, s->position, s->velocity, (int)s->fuse);
    entity *e = &w->entities[w->entity_count - 1];
    w->ground = setup->spec->ground;
    for (bool flies = true; flies;) {
        vec3 before = e->position;
        tnt_world_tick(w);
        /* The charges are gone, and a pearl may fly for a million ticks. */
        w->entities[0] = *e;
        w->entity_count = 1;
        e = w->entities;
        if (e->type != TNT_PRIMED_TNT)
            w->ground = -INFINITY;
        bool is_past_t = w->tick > setup->ticks;
        if (is_past_t && !is_in_world(e->position))
            break;
        TRY(add_chunks(setup, (box3){e->position, e->position}, ticking_margin(w->rules.release),
                       "ticks", error));
        /* Old sand rests on a fence for good. */
        bool rests = e->on_ground && vec3_equal(e->position, before);
        bool is_lost = is_thrown(e->type) && before.y < w->rules.world_bottom - VOID_DEPTH;
        flies = e->count > 0 && !(is_past_t && (rests || is_lost));
    }
    setup->loaded_ticks = w->tick + SPARE_TICKS;
    return TNT_OK;
}

tnt_status tnt_find_chunks(shot_setup *setup, tnt_message *error)
{
    const tnt_spec *spec = setup->spec;
    if (spec->info.is_machine)
        return add_chunks(setup, setup->cells, 0, "blocks", error);
    for (size_t i = setup->entity_count; i-- > 0;) {
        vec3 at = setup->entities[i].position;
        TRY(add_chunks(setup, (box3){at, at}, ticking_margin(spec->game), "projectile.position",
                       error));
    }
    TRY(add_chunks(setup, tnt_lane_bounds(setup), 0, "projectile.position", error));
    for (size_t i = 0; i < setup->block_count; i++) {
        vec3 cell = setup->blocks[i].cell;
        TRY(add_chunks(setup, (box3){cell, cell}, 0, "blocks", error));
    }
    world w;
    tnt_status status = tnt_world_init(&w, spec->game, &spec->blocks, setup->entity_count, error);
    if (status == TNT_OK)
        status = follow_projectile(setup, &w, error);
    tnt_world_release(&w);
    return status;
}
