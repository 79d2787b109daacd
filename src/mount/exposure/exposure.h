/* How much of the blast the blocks between the two seats leave. */
#ifndef TNT_MOUNT_EXPOSURE_H
#define TNT_MOUNT_EXPOSURE_H

#include "mount/layout/layout.h"
#include "world/rays.h"

/* rays.c: the 27 rays from the projectile to the blast, and those that a block stops. */

enum { MOST_CROSSED = 96, SAMPLES = 3 };
#define RAYS TNT_EXPOSURE_RAYS

typedef uint32_t ray_set;

typedef struct {
    bool sees_outlines;
    vec3 feet, blast;
    /* A ray starts at one of these on each axis, and its number has z running fastest. */
    double starts[AXES][SAMPLES], ways[AXES][SAMPLES];
    size_t cell_count;
    vec3 cells[MOST_CROSSED];
    ray_set crossing[MOST_CROSSED]; /* The rays that cross each. */
} blast_rays;

void tnt_rays_init(blast_rays *rays, const game_rules *rules, vec3 feet, vec3 blast);

ray_set tnt_rays_crossing(const blast_rays *rays, vec3 cell);

/* `box` is within the cell, and measured from its lowest corner. */
ray_set tnt_rays_stopped_by_box(const blast_rays *rays, vec3 cell, box3 box);

/* The rays that a piece would stop in the crossed cell of this index. */
ray_set tnt_rays_stopped_at(const blast_rays *rays, size_t index, const piece *p);

/* Those that the layout's blocks stop, from the `first` on. */
ray_set tnt_rays_stopped_by(const blast_rays *rays, const layout *l, size_t first);
ray_set tnt_rays_stopped_by_terrain(const blast_rays *rays, const building_site *site);

static inline int ray_count(ray_set rays)
{
    return __builtin_popcount(rays);
}

/* shields.c: blocks added only to lower the exposure. */

enum { MOST_SHIELD_CHOICES = 512, MOST_SHIELDS_ADDED = 2 };

typedef struct {
    const piece *piece;
    ray_set stopped;
    uint32_t cell; /* Among those that the rays cross. */
} shield_choice;

typedef struct {
    const blast_rays *rays;
    size_t count;
    shield_choice choices[MOST_SHIELD_CHOICES];
} shield_set;

/* Lists the shields that fit beside the blocks of `base`, in the cells that a `wanted` ray crosses.
 * The existing mount's come first. */
void tnt_shields_init(shield_set *set, const blast_rays *rays, layout *base, ray_set wanted,
                      uint64_t *steps);

/* Adds at most `most`, so that `wanted` rays are stopped in all. On failure nothing has changed. */
bool tnt_shields_add(const shield_set *set, layout *mount, ray_set *stopped, int wanted, int most,
                     uint64_t *steps);

#endif
