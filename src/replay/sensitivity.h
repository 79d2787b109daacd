/* How far a landing moves for a small change in each quantity. */
#ifndef TNT_SENSITIVITY_H
#define TNT_SENSITIVITY_H

#include "replay/firing.h"

/* Adds it to the report of `plan`, which is changed and then restored. `f` is NULL in open air. */
void tnt_report_sensitivity(shot_report *report, const cannon *gun, firing *f, design *plan);

#endif
