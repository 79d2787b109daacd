/* Makes a whole cannon of a mount that has its feed: dispensers, wiring and one button. */
#ifndef TNT_MOUNT_WIRING_H
#define TNT_MOUNT_WIRING_H

#include "mount/seats/seats.h"
#include "shot/cannon.h"

/* A taller tower is further than a branch can carry within one repeater's settings. */
#define MOST_WIRED_CHARGES 160
/* From this T on, the row that sets it has all its repeaters, and so reaches every longer T. */
enum { LEAST_TICKS_OF_FULL_ROW = 19 };
enum { MOST_WIRED_BLOCKS = 1200, WIRED_LOAD = 64, WIRED_STATE_SIZE = 80 };

typedef struct {
    tnt_wiring wiring;
    size_t repeater_count;
    uint8_t repeaters[TNT_MAX_REPEATERS]; /* The settings of the row that sets T, in order. */
    size_t count;
    tnt_block blocks[MOST_WIRED_BLOCKS];
    char states[MOST_WIRED_BLOCKS][WIRED_STATE_SIZE]; /* Those of `blocks` that are made up. */
    const tnt_block *block_list[MOST_WIRED_BLOCKS];   /* For its description. */
} wired_cannon;

/* wirer.c */

/* The memory that wiring works in. NULL if memory ran out. */
typedef struct wirer wirer;
wirer *tnt_wirer_create(void);
void tnt_wirer_free(wirer *w);

/* False if there is no room. One mount and shot always get the same cannon. */
bool tnt_wire(wirer *w, const cannon *gun, const proposal *shot, const layout *mount,
              wired_cannon *made, uint64_t *steps);

/* Whether the tower fits, and every branch has somewhere to end. Nearly every mount that cannot be
 * wired fails this, which takes a hundredth of the time. */
bool tnt_has_room_to_wire(wirer *w, const cannon *gun, const proposal *shot, const layout *mount,
                          uint64_t *steps);

/* trial.c */

enum { WIRED_TRIAL_SHOTS = 24 };

/* Fires it from its button where it stands, with the worst kicks and with random ones. A shot is
 * sound if it ends at `landing`, no block could break, and the cannon ends as it began. It stops at
 * the first that is not, and passes if all are. Fails only if memory runs out. */
tnt_status tnt_wired_trial(const wired_cannon *made, const cannon *gun, const building_site *site,
                           vec3 landing, size_t *sound_shots, uint64_t *steps);

#endif
