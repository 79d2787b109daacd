/* The game's log as a spec: its lines give blasts, those make volleys, and a volley throws a shot.
 */
#ifndef TNT_LOGS_H
#define TNT_LOGS_H

#include "format/text/stream.h"
#include "model/push.h"
#include "spec/spec.h"

/* `spec` has every default, but for the position that `options` give. */
tnt_status tnt_log_import(stream *s, const tnt_import_options *options, tnt_spec *spec,
                          tnt_message *error);

/* What a line holds: Carpet's TNT log, or the answer to /data get entity. */
typedef enum {
    LINE_OTHER,
    LINE_BLAST,        /* /log tnt full, old or new */
    LINE_ENTITY,       /* /data get entity, of something that a cannon throws */
    LINE_DAMAGED,      /* It starts as one of those two, but cannot be read to its end. */
    LINE_ROUNDED,      /* /log tnt brief, or /log explosions */
    LINE_OTHER_ENTITY, /* /data get entity, of anything else */
    LINE_BARE_VECTOR,  /* /data get entity with a path, which the answer does not repeat */
    LINE_KINDS
} line_kind;

typedef struct logged_blast {
    int64_t line;
    bool is_timed; /* An old Carpet logs no tick and no index. */
    int64_t tick;
    int64_t index; /* Counts the blasts of a tick, in the whole world, from 1. */
    vec3 primed;   /* Its feet before its first move. */
    vec3 feet;
    const struct logged_blast *next; /* In its volley, or NULL. */
} logged_blast;

typedef struct {
    int64_t line;
    vec3 feet, velocity;
    tnt_projectile type;
    double fuse; /* 0 but for TNT. */
    bool on_ground, floats;
} logged_entity;

/* Replaces `plain` with `line` less its colour codes, and less any zero bytes. */
void tnt_log_strip_colours(slice line, text_buffer *plain);

/* Fills `blast` or `entity`, all but `line`, from the next record in `*rest`, and moves past it.
 * One line may hold several. LINE_OTHER says that there are no more. */
line_kind tnt_log_read_record(const char **rest, logged_blast *blast, logged_entity *entity);

/* The time of day in a line's prefix, in seconds; or -1. */
int64_t tnt_log_read_clock(const char *plain);

/* Two charges that push one projectile are less than this far apart. */
#define VOLLEY_WIDTH (2 * BLAST_REACH)

/* Blasts of one tick and one place. Those of other places may come between them in the log. */
typedef struct {
    logged_blast *first, *last;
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

static inline double shot_ticks(const logged_shot *shot)
{
    return (double)(shot->projectile->tick - shot->charges->first->tick + 1);
}

/* What a whole log says about TNT. Other lines are passed over, so the log may be of any size. */
typedef struct {
    size_t blast_count, entity_count, shot_count;
    logged_blast *blasts;
    logged_entity *entities;
    volley *volleys;
    logged_shot *shots;
    int64_t last_line[LINE_KINDS]; /* 0 if there is none of that kind. */
} game_log;

/* These two fill a log that starts zeroed. The caller frees its arrays, even on failure. */
tnt_status tnt_log_read(stream *s, game_log *log, tnt_message *error);

/* Lists the shots in the order in which they landed; or, if none did, every volley. The log must
 * have a blast. */
tnt_status tnt_log_find_shots(game_log *log, tnt_message *error);

/* Carpet does not log where the projectile was when it was pushed, but /data get entity may. The
 * one entity of the log that shows the shot's projectile as the charges found it, or NULL. The shot
 * must have a projectile. */
const logged_entity *tnt_log_find_seat(const game_log *log, const logged_shot *shot);

/* From `feet` to the nearest of the shot's charges. */
double tnt_log_nearest_charge(const logged_shot *shot, vec3 feet);

#endif
