/* An arc is one allowed T, with what the flight needs of the launch velocity. */
#ifndef TNT_ARCS_H
#define TNT_ARCS_H

#include "shot/cannon.h"

/* In ascending T, and in separate arrays so that a loop over them vectorises. */
typedef struct {
    size_t count;
    double *ticks;
    double *reach;
    double *inverse; /* 1/reach */
    double *rise;    /* The upward launch velocity that ends at the starting height. */
    /* The upward launch velocities that keep between the floor and the ceiling: all that the
     * ranker accepts, and a slightly narrower span to aim within. */
    span *allowed_lift;
    span *aimed_lift;
} arc_table;

/* Leaves out the T at which no flight can keep within `heights`. */
tnt_status tnt_arcs_init(arc_table *arcs, const cannon *gun, const quantity *ticks, span heights,
                         tnt_message *error);
/* The first arc of at least this many ticks, or else the last. */
size_t tnt_arcs_find(const arc_table *arcs, double ticks);

static inline vec3 arc_landing(const arc_table *arcs, size_t arc, motion launch)
{
    launch.velocity.y -= arcs->rise[arc];
    return vec3_add_scaled(launch.position, arcs->reach[arc], launch.velocity);
}

void tnt_arcs_release(arc_table *arcs);

#endif
