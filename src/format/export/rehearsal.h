/* A design fired with only what a file can carry, which is blocks and entities. */
#ifndef TNT_REHEARSAL_H
#define TNT_REHEARSAL_H

#include "replay/record.h"
#include "replay/scene.h"

typedef struct {
    const tnt_spec *spec;
    size_t entity_count;
    scene_entity *entities; /* The stacks that fire, and then the projectile. */
    vec3 *seats;            /* Where each is meant to be as the charges explode. */
    double charge_count;
    int ticks; /* T, or the later tick in which sand lands or a pearl strikes. */
    vec3 landing;
    flight_record *played; /* Up to T. */
} rehearsal;

/* Warns if the shot does not go as the design says. Release `shot` even if this fails. */
tnt_status tnt_rehearse(rehearsal *shot, const tnt_spec *spec, warning_list *warnings,
                        tnt_message *error);
void tnt_rehearsal_release(rehearsal *shot);

#endif
