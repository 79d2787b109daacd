/* Carpet does not log where the projectile was when it was pushed, but /data get entity may. */
#ifndef TNT_LOG_SEAT_H
#define TNT_LOG_SEAT_H

#include "format/import/logs/shots.h"

/* The one entity of the log that shows the shot's projectile as the charges found it, or NULL.
 * The shot must have a projectile. */
const logged_entity *tnt_log_find_seat(const game_log *log, const shot_list *shots,
                                       const logged_shot *shot);

/* From `feet` to the nearest of the shot's charges. */
double tnt_log_nearest_charge(const shot_list *shots, const logged_shot *shot, vec3 feet);

#endif
