/* The settings that describe a simple cannon without a file. */
#ifndef TNT_CANNON_SETTINGS_H
#define TNT_CANNON_SETTINGS_H

#include "spec/spec.h"

tnt_status tnt_set_count(tnt_spec *spec, const char *value, tnt_message *error);
tnt_status tnt_set_offset(tnt_spec *spec, const char *value, tnt_message *error);
tnt_status tnt_set_ticks(tnt_spec *spec, const char *value, tnt_message *error);
tnt_status tnt_set_delay(tnt_spec *spec, const char *value, tnt_message *error);
tnt_status tnt_set_repeaters(tnt_spec *spec, const char *value, tnt_message *error);

#endif
