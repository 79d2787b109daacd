/* Changes to a built cannon, as instructions. */
#ifndef CLI_SHOW_CHANGES_H
#define CLI_SHOW_CHANGES_H

#include <tntsolve/tntsolve.h>

void show_tuning(const tnt_result *result, const tnt_spec_info *spec);

#endif
