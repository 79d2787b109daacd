#include "mount/exposure/exposure.h"

#include "world/world.h"

/* Neighbouring rays cross much the same cells, so the newest are tried first. */
static size_t index_of(const blast_rays *rays, vec3 cell)
{
    for (size_t i = rays->cell_count; i-- > 0;)
        if (vec3_equal(rays->cells[i], cell))
            return i;
    return rays->cell_count;
}

void tnt_rays_init(blast_rays *rays, const game_rules *rules, vec3 feet, vec3 blast)
{
    box3 box = tnt_entity_box(TNT_PRIMED_TNT, feet);
    tnt_sample_points(rules, &box, rays->starts);
    rays->sees_outlines = rules->blasts_see_outlines;
    rays->blast = blast;
    rays->cell_count = 0;
    for (int ray = 0; ray < RAYS; ray++) {
        cell_walk w = tnt_walk_begin(rays->starts[ray], blast);
        do {
            size_t index = index_of(rays, w.cell);
            if (index == MOST_CROSSED)
                break;
            if (index == rays->cell_count) {
                rays->cells[rays->cell_count++] = w.cell;
                rays->crossing[index] = 0;
            }
            rays->crossing[index] |= 1U << ray;
        } while (tnt_walk_step(&w) >= 0);
    }
}

ray_set tnt_rays_crossing(const blast_rays *rays, vec3 cell)
{
    size_t index = index_of(rays, cell);
    return index < rays->cell_count ? rays->crossing[index] : 0;
}

static ray_set stopped_by_shape(const blast_rays *rays, size_t index, const shape *solid)
{
    ray_set stopped = 0;
    for (ray_set left = solid->count ? rays->crossing[index] : 0; left; left &= left - 1) {
        int ray = __builtin_ctz(left);
        if (tnt_ray_meets_shape(solid, rays->cells[index], rays->starts[ray],
                                vec3_sub(rays->blast, rays->starts[ray])))
            stopped |= 1U << ray;
    }
    return stopped;
}

ray_set tnt_rays_stopped_by_box(const blast_rays *rays, vec3 cell, box3 box)
{
    size_t index = index_of(rays, cell);
    return index < rays->cell_count ? stopped_by_shape(rays, index, &(shape){1, &box}) : 0;
}

ray_set tnt_rays_stopped_at(const blast_rays *rays, size_t index, const piece *p)
{
    return stopped_by_shape(rays, index, rays->sees_outlines ? &p->outline : &p->collision);
}

ray_set tnt_rays_stopped_by(const blast_rays *rays, const layout *l, size_t first)
{
    ray_set stopped = 0;
    for (const placement *p = l->items + first; p < l->items + l->count; p++) {
        size_t index = p->piece->collision.count || rays->sees_outlines ? index_of(rays, p->cell)
                                                                        : rays->cell_count;
        if (index < rays->cell_count)
            stopped |= tnt_rays_stopped_at(rays, index, p->piece);
    }
    return stopped;
}

ray_set tnt_rays_stopped_by_terrain(const blast_rays *rays, const building_site *site)
{
    ray_set stopped = 0;
    for (size_t i = 0; i < rays->cell_count && has_blocks(&site->terrain); i++) {
        const block *b = tnt_terrain_at(site, rays->cells[i]);
        if (b)
            stopped |= stopped_by_shape(rays, i, rays->sees_outlines ? &b->outline : &b->collision);
    }
    return stopped;
}
