/* What firing a cannon tells of its other facings. */
#ifndef TNT_FACINGS_H
#define TNT_FACINGS_H

#include "spec/turn.h"

enum { FACINGS = 8 };

/* As the spec was read, and then those that take the fewest flags to ask for. */
extern const turning TNT_FACINGS[FACINGS];

typedef struct {
    bool is_fired; /* False if it is no design, throws nothing, or is beyond the model. */
    vec3 start, landing;
} plain_shot;

/* Fires it once with no priming kicks, so that every facing gets the same. */
tnt_status tnt_fire_plainly(const tnt_spec *spec, plain_shot *shot, tnt_message *error);

/* The cell that it turns about: its projectile's or, failing that, its first press's or block's. */
tnt_status tnt_find_pivot(const tnt_spec *spec, vec3 *pivot, tnt_message *error);

/* Whether to look for a facing that hits. Not if turning would carry obstacles off with it. */
bool tnt_may_advise_facing(const tnt_spec *spec);

/* A copy to try, which gives no advice of its own. NULL if it cannot be turned so. */
tnt_status tnt_facing_to_try(const tnt_spec *spec, turning how, vec3 pivot, tnt_spec **turned,
                             tnt_message *error);

/* Names the flags with which it hits. */
void tnt_say_facing_hits(tnt_message *message, const tnt_spec *spec, turning how);

/* For a replay that ended at `landing` and missed: warns if another facing's replay hits. */
tnt_status tnt_warn_about_facing(warning_list *warnings, const tnt_spec *spec, uint64_t seed,
                                 vec3 start, vec3 landing, tnt_message *error);

#endif
