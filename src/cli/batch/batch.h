/* Solving a list of targets, on several threads and in constant memory. */
#ifndef CLI_BATCH_H
#define CLI_BATCH_H

#include "flags/flags.h"

/* Writes a row for each target in the second file, and then a summary. Returns an exit code. */
int solve_list(const arguments *args, tnt_spec *spec);

#endif
