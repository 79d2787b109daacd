/* The settings "turn" and "mirror". */
#ifndef TNT_TURN_SETTINGS_H
#define TNT_TURN_SETTINGS_H

#include "spec/spec.h"

/* Each takes the place of an earlier one of its kind, and the mirror always comes first. */
tnt_status tnt_set_turn(tnt_spec *spec, const char *value, tnt_message *error);
tnt_status tnt_set_mirror(tnt_spec *spec, const char *value, tnt_message *error);

#endif
