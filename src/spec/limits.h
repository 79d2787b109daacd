/* The largest input accepted. docs/spec.md lists these. */
#ifndef TNT_LIMITS_H
#define TNT_LIMITS_H

#define MAX_COORDINATE 1e9
#define MAX_SPEED 1e6
/* A bank keeps a bit for each switch and each count up to its largest. */
#define MAX_SWITCH_BITS 1e9
#define MIN_STEP 1e-6
#define MIN_TOLERANCE 1e-7
/* Misses are compared after rounding to this. */
#define MISS_RESOLUTION 1e-7
/* Rounding may put a flight that just touches a floor or ceiling this far past it. */
#define HEIGHT_SLACK 1e-9

enum {
    MAX_SEARCHED_STACKS = 256,
    MAX_LISTED_STACKS = 400000, /* Over all the solutions of one answer. */
    MAX_MODES = 256,
    MAX_CHOICES = 100000,
    MAX_SWITCHES = 64,
    MAX_NAME_BYTES = 100,
};
#define MAX_TICKS 100000
#define MAX_STACKS 10000
#define MAX_COUNT 10000000

#endif
