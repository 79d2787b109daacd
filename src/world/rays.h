/* Whether a straight line meets a block, and how much of an entity a blast can see. */
#ifndef TNT_RAYS_H
#define TNT_RAYS_H

#include "world/blocks.h"
#include "world/rules.h"

/* The first block that the game finds on the way, or NULL. */
const block *tnt_ray_block(const game_rules *rules, const block_set *blocks, bool outlines,
                           vec3 from, vec3 to);

/* The test that a pearl makes of an entity's box. */
bool tnt_ray_meets_box(const game_rules *rules, const box3 *box, vec3 from, vec3 to);

/* The share of a box's sample points that have a clear line to `centre`, as a float. */
double tnt_exposure(const game_rules *rules, const block_set *blocks, const box3 *box, vec3 centre);

#endif
