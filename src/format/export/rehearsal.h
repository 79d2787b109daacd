/* A design fired with only what a file can carry: nothing holds a stack or shields a blast unless a
 * block does. */
#ifndef TNT_REHEARSAL_H
#define TNT_REHEARSAL_H

#include "shot/record.h"
#include "shot/scene.h"

typedef struct {
    const tnt_spec *spec;
    size_t entity_count;
    scene_entity *entities; /* The stacks that fire, and then the projectile. */
    double charge_count;
    int ticks;
    flight_record *played;
} rehearsal;

/* Warns if the shot does not go as the design says. Release `shot` even if this fails. */
tnt_status tnt_rehearse(rehearsal *shot, const tnt_spec *spec, warning_list *warnings,
                        tnt_message *error);
void tnt_rehearsal_release(rehearsal *shot);

#endif
