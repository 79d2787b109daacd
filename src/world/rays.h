/* Whether a straight line meets a block, and how much of an entity a blast can see. */
#ifndef TNT_RAYS_H
#define TNT_RAYS_H

#include "world/blocks.h"
#include "world/rules.h"
#include "world/shadow.h"

/* The first block that the game finds on the way, or NULL. */
const block *tnt_ray_block(const game_rules *rules, const block_set *blocks, bool outlines,
                           vec3 from, vec3 to, vec3 *cell);

/* The test that a pearl makes of an entity's box. */
bool tnt_ray_meets_box(const game_rules *rules, const box3 *box, vec3 from, vec3 to);

/* The cells that a ray crosses, as the game finds them from 1.14. */
typedef struct {
    vec3 cell;
    vec3 sign, stride, crossing;
} cell_walk;

cell_walk tnt_walk_begin(vec3 from, vec3 to);

/* Moves on to the next cell, and returns the axis that it moved along, or -1 at the end. */
int tnt_walk_step(cell_walk *w);

/* The test that the walk makes of each cell's shape. */
bool tnt_ray_meets_shape(const shape *s, vec3 cell, vec3 from, vec3 way);

/* The points of a box from which a blast's rays start. Returns how many. */
int tnt_sample_points(const game_rules *rules, const box3 *box, vec3 points[MAX_SAMPLE_POINTS]);

/* The share of a box's sample points that have a clear line to `centre`, as a float. */
double tnt_exposure(const game_rules *rules, const block_set *blocks, const box3 *box, vec3 centre);

#endif
