/* What a builder can change in a machine. A setting is an array with a value for each knob. */
#ifndef TNT_KNOBS_H
#define TNT_KNOBS_H

#include "spec/spec.h"
#include "world/catalogue.h"

enum { LONGEST_DELAY = 4, MOST_SEATS = 7 };

typedef enum {
    KNOB_SEAT,  /* The block under the projectile: 0 as built, or one of the others. */
    KNOB_DELAY, /* The sum of the delays of repeaters that act alike, as those in a row do. */
    KNOB_LOAD,  /* 1 if a dispenser is loaded, or 0. */
} knob_kind;

typedef struct knob_part {
    const block *block;
    int built;              /* Its share of the knob's value, in the machine as it stands. */
    int now;                /* And in the simulator. */
    struct knob_part *next; /* Of the same knob. */
    char (*states)[MAX_STATE_BYTES + 20]; /* Of a repeater, for each delay. */
} knob_part;

typedef struct {
    knob_kind kind;
    int least, most, built;
    knob_part *parts;
} knob;

typedef struct {
    size_t count, part_count;
    knob *knobs; /* The delays, the loads from the nearest to the projectile, and the seat. */
    knob_part *parts;
    int full_load; /* The TNT that an empty dispenser is given. */
} knob_set;

/* How many seats there are to try in place of this block. */
int tnt_other_seats(const block *b);

void tnt_knobs_release(knob_set *set);

/* Gives a repeater's part its `built` and its `states`. */
tnt_status tnt_part_read_repeater(knob_part *part, tnt_message *error);

tnt_status tnt_part_set(const knob_set *set, knob_kind kind, knob_part *part, int value, machine *m,
                        tnt_message *error);
tnt_status tnt_knobs_set(const knob_set *set, const int *setting, machine *m, tnt_message *error);

/* Gives a setting this many of the dispensers that may be empty. Those that are loaded as built are
 * the last to be emptied, and of those the nearest. */
void tnt_knobs_load(const knob_set *set, size_t loaded, int *setting);

/* The fewest blocks that a builder has to touch to give a knob this value. */
size_t tnt_knob_change_count(const knob *k, int value);

/* Lists the parts that a setting changes, or all of them, and returns how many. */
size_t tnt_knobs_describe(const knob_set *set, const int *setting, bool lists_all,
                          tnt_change *changes, const tnt_change **list);

#endif
