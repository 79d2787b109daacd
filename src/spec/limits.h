/* The largest input accepted. docs/spec.md lists these. */
#ifndef TNT_LIMITS_H
#define TNT_LIMITS_H

#include "base/number_rule.h"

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

#define COORDINATE_RULE ((number_rule){-MAX_COORDINATE, MAX_COORDINATE, false})
#define COUNT_RULE ((number_rule){0, MAX_COUNT, true})
#define TOTAL_RULE ((number_rule){0, (double)MAX_COUNT * MAX_STACKS, true})
#define TICKS_RULE ((number_rule){1, MAX_TICKS, true})
/* TNT that is there in tick 1 has no longer a fuse. */
#define STAGE_RULE ((number_rule){1, 80, true})
#define TOLERANCE_RULE ((number_rule){0, MAX_COORDINATE, false})
#define FRACTION_RULE ((number_rule){0, 1, false})

#endif
