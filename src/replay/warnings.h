/* What a builder should know about a shot before building it. */
#ifndef TNT_WARNINGS_H
#define TNT_WARNINGS_H

#include "shot/report.h"

/* `target` may be NULL. */
void tnt_warn_about_shot(warning_list *warnings, const tnt_spec *spec, const shot_report *report,
                         const box3 *target);

/* The same, and what a replay would otherwise have shown: for a shot that a search offers. */
void tnt_warn_about_answer(warning_list *warnings, const cannon *gun, const shot_report *report,
                           const box3 *target);

/* For a search without a hit, where blocks are listed at the target and none at the cannon. */
void tnt_warn_about_bare_cannon(warning_list *warnings, const tnt_spec *spec);

#endif
