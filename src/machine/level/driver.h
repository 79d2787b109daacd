/* What the tick needs of a level, beyond what parts do. */
#ifndef TNT_DRIVER_H
#define TNT_DRIVER_H

#include "machine/level/level.h"

/* `l` is zero but for its rules, blocks, inputs and ground, and is to be released even on failure.
 * `mechanisms` ends with NULL; where two have a part for one block, the earlier's counts. */
void tnt_level_init(level *l, const mechanism *const *mechanisms);
void tnt_level_release(level *l);

/* Goes back to before the first press, at a cost that follows what has changed. */
void tnt_level_reset(level *l);

/* Runs what was scheduled for this tick: blocks, and then water. */
void tnt_level_run_ticks(level *l);
bool tnt_level_has_ticks(const level *l);

/* Logs the cells that differ from the end of the tick before. */
void tnt_level_log_changes(level *l);
void tnt_level_report(const level *l, machine_run *run);

#endif
