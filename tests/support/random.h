/* Seeded random numbers that are the same everywhere (SplitMix64). */
#ifndef TEST_RANDOM_H
#define TEST_RANDOM_H

#include <stdbool.h>
#include <stdint.h>
#include <stdlib.h>

typedef struct {
    uint64_t state;
} rng;

static inline uint64_t random_bits(rng *r)
{
    uint64_t z = r->state += 0x9E3779B97F4A7C15U;
    z = (z ^ z >> 30) * 0xBF58476D1CE4E5B9U;
    z = (z ^ z >> 27) * 0x94D049BB133111EBU;
    return z ^ z >> 31;
}

static inline double uniform(rng *r, double lo, double hi)
{
    return lo + (hi - lo) * (double)(random_bits(r) >> 11) * 0x1p-53;
}

/* Both ends included. */
static inline int between(rng *r, int lo, int hi)
{
    return lo + (int)(random_bits(r) % (uint64_t)(hi - lo + 1));
}

static inline bool chance(rng *r, double probability)
{
    return uniform(r, 0, 1) < probability;
}

/* TNT_TEST_SCALE multiplies the number of cases of every property test. */
static inline int scaled(int cases)
{
    const char *scale = getenv("TNT_TEST_SCALE");
    return scale ? (int)(cases * strtod(scale, NULL)) : cases;
}

#endif
