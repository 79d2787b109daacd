/* The chosen cannon aimed at every target, as `batch` would aim it. */
#ifndef TNT_OPTIMIZE_SETTINGS_H
#define TNT_OPTIMIZE_SETTINGS_H

#include "optimize/method/method.h"
#include "shot/report.h"

/* A setting, with all that it points to. */
typedef struct {
    tnt_setting setting;
    tnt_result result;
    shot_report report;
    const tnt_shot *solution;
    tnt_message *reason;
} kept_setting;

typedef struct {
    tnt_coverage coverage;
    tnt_spec *cannon;
    built_mount *built;
    shot_report stacks;
    kept_setting *kept;
    const tnt_setting **settings;
    warning_list warnings;
} setting_sheet;

/* Takes the cannon, even if it fails. The sheet must be empty. */
tnt_status tnt_sheet_begin(setting_sheet *sheet, tnt_spec *chosen, size_t target_count,
                           tnt_message *error);

/* `name` is borrowed. */
void tnt_sheet_add_target(setting_sheet *sheet, const char *name, const tnt_target *target);

/* Aims at each target. Once cancelled, each gets only a brief search. */
tnt_status tnt_sheet_fill(setting_sheet *sheet, progress_watch *watch, tnt_message *error);

/* Leaves it empty. */
void tnt_sheet_release(setting_sheet *sheet);

#endif
