/* A blast: its pushes, and the blocks that it could break. */
#include "machine/physics/entities.h"

#include "world/blast.h"
#include "world/rays.h"

/* A blast sends rays through the surface of a cube of 16 points a side. Each starts with a random
 * strength of less than this, and is tested after every stride. */
#define MOST_STRENGTH 5.2F
#define STRIDE 0.3F
#define LOSS_PER_STRIDE 0.22500001F
#define BREAKING_REACH 7.0
#define HALF_DIAGONAL 0.87
enum { RAY_GRID = 16 };

static double cast_rays(level *l, const body *b, vec3 centre)
{
    vec3 points[MAX_SAMPLE_POINTS];
    int count = tnt_sample_points(&l->rules, &b->box, points);
    int clear = 0;
    cell met;
    for (int i = 0; i < count; i++)
        clear += !tnt_ray_stops(l, points[i], centre, b->position.y, false, &met);
    return (double)((float)clear / (float)count);
}

static bool has_box(const body *b, const box3 *box)
{
    return vec3_equal(box->lo, b->box.lo) && vec3_equal(box->hi, b->box.hi);
}

/* Entities on one spot are exposed alike, and to each blast of a stack. */
static double exposure_of(level *l, const body *b, vec3 centre)
{
    known_exposure *known = l->entities->exposures;
    for (const known_exposure *k = known; k < known + 2; k++)
        if (k->edits == l->edits && has_box(b, &k->box) && vec3_equal(k->centre, centre))
            return k->share;
    known[1] = known[0];
    known[0] = (known_exposure){l->edits, b->box, centre, cast_rays(l, b, centre)};
    return known[0].share;
}

static void note_push(level *l, const body *b, vec3 push)
{
    machine_entity *record = &l->entities->records.items[b->index];
    if (record->push_count++ == 0) {
        record->first_push_tick = l->tick;
        record->pushed_at = b->position;
    }
    record->last_push_tick = l->tick;
    record->push = vec3_add(record->push, push);
}

static void push_bodies(level *l, vec3 centre)
{
    size_t count;
    body *bodies = tnt_bodies(l, &count);
    l->steps += 2 * count;
    for (body *b = bodies; b < bodies + count; b++) {
        blast_line line;
        if (b->is_gone || !blast_reaches(&l->rules, b->type, b->position, centre, &line))
            continue;
        vec3 push = blast_push(&line, exposure_of(l, b, centre));
        b->velocity = vec3_add(b->velocity, push);
        if (!vec3_equal(push, VEC3_ZERO))
            note_push(l, b, push);
    }
}

static float resistance_of(const state *s)
{
    return isnan(s->block.blast_resistance) ? 6 : (float)s->block.blast_resistance;
}

/* Follows one ray at its strongest, for as long as it could find a block nearer than `nearest`. The
 * ground and the terrain weaken it, but are no part of the machine. */
static void follow_ray(level *l, machine_blast *blast, vec3 way, double *nearest)
{
    double length = vec3_length(way);
    vec3 stride =
        vec3_scale(vec3_of(way.x / length, way.y / length, way.z / length), (double)STRIDE);
    vec3 place = blast->centre;
    float strength = MOST_STRENGTH;
    for (int i = 0; strength > 0 && i * (double)STRIDE - HALF_DIAGONAL < *nearest; i++) {
        cell at = cell_of(place);
        const state *s = state_at(l, at);
        if (!state_has(s, IS_AIR)) {
            strength -= (resistance_of(s) + 0.3F) * 0.3F;
            vec3 middle = vec3_of(at.x + 0.5, at.y + 0.5, at.z + 0.5);
            double distance = vec3_length(vec3_sub(middle, blast->centre));
            if (strength > 0 && distance < *nearest && slot_of(l, cell_key(at))->state) {
                *nearest = distance;
                blast->endangered = s->block.state;
                blast->endangered_cell = cell_corner(at);
            }
        }
        strength -= LOSS_PER_STRIDE;
        place = vec3_add(place, stride);
        l->steps++;
    }
}

static double ray_component(int index)
{
    return (double)((float)index / (RAY_GRID - 1) * 2 - 1);
}

static void find_endangered(level *l, machine_blast *blast)
{
    box3 used = {cell_corner(l->lowest), vec3_add(cell_corner(l->highest), vec3_of(1, 1, 1))};
    if (box_distance(&used, blast->centre) > BREAKING_REACH ||
        box_distance(&l->entities->machine_space, blast->centre) > BREAKING_REACH)
        return;
    double nearest = INFINITY;
    for (int i = 0; i < RAY_GRID; i++) {
        for (int j = 0; j < RAY_GRID; j++) {
            bool is_on_side = i % (RAY_GRID - 1) == 0 || j % (RAY_GRID - 1) == 0;
            for (int k = 0; k < RAY_GRID; k += is_on_side ? 1 : RAY_GRID - 1)
                follow_ray(l, blast, vec3_of(ray_component(i), ray_component(j), ray_component(k)),
                           &nearest);
        }
    }
}

void tnt_explode(level *l, const body *source)
{
    struct entities *all = l->entities;
    machine_blast blast = {.tick = l->tick, .centre = source->position, .entity = source->index};
    blast.centre.y += GAME_BLAST_HEIGHT;
    bool is_wet = state_at(l, cell_of(blast.centre))->block.is_wet;
    all->records.items[source->index].exploded_in_water = is_wet;
    if (!is_wet)
        find_endangered(l, &blast);
    push_bodies(l, blast.centre);
    if (HAS_ROOM(l, all->blasts))
        all->blasts.items[all->blasts.count++] = blast;
}
