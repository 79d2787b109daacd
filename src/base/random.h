/* Repeatable random numbers for the searches that sample. */
#ifndef TNT_RANDOM_H
#define TNT_RANDOM_H

#include <stddef.h>
#include <stdint.h>

/* From 0 to just under 1, by Knuth's congruence. */
static inline double random_fraction(uint64_t *state)
{
    *state = *state * 6364136223846793005U + 1442695040888963407U;
    return (double)(*state >> 11) * 0x1p-53;
}

/* From 0 to `count` - 1; 0 if `count` is 0. */
static inline size_t random_below(uint64_t *state, size_t count)
{
    return (size_t)(random_fraction(state) * (double)count);
}

#endif
