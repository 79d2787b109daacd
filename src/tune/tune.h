/* A machine in its own knobs. docs/tune.md has the method. */
#ifndef TNT_TUNE_H
#define TNT_TUNE_H

#include "rank/source.h"

#include <tntsolve/table.h>

/* Of `gun` it uses only the spec. */
source_maker tnt_machine_source;

typedef struct machine_table machine_table;

/* As tnt_table_create, except that `*table` is to be freed even on failure. */
tnt_status tnt_machine_table_create(const tnt_spec *spec, const tnt_options *watch,
                                    machine_table **table, tnt_message *error);
void tnt_machine_table_free(machine_table *table);
const tnt_table_row *tnt_machine_table_next(machine_table *table);

/* wired.c: a machine whose pistons seat one stack and the projectile, so that it does not scatter.
 * Its knobs come down to a count and a T. */

typedef struct wired_knobs wired_knobs;

typedef struct {
    int least, most, built;
} knob_range;

typedef struct {
    vec3 feed;               /* The projectile's dispenser. */
    vec3 start, charges;     /* Their feet, seated. */
    vec3 push;               /* Of one charge. */
    box3 cells;              /* Round all that acts, and what that stands on. */
    int dispensers;          /* The charges'. */
    int charges_lit;         /* The tick. */
    knob_range count, ticks; /* As far as the spec lets them vary. T goes in steps of 2. */
} wired_shot;

/* `*shot` is NULL if it is another kind of machine. `*found` is to be freed even on failure. */
tnt_status tnt_wired_knobs_find(const tnt_spec *spec, wired_knobs **found, const wired_shot **shot,
                                tnt_message *error);
void tnt_wired_knobs_free(wired_knobs *knobs);

/* The fewest dispensers and repeaters to touch for this count and T: how many, and which. */
size_t tnt_wired_change_count(const wired_knobs *knobs, int count, int ticks);
size_t tnt_wired_changes(const wired_knobs *knobs, int count, int ticks, tnt_change *changes,
                         const tnt_change **list);
size_t tnt_wired_most_changes(const wired_knobs *knobs);

#endif
