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

/* Charges that wait for a later tick need their chunks too. The others are dropped, since a pearl
 * may fly for a million ticks. */
static tnt_status follow_charges(shot_setup *setup, world *w, tnt_message *error)
{
    size_t kept = 0;
    for (size_t i = 0; i + 1 < w->entity_count; i++) {
        vec3 at = w->entities[i].position;
        if (w->entities[i].count == 0)
            continue;
        w->entities[kept++] = w->entities[i];
        TRY(add_chunks(setup, (box3){at, at}, ticking_margin(w->rules.release), "charges", error));
    }
    w->entities[kept] = w->entities[w->entity_count - 1];
    w->entity_count = kept + 1;
    return TNT_OK;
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
        TRY(follow_charges(setup, w, error));
        e = &w->entities[w->entity_count - 1];
        bool charges_wait = w->entity_count > 1;
        if (e->type != TNT_PRIMED_TNT && !charges_wait)
            w->ground = -INFINITY;
        bool is_past_t = w->tick > setup->ticks;
        if (is_past_t && !is_in_world(e->position))
            break;
        TRY(add_chunks(setup, (box3){e->position, e->position}, ticking_margin(w->rules.release),
                       "ticks", error));
        /* Old sand rests on a fence for good. */
        bool rests = e->on_ground && vec3_equal(e->position, before);
        bool is_lost = is_thrown(e->type) && before.y < w->rules.world_bottom - VOID_DEPTH;
        flies = charges_wait || (e->count > 0 && !(is_past_t && (rests || is_lost)));
    }
    setup->loaded_ticks = w->tick + SPARE_TICKS;
    return TNT_OK;
}

/* Shots part from the one that is followed as they go, by up to twice the radius that holds most.
 */
static tnt_status add_scattered_flight(shot_setup *setup, const tnt_flight *flight,
                                       tnt_message *error)
{
    const double widest = 96;
    double scatter = isnan(flight->spread->radius_95) ? 0 : 2 * flight->spread->radius_95;
    vec3 start = vec3_load(flight->machine->start);
    double range = greater(flight->machine->range, 1);
    for (size_t i = 0; i < flight->state_count; i++) {
        vec3 at = vec3_load(flight->states[i].position);
        double margin = lesser(scatter, widest) * lesser(level_distance(start, at) / range, 1);
        TRY(add_chunks(setup, (box3){at, at}, (int)margin + 1, "presses", error));
    }
    return TNT_OK;
}

static int64_t last_tick_of(const tnt_events *events)
{
    return events->count > 0 ? events->items[events->count - 1].tick : 0;
}

tnt_status tnt_follow_machine(shot_setup *setup, tnt_message *error)
{
    const int64_t shots = 20;
    const machine_inputs *inputs = &setup->spec->machine;
    tnt_flight *flight = NULL;
    tnt_message refusal;
    tnt_status status = tnt_replay_machine(setup->spec, shots, 1, &flight, &refusal);
    double last = DEFAULT_SCENE_TICKS;
    if (flight) {
        last = greater((double)flight->last_tick, (double)last_tick_of(&flight->machine->changes));
        last = greater(last, (double)last_tick_of(&flight->machine->explosions));
        status = add_scattered_flight(setup, flight, &refusal);
    }
    tnt_flight_free(flight);
    for (size_t i = 0; i < inputs->press_count; i++)
        last = greater(last, inputs->presses[i].tick + SPARE_TICKS);
    setup->loaded_ticks = (int)last + SPARE_TICKS;
    /* The game may well run what the replay cannot. */
    if (status == TNT_ERR_INPUT)
        SAY(tnt_warning_add(setup->warnings), flight_not_loaded, "presses", NULL);
    return status == TNT_OK || status == TNT_ERR_INPUT ? TNT_OK : OUT_OF_MEMORY(error);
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
