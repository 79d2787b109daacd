#include "model/vec3.h"

#include <tntsolve/shot.h>

enum { FEWEST_DECIMALS = 4, MOUNT_DECIMALS = 5, MOST_DECIMALS = 16 };

/* A push changes by at most 1/R + 1/8 for each block that its charge moves. */
int tnt_shot_decimals(const tnt_shot *shot, const tnt_spec_info *spec)
{
    if (shot->mount)
        return MOUNT_DECIMALS; /* The blocks do the measuring. */
    double leverage = 0;
    for (size_t k = 0; k < shot->charge_count; k++) {
        double eye = spec->projectile == TNT_PRIMED_TNT ? 0 : 0.85;
        double arm = greater(vec3_length(vec3_load(shot->charges[k]->offset)) - eye, 0.01);
        leverage +=
            (double)shot->charges[k]->count * (1 / arm + 0.125) * lesser((double)shot->ticks, 100);
    }
    double room = shot->miss <= spec->tolerance ? lesser(spec->tolerance - shot->miss, 0.01) : 0.01;
    int decimals = FEWEST_DECIMALS;
    while (decimals < MOST_DECIMALS && leverage * pow(10, -decimals) > room)
        decimals++;
    return decimals;
}
