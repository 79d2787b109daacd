/* Shots, as a builder reads them. */
#ifndef CLI_SHOW_H
#define CLI_SHOW_H

#include "columns.h"
#include "language.h"

#include <tntsolve/tntsolve.h>

/* Everything needed to build and fire one shot. */
void show_shot(const tnt_shot *shot, const tnt_spec_info *spec);

/* The warnings without which the verdict would mislead. They are part of the answer. */
bool is_note(const tnt_message *warning);
void show_notes(const tnt_result *result);

/* The solutions after the first, in brief. */
void show_runners_up(const tnt_result *result, const tnt_spec_info *spec);

void show_states(const tnt_state *states, size_t count);

/* How sure the search is of its first solution. */
const char *certainty_of(const tnt_result *result);

/* Three significant digits, so that a small miss is not shown as none. */
cell_text miss_text(double miss);

#endif
