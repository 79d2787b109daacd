/* A mount as the public API shows it. */
#ifndef TNT_MOUNT_DESCRIBE_H
#define TNT_MOUNT_DESCRIBE_H

#include "mount/search/search.h"
#include "shot/report.h"

enum { MOST_MOUNT_CHANGES = MOST_BLOCK_CHANGES + 2 };

typedef struct {
    tnt_mount mount;
    tnt_seat seats[SEATS];
    tnt_block blocks[MOST_PLACEMENTS];
    const tnt_block *block_list[MOST_PLACEMENTS];
    tnt_change changes[MOST_MOUNT_CHANGES];
    const tnt_change *change_list[MOST_MOUNT_CHANGES];
} mount_description;

/* Adds the mount to the report of its shot. */
void tnt_describe_mount(mount_description *d, const mount_problem *problem,
                        const ranked_mount *entry, double exposure, shot_report *report);

/* Then puts the whole cannon in the place of the mount's blocks. */
void tnt_describe_wiring(mount_description *d, wired_cannon *made, tnt_shot *shot);

#endif
