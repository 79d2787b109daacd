/* Which of a log's blasts were charges, and which the projectile that they threw. */
#ifndef TNT_LOG_SHOTS_H
#define TNT_LOG_SHOTS_H

#include "format/import/logs/game_log.h"

/* Blasts of one tick and one place. Those of other places may come between them in the log. */
typedef struct {
    const logged_blast *first, *last;
    size_t count;
    box3 bounds;      /* Of their feet. */
    bool lacks_lines; /* The numbers of that tick's blasts have a gap. */
    bool was_thrown;
    bool has_thrown; /* It is the only volley that can have thrown some projectile. */
} volley;

typedef struct {
    const volley *charges;
    const logged_blast *projectile; /* NULL if the log does not show it. */
    bool is_doubtful;               /* Another volley may have thrown this projectile. */
} logged_shot;

typedef struct {
    size_t count;
    logged_shot *items;
    volley *volleys;
    const logged_blast *blasts; /* The log's. */
    size_t *next;               /* For each blast, the index of the next in its volley. */
} shot_list;

/* Lists the shots in the order in which they landed; or, if none did, every volley. The log must
 * have a blast, and outlive `shots`. The caller releases `shots`, even on failure. */
tnt_status tnt_log_find_shots(const game_log *log, shot_list *shots, tnt_message *error);
void tnt_log_release_shots(shot_list *shots);

/* The blast that follows `blast` in `v`, or NULL. */
static inline const logged_blast *volley_next(const shot_list *shots, const volley *v,
                                              const logged_blast *blast)
{
    return blast == v->last ? NULL : &shots->blasts[shots->next[blast - shots->blasts]];
}

static inline double shot_ticks(const logged_shot *shot)
{
    return (double)(shot->projectile->tick - shot->charges->first->tick + 1);
}

#endif
