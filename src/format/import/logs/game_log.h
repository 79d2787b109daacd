/* What a whole log says about TNT. Other lines are passed over, so the log may be of any size. */
#ifndef TNT_GAME_LOG_H
#define TNT_GAME_LOG_H

#include "format/import/logs/log_line.h"
#include "format/text/stream.h"
#include "model/push.h"

/* Two charges that push one projectile are less than this far apart. */
#define VOLLEY_WIDTH (2 * BLAST_REACH)

enum { MAX_LOG_RECORDS = 1000000 };

typedef struct {
    size_t blast_count, entity_count;
    logged_blast *blasts;
    logged_entity *entities;
    int64_t last_line[LINE_KINDS]; /* 0 if there is none of that kind. */
} game_log;

/* The caller releases `log`, even on failure. */
tnt_status tnt_log_read(stream *s, game_log *log, tnt_message *error);
void tnt_log_release(game_log *log);

#endif
