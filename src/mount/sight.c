#include "mount/sight.h"

#include "world/world.h"

/* Neighbouring rays cross much the same cells, so the newest are tried first. */
static size_t index_of(const sight *s, vec3 cell)
{
    for (size_t i = s->cell_count; i-- > 0;)
        if (vec3_equal(s->cells[i], cell))
            return i;
    return s->cell_count;
}

void tnt_sight_init(sight *s, const game_rules *rules, vec3 feet, vec3 blast)
{
    box3 box = tnt_entity_box(TNT_PRIMED_TNT, feet);
    tnt_sample_points(rules, &box, s->starts);
    s->sees_outlines = rules->blasts_see_outlines;
    s->blast = blast;
    s->cell_count = 0;
    for (int ray = 0; ray < RAYS; ray++) {
        cell_walk w = tnt_walk_begin(s->starts[ray], blast);
        do {
            size_t index = index_of(s, w.cell);
            if (index == MOST_CROSSED)
                break;
            if (index == s->cell_count) {
                s->cells[s->cell_count++] = w.cell;
                s->crossing[index] = 0;
            }
            s->crossing[index] |= 1U << ray;
        } while (tnt_walk_step(&w) >= 0);
    }
}

ray_set tnt_sight_crossing(const sight *s, vec3 cell)
{
    size_t index = index_of(s, cell);
    return index < s->cell_count ? s->crossing[index] : 0;
}

static ray_set stopped_by_shape(const sight *s, size_t index, const shape *solid)
{
    ray_set stopped = 0;
    for (ray_set left = solid->count ? s->crossing[index] : 0; left; left &= left - 1) {
        int ray = __builtin_ctz(left);
        if (tnt_ray_meets_shape(solid, s->cells[index], s->starts[ray],
                                vec3_sub(s->blast, s->starts[ray])))
            stopped |= 1U << ray;
    }
    return stopped;
}

ray_set tnt_sight_stopped_by_box(const sight *s, vec3 cell, box3 box)
{
    size_t index = index_of(s, cell);
    return index < s->cell_count ? stopped_by_shape(s, index, &(shape){1, &box}) : 0;
}

ray_set tnt_sight_stopped_at(const sight *s, size_t index, const piece *p)
{
    return stopped_by_shape(s, index, s->sees_outlines ? &p->outline : &p->collision);
}

ray_set tnt_sight_stopped_by(const sight *s, const layout *l, size_t first)
{
    ray_set stopped = 0;
    for (const placement *p = l->items + first; p < l->items + l->count; p++) {
        size_t index =
            p->piece->collision.count || s->sees_outlines ? index_of(s, p->cell) : s->cell_count;
        if (index < s->cell_count)
            stopped |= tnt_sight_stopped_at(s, index, p->piece);
    }
    return stopped;
}

ray_set tnt_sight_stopped_by_terrain(const sight *s, const building_plot *plot)
{
    ray_set stopped = 0;
    for (size_t i = 0; i < s->cell_count && plot->terrain.count > 0; i++) {
        const block *b = tnt_terrain_at(plot, s->cells[i]);
        if (b)
            stopped |= stopped_by_shape(s, i, s->sees_outlines ? &b->outline : &b->collision);
    }
    return stopped;
}
