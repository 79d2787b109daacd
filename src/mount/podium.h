/* Mounts in the ranking, which goes only by what a design really does: its replay. */
#ifndef TNT_PODIUM_H
#define TNT_PODIUM_H

#include "mount/assemble.h"
#include "rank/ranking.h"

/* The `detail` of a ranked design. */
typedef struct {
    proposal shot;
    layout mount;
    bool is_unaltered;
} ranked_mount;

/* The entry that a shot has to beat in order to be kept, or NULL. */
const ranked_design *tnt_mount_rival(const ranking *best, const proposal *shot);

bool tnt_mount_would_rank(const ranking *best, rank_key key, const proposal *shot);

/* Keeps it if it ranks. */
void tnt_mount_rank(ranking *best, rank_key key, const design *plan, const ranked_mount *detail);

#endif
