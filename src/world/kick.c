#include "world/kick.h"

/* SplitMix64, from -1 to 1. */
static double next_random(uint64_t *state)
{
    uint64_t z = *state += 0x9E3779B97F4A7C15U;
    z = (z ^ z >> 30) * 0xBF58476D1CE4E5B9U;
    z = (z ^ z >> 27) * 0x94D049BB133111EBU;
    return (double)((z ^ z >> 31) >> 11) * 0x1p-52 - 1;
}

/* A point in a disc gives an even angle without trigonometry, whose bits differ by platform. */
vec3 tnt_random_kick(uint64_t *state)
{
    vec3 kick = VEC3_ZERO;
    while (vec3_length(kick) > 1 || vec3_length(kick) == 0) {
        kick.x = next_random(state);
        kick.z = next_random(state);
    }
    kick = vec3_scale(vec3_unit(kick), KICK_SIDEWAYS);
    return vec3_of(kick.x, KICK_UP, kick.z);
}
