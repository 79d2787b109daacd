#include "mount/exposure/exposure.h"

#include "world/world.h"

/* The rays that share each start on each axis. */
static const ray_set STARTING_AT[AXES][SAMPLES] = {{0777, 0777000, 0777000000},
                                                   {07007007, 070070070, 0700700700},
                                                   {0111111111, 0222222222, 0444444444}};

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
    vec3 starts[MAX_SAMPLE_POINTS];
    tnt_sample_points(rules, &box, starts);
    for (int axis = 0; axis < AXES; axis++) {
        for (int i = 0; i < SAMPLES; i++) {
            rays->starts[axis][i] = starts[__builtin_ctz(STARTING_AT[axis][i])].axis[axis];
            rays->ways[axis][i] = blast.axis[axis] - rays->starts[axis][i];
        }
    }
    rays->feet = feet;
    rays->sees_outlines = rules->blasts_see_outlines;
    rays->blast = blast;
    rays->cell_count = 0;
    for (int ray = 0; ray < RAYS; ray++) {
        cell_walk w = tnt_walk_begin(starts[ray], blast);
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

/* These three make the sums of tnt_ray_meets_shape. Each sum involves only one or two axes, and so
 * serves nine rays or three. */

static ray_set starting_inside(const blast_rays *rays, vec3 cell, const box3 *box, ray_set among)
{
    for (int axis = 0; axis < AXES && among; axis++) {
        for (int i = 0; i < SAMPLES; i++) {
            double at = rays->starts[axis][i] + 0.001 * rays->ways[axis][i] - cell.axis[axis];
            if (at < box->lo.axis[axis] || at >= box->hi.axis[axis])
                among &= ~STARTING_AT[axis][i];
        }
    }
    return among;
}

/* Those that are within the box's extent on one axis, once they have gone this share of the way. */
static ray_set abreast(const blast_rays *rays, const box3 *box, int axis, double share)
{
    ray_set within = 0;
    for (int i = 0; i < SAMPLES; i++) {
        double at = rays->starts[axis][i] + share * rays->ways[axis][i];
        bool is_within = (box->lo.axis[axis] - EPSILON < at) & (at < box->hi.axis[axis] + EPSILON);
        within |= STARTING_AT[axis][i] * is_within;
    }
    return within;
}

static ray_set entering(const blast_rays *rays, const box3 *box, ray_set among)
{
    ray_set entered = 0;
    for (int axis = 0; axis < AXES; axis++) {
        for (int i = 0; i < SAMPLES; i++) {
            ray_set alike = among & ~entered & STARTING_AT[axis][i];
            double way = rays->ways[axis][i];
            if (!alike || !(fabs(way) > EPSILON))
                continue;
            double share = ((way > 0 ? box->lo : box->hi).axis[axis] - rays->starts[axis][i]) / way;
            if (share > 0 && share < 1)
                entered |= alike & abreast(rays, box, (axis + 1) % AXES, share) &
                           abreast(rays, box, (axis + 2) % AXES, share);
        }
    }
    return entered;
}

static ray_set stopped_by_shape(const blast_rays *rays, size_t index, const shape *solid)
{
    vec3 cell = rays->cells[index];
    ray_set clear = rays->crossing[index];
    for (size_t i = 0; i < solid->count && clear; i++) {
        box3 placed = box_moved(&solid->boxes[i], cell);
        clear &= ~entering(rays, &placed, clear);
        clear &= ~starting_inside(rays, cell, &solid->boxes[i], clear);
    }
    return rays->crossing[index] & ~clear;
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
