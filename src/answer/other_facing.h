/* After a miss: would the cannon hit if it faced another way? */
#ifndef TNT_OTHER_FACING_H
#define TNT_OTHER_FACING_H

#include "replay/facings.h"
#include "shot/cannon.h"

#include <tntsolve/solve.h>

/* The turned cannons that earlier misses have called for, in the order of TNT_FACINGS. */
typedef struct {
    struct facing_trial {
        tnt_spec *turned;
        tnt_solver *solver;
    } of[FACINGS];
    /* A bit for each turning: whether it has been compared, and whether it changes nothing. */
    unsigned compared, symmetric;
} facing_trials;

void tnt_facing_trials_release(facing_trials *kept);

/* Fills in `reason` and sets `*is_found` only if the turned cannon was solved, and hit. */
tnt_status tnt_find_other_facing(const cannon *gun, const tnt_options *options, const box3 *target,
                                 facing_trials *kept, bool *is_found, tnt_message *reason,
                                 tnt_message *error);

#endif
