/* After a miss: would the cannon hit if it faced another way? */
#ifndef TNT_OTHER_FACING_H
#define TNT_OTHER_FACING_H

#include "shot/cannon.h"

#include <tntsolve/solve.h>

/* Fills in `reason` and sets `*is_found` only if the turned cannon was solved, and hit. */
tnt_status tnt_find_other_facing(const cannon *gun, const tnt_options *options, const box3 *target,
                                 bool *is_found, tnt_message *reason, tnt_message *error);

#endif
