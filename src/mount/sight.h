/* The 27 rays from the projectile to the blast, and the set of them that each block would stop. */
#ifndef TNT_SIGHT_H
#define TNT_SIGHT_H

#include "mount/layout.h"
#include "world/rays.h"

enum { MOST_CROSSED = 96 };
#define RAYS 27

typedef uint32_t ray_set;

typedef struct {
    bool sees_outlines;
    vec3 starts[MAX_SAMPLE_POINTS];
    vec3 blast;
    size_t cell_count;
    vec3 cells[MOST_CROSSED];
    ray_set crossing[MOST_CROSSED]; /* The rays that cross each. */
} sight;

void tnt_sight_init(sight *s, const game_rules *rules, vec3 feet, vec3 blast);

ray_set tnt_sight_crossing(const sight *s, vec3 cell);

/* `box` is within the cell, and measured from its lowest corner. */
ray_set tnt_sight_stopped_by_box(const sight *s, vec3 cell, box3 box);

/* The rays that a piece would stop in the crossed cell of this index. */
ray_set tnt_sight_stopped_at(const sight *s, size_t index, const piece *p);

/* Those that the layout's blocks stop, from the `first` on. */
ray_set tnt_sight_stopped_by(const sight *s, const layout *l, size_t first);
ray_set tnt_sight_stopped_by_terrain(const sight *s, const building_plot *plot);

static inline int ray_count(ray_set rays)
{
    return __builtin_popcount(rays);
}

#endif
