/* A design as the public API shows it. */
#ifndef TNT_REPORT_H
#define TNT_REPORT_H

#include "shot/cannon.h"

typedef struct {
    tnt_shot shot;
    span heights;  /* Of the feet, over ticks 1 to T. */
    motion launch; /* By the formulas. */
    tnt_charge *charges;
    const tnt_charge **charge_list;
    bool *switches;
    tnt_change *changes;
    const tnt_change **change_list;
} shot_report;

tnt_status tnt_report_init(shot_report *report, const tnt_spec *spec, tnt_message *error);
void tnt_report_release(shot_report *report);

/* With the flight's end and heights as given. `target` may be NULL. */
void tnt_report_flight(shot_report *report, const cannon *gun, const design *plan, motion end,
                       span heights, const box3 *target);

/* By the formulas. */
void tnt_report_fill(shot_report *report, const cannon *gun, const design *plan,
                     const box3 *target);

#endif
