/* Settings fired on the machine, and the work that this may take. */
#ifndef TNT_TRIALS_H
#define TNT_TRIALS_H

#include "replay/machine_shot.h"
#include "tune/knobs.h"
#include "tune/tune.h"

#include <tntsolve/solve.h>

/* A shot as the formulas see it. */
typedef struct {
    vec3 start, push;
    double ticks;
    vec3 landing;
} launch;

static inline launch launch_add_scaled(launch a, double factor, const launch *b)
{
    return (launch){vec3_add_scaled(a.start, factor, b->start),
                    vec3_add_scaled(a.push, factor, b->push), a.ticks + factor * b->ticks,
                    vec3_add_scaled(a.landing, factor, b->landing)};
}

/* Means over the shots that had a projectile. */
typedef struct {
    launch launch;
    vec3 velocity;
    double charges, apex;
} mean_shot;

/* One setting, and its shots so far. */
typedef struct {
    size_t index, change_count;
    bool is_barred;      /* It broke a limit of the spec's, or of the simulator's. */
    bool is_cut_short;   /* A projectile outlasted the ticks played, which bars it too. */
    bool ignores_damage; /* Otherwise it fires no more once it could have damaged the cannon. */
    bool was_centre;
    uint64_t seed;
    machine_volley volley;
    mean_shot mean;
    tnt_projectile projectile;
    int setting[];
} trial;

typedef struct {
    const tnt_spec *spec;
    const tnt_options *options;
    const box3 *target; /* NULL for a table. */
    machine *machine;
    knob_set knobs;
    int *setting; /* Scratch. */
    size_t trial_count, trial_capacity;
    trial **trials; /* The first is the machine as it stands. */
    uint64_t work, last_progress;
    uint64_t shots, shot_work;
    double best_miss;
    bool cancelled;
    uint64_t last_shot; /* Once cancelled, none is fired beyond this many. */
    bool seeks_wired, is_wired;
    wired_shot wired;
} tuner;

enum { MOST_SHOTS = 10000 }; /* Of one setting. */

/* Finds the knobs, and makes the first trial. Release it even if this fails. */
tnt_status tnt_tuner_init(tuner *t, const tnt_spec *spec, const tnt_options *options,
                          const box3 *target, tnt_message *error);

/* The same, but it finds knobs only if the machine `is_wired`, and then only those of its count and
 * T. */
tnt_status tnt_tuner_init_wired(tuner *t, const tnt_spec *spec, const tnt_options *options,
                                tnt_message *error);
void tnt_tuner_release(tuner *t);

/* find_knobs.c */
tnt_status tnt_find_knobs(tuner *t, tnt_message *error);

/* wired.c, with every dispenser loaded. `acts` is for each of the spec's blocks. */
tnt_status tnt_measure_wired(tuner *t, const bool *acts, tnt_message *error);

/* Whether it has shots, and all of them land in one place. */
bool tnt_is_steady(const machine_volley *volley);

/* Whether a step on this repeater moves the lighting of the projectile, and of nothing else. */
tnt_status tnt_times_projectile(tuner *t, knob_part *repeater, bool *does, tnt_message *error);

void tnt_tuner_spend(tuner *t, uint64_t steps);
void tnt_tuner_count_shot(tuner *t, uint64_t steps);

/* How many more can be fired before this share of the work limit is gone. */
size_t tnt_shots_left(const tuner *t, double share);

/* NULL if the setting has none. */
trial *tnt_trial_find(const tuner *t, const int *setting);

/* Finds it, or makes it. */
tnt_status tnt_trial_of(tuner *t, const int *setting, trial **found, tnt_message *error);

/* Fires until it has `shots`, or the work is spent; but the machine as it stands, and a trial that
 * has started afresh, always get one. Shot i of every trial has the same kicks. */
tnt_status tnt_trial_fire(tuner *t, trial *test, size_t shots, tnt_message *error);

/* Forgets its shots. The next have kicks that none had before. */
void tnt_trial_start_afresh(trial *test);

/* Whether it may be offered, as far as its shots show. */
static inline bool trial_is_sound(const trial *test)
{
    return !test->is_barred && test->volley.damaging == 0 && test->volley.landing_count > 0;
}

#endif
