/* The memory behind a tnt_flight. */
#ifndef TNT_RECORD_H
#define TNT_RECORD_H

#include "replay/volley.h"

enum { MOST_SAMPLED_SHOTS = 1000 };

typedef struct {
    tnt_flight flight; /* First, so that the caller's pointer leads back to the whole. */
    shot_report report;
    shot_report formulas;
    tnt_spread spread;
    double sample[MOST_SAMPLED_SHOTS][AXES];
    tnt_state *states;
    warning_list warnings;
    machine *machine;
    tnt_machine_log log;
    tnt_event *events;
} flight_record;

tnt_status tnt_record_make_room(flight_record *record, int ticks, tnt_message *error);
void tnt_record_add_state(flight_record *record, motion now);

/* Plays up to `ticks`, or until the watched entity ends, and records that entity. */
void tnt_record_play(flight_record *record, world *w, int ticks);

/* Fills in the record's spread, whose `shots` is set, and keeps the first of the landings. */
void tnt_record_spread(flight_record *record, const volley_summary *found, bool has_target,
                       const vec3 *landings, size_t count);

/* With `shots` 0, there is no spread. */
tnt_status tnt_replay_machine(const tnt_spec *spec, int64_t shots, uint64_t seed,
                              tnt_flight **flight, tnt_message *error);

/* Hands the record to the caller if `status` is TNT_OK, and otherwise frees it. */
tnt_status tnt_record_finish(flight_record *record, tnt_status status, tnt_flight **flight);

typedef tnt_status (*design_job)(const cannon *gun, const design *plan, void *context,
                                 tnt_message *error);

/* Runs a job, unless it is NULL, on the spec's cannon as built. */
tnt_status tnt_with_design(const tnt_spec *spec, design_job job, void *context, tnt_message *error);

typedef tnt_status (*firing_job)(firing *f, const design *plan, void *context, tnt_message *error);

/* The same, for a job that replays the design. */
tnt_status tnt_with_firing(const tnt_spec *spec, firing_job job, void *context, tnt_message *error);

#endif
