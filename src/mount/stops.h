/* The offsets that blocks can hold. Along each axis, TNT stops at only a few places in a cell, so
 * an offset's component is one of the differences between two such stops. */
#ifndef TNT_STOPS_H
#define TNT_STOPS_H

#include "mount/layout.h"

/* Where seated TNT is along one axis. */
typedef struct {
    int8_t cell; /* The priming cell. */
    int8_t way;  /* Of the shove, 1 or -1; 0 for the height. */
    int8_t step; /* The wall's face, or the floor's level. */
} stop;

/* Of its feet, counted from the site. */
static inline double stop_position(stop s, double site)
{
    if (s.way == 0)
        return site + s.cell + level_height(s.step);
    return site + s.cell + 0.5 + s.way * (0.5 + (double)s.step / STEPS_PER_CELL) -
           s.way * TNT_WIDTH / 2;
}

/* Its step is not known. */
static inline stop existing_stop(const existing_mount *mount, int seat, int axis)
{
    return (stop){(int8_t)mount->primed[seat].axis[axis], (int8_t)mount->shoves[seat].axis[axis],
                  0};
}

typedef struct {
    double offset;
    double start; /* The projectile's position. */
    stop stops[SEATS];
} stop_pair;

#define BUCKETS_PER_BLOCK 256
enum { BUCKETS = 16 * BUCKETS_PER_BLOCK };

typedef struct {
    size_t count;
    stop_pair *pairs;            /* By ascending offset. */
    uint32_t first[BUCKETS + 2]; /* Where each bucket of offsets starts. */
} stop_axis;

/* `offsets` are those allowed. With `kept`, only the stops that have its cells and ways; otherwise
 * the projectile's feet are in the site. */
tnt_status tnt_stops_init(stop_axis *s, const kit *k, int axis, span offsets, double blast_height,
                          const existing_mount *kept, tnt_message *error);

/* The pairs whose offsets lie in a span. Returns how many. */
size_t tnt_stops_within(const stop_axis *s, span offsets, const stop_pair **first);

#endif
