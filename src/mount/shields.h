/* Blocks added only to lower the exposure. */
#ifndef TNT_SHIELDS_H
#define TNT_SHIELDS_H

#include "mount/sight.h"

enum { MOST_SHIELD_CHOICES = 512, MOST_SHIELDS_ADDED = 2 };

typedef struct {
    const piece *piece;
    ray_set stopped;
    uint32_t cell; /* Among those that the rays cross. */
} shield_choice;

typedef struct {
    const sight *sight;
    size_t count;
    shield_choice choices[MOST_SHIELD_CHOICES];
} shield_set;

/* Lists the shields that fit beside the blocks of `base`. Those of the standing mount come first.
 */
void tnt_shields_init(shield_set *set, const sight *s, layout *base, uint64_t *steps);

/* Adds at most `most`, so that `wanted` rays are stopped in all. On failure nothing has changed. */
bool tnt_shields_add(const shield_set *set, layout *mount, ray_set *stopped, int wanted, int most,
                     uint64_t *steps);

#endif
