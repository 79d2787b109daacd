/* What the answers are put together from. */
#ifndef CLI_PARTS_H
#define CLI_PARTS_H

#include "show/show.h"

void show_notes(const tnt_result *result);
void show_reason(const tnt_result *result);

/* How sure the search is of its first solution. */
const char *certainty_of(const tnt_result *result);

/* "4,4,3", or a word for none. */
cell_text settings_text(const uint8_t *settings, size_t count);

/* Everything needed to build and fire one shot. */
void show_shot(const tnt_shot *shot, const tnt_spec_info *spec);

/* The parts, the layers, and how to load it. */
void show_mount(const tnt_shot *shot);
void show_other_mounts(const tnt_result *result);

/* What show_mount gives in their place if it is wired, and two parts of that. */
void show_wired_cannon(const tnt_shot *shot);
void show_materials(const tnt_mount *mount);
void show_wired_layers(const tnt_mount *mount);

/* When its TNT is lit and explodes, and what it throws. */
void show_machine(const tnt_flight *flight);

/* A state without what goes without saying: "oak_trapdoor[facing=east,open=true]". */
cell_text block_name(const char *state);
cell_text bare_name(const char *state);                    /* "oak_trapdoor" */
cell_text state_value(const char *state, const char *key); /* Empty if it has no such property. */
bool holds_water(const tnt_block *block);

/* Fills {0}, {1} and {2}, which a translation may reorder: printf cannot on Windows. */
void print_filled(const char *pattern, const char *block, const char *place, const char *new_block);

/* With the block's job, unless `mount` is NULL. */
void show_block_change(const tnt_change *change, const tnt_mount *mount);

cell_text cell_coordinates(const int32_t cell[3]);
void find_bounds(const tnt_mount *mount, int32_t lo[3], int32_t hi[3]);
const tnt_block *block_at(const tnt_mount *mount, const int32_t cell[3]);
const char *job_of(const tnt_block *block);

#endif
