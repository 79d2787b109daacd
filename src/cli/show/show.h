/* The library's answers, laid out for a builder to read. */
#ifndef CLI_SHOW_H
#define CLI_SHOW_H

#include "terminal/terminal.h"

/* result.c */

/* The verdict, the best design in full, and the others in brief. */
void show_designs(const tnt_result *result, const tnt_spec *spec);
void show_longest(const tnt_result *result, const tnt_spec *spec);

/* The warnings without which the verdict would mislead. They are part of the answer. */
bool is_note(const tnt_message *warning);

/* changes.c: changes to a built cannon, as instructions. */
void show_tuning(const tnt_result *result, const tnt_spec *cannon);

/* knobs.c: the same for a machine, and its firing table, which returns an exit code. */
void show_settings(const tnt_result *result, const tnt_spec *machine);
int show_machine_table(tnt_table *rows);

/* flight.c. `design` is NULL for a scene. Returns how many of the warnings it has shown. */
size_t show_flight(const tnt_flight *flight, const tnt_spec *design);

/* table.c. Returns an exit code. */
int show_firing_table(tnt_table *rows, bool is_fitted);

/* coverage.c */
void show_coverage(const tnt_coverage *coverage);

/* calibration.c */
void show_calibration(const tnt_calibration *fit);

#endif
