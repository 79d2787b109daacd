/* One line of the game's log: Carpet's TNT log, or the answer to /data get entity. */
#ifndef TNT_LOG_LINE_H
#define TNT_LOG_LINE_H

#include "base/text.h"
#include "format/text/typed.h"
#include "model/game.h"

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

typedef struct {
    int64_t line;
    bool is_timed; /* An old Carpet logs no tick and no index. */
    int64_t tick;
    int64_t index; /* Counts the blasts of a tick, in the whole world, from 1. */
    vec3 primed;   /* Its feet before its first move. */
    vec3 feet;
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

#endif
