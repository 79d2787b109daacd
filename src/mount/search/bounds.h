/* What a shot of one T has to be like in order to leave its seat, reach the target and rank. */
#ifndef TNT_MOUNT_BOUNDS_H
#define TNT_MOUNT_BOUNDS_H

#include "mount/search/search.h"

/* A shot flies `scale` times its offset, less the drop. Its climb is the upward part of that. */
typedef struct {
    int ticks;
    flight_terms terms;
    box3 goal; /* Every landing that some site puts on the target: from home, less the drop. */
    double height,
        headroom;        /* From the target's foot: to its top, and to the highest it may fly. */
    double window;       /* No miss beyond this would rank. */
    double level_window; /* Nor one beyond this as seen from above. */
    double most_charges, most_sensitivity;
    double depth;   /* The most by which a floor may cut its fall short, which steadies it. */
    span distances; /* Between the projectile and the blast. */
    span scales;
    span climbs[STEPS_PER_CELL + 1]; /* By the projectile's level. */
    span climb;                      /* At any level. */
    /* The levels from which it can get away, by the side and face of the wall that it has on its
     * faster axis. */
    level_set leaving[SIDES][STEPS_PER_CELL];
} arc_bounds;

static inline bool is_empty_span(span s)
{
    return !(s.lo <= s.hi);
}

static inline span common_span(span a, span b)
{
    return (span){greater(a.lo, b.lo), lesser(a.hi, b.hi)};
}

static inline span span_of_both(span a, span b)
{
    return (span){lesser(a.lo, b.lo), greater(a.hi, b.hi)};
}

#define NO_SPAN ((span){INFINITY, -INFINITY})

/* These return false if there is no such shot. The second follows a change in the ranking. */
bool tnt_arc_bounds_init(arc_bounds *b, mount_search *s, int ticks);
bool tnt_arc_bounds_tighten(arc_bounds *b, mount_search *s);

#endif
