/* The row of repeaters between lighting the charges and lighting the projectile. */
#ifndef TNT_REPEATERS_H
#define TNT_REPEATERS_H

#include <tntsolve/shot.h>

enum { TICKS_PER_SETTING = 2, LONGEST_SETTING = 4 };

typedef struct {
    size_t count;
    uint8_t settings[TNT_MAX_REPEATERS];
} repeater_row;

/* How to make that T, and the row that it takes: `built`, which may be empty, with few changes. */
tnt_timing tnt_time_row(const repeater_row *built, int64_t ticks, repeater_row *row);

#endif
