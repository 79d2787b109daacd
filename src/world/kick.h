/* The velocity that priming gives TNT. */
#ifndef TNT_KICK_H
#define TNT_KICK_H

#include "model/vec3.h"

#include <stdint.h>

#define KICK_SIDEWAYS 0.02
#define KICK_UP ((double)0.2F)

/* Upwards, and sideways in a random direction. `state` starts as a seed. */
vec3 tnt_random_kick(uint64_t *state);

#endif
