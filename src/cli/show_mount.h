/* A mount, as a plan to build from. */
#ifndef CLI_SHOW_MOUNT_H
#define CLI_SHOW_MOUNT_H

#include "columns.h"

#include <tntsolve/tntsolve.h>

/* The parts, the layers, and how to load it. */
void show_mount(const tnt_shot *shot);
void show_other_mounts(const tnt_result *result);

/* A state without what goes without saying: "oak_trapdoor[facing=east,open=true]". */
cell_text block_name(const char *state);

cell_text cell_coordinates(const int32_t cell[3]);
const tnt_block *block_at(const tnt_mount *mount, const int32_t cell[3]);
const char *job_of(const tnt_block *block);

#endif
