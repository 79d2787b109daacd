/* A cannon run from its button as the game runs it: redstone, water, pistons and entities, in the
 * game's order within a tick. */
#ifndef TNT_MACHINE_H
#define TNT_MACHINE_H

#include "machine/level/run.h"

typedef struct machine machine;

/* `blocks` are as tnt_catalogue_describe_part leaves them, and are taken as they stand: nothing is
 * pending. They and `inputs` must outlive the machine, which is to be freed even on failure. */
tnt_status tnt_machine_create(game_release release, const block_set *blocks, double ground,
                              const machine_inputs *inputs, machine **made, tnt_message *error);
void tnt_machine_free(machine *m);

/* Changes how a cell starts in every later run. `written` NULL is air; `tnt` is a dispenser's load.
 */
tnt_status tnt_machine_set(machine *m, vec3 place, const char *written, int tnt,
                           tnt_message *error);

/* Plays from the start, at a cost that follows the parts that act. Fails, naming the block and its
 * cell, if something takes part that is not modelled, or if a limit is passed. */
tnt_status tnt_machine_run(machine *m, const run_options *options, const machine_run **run,
                           tnt_message *error);

#endif
