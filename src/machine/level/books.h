/* What a level keeps for itself. */
#ifndef TNT_BOOKS_H
#define TNT_BOOKS_H

#include "machine/level/level.h"

/* The states of one kind, each made when first needed. */
typedef struct kind_states {
    block_kind kind;
    const part *part;
    char *name;
    state *states[];
} kind_states;

typedef struct {
    cell at;
    int number;
    const state *state;
} saved_cell;

typedef enum { NOTIFY, NOTIFY_AROUND, RESHAPE, RESHAPE_AROUND } update_type;

static const direction NOTIFY_ORDER[] = {WEST, EAST, DOWN, UP, NORTH, SOUTH};
enum { ALL_SIDES = (1 << DIRECTIONS) - 1 }; /* Sides as bits are in that order. */

typedef struct {
    cell at;
    uint8_t type;
    uint8_t side;       /* The one that `state` is on; or how many of the six are done. */
    uint8_t sides_left; /* To be notified, round the first of the centres. */
    union {
        unsigned flags;
        uint32_t centres;
    };
    int depth;
    const block_kind *cause;
    const state *state; /* For NOTIFY, what the block is taken to be; NULL for what it is. */
} update;

typedef struct {
    cell at;
    const block_kind *kind;
    bool is_due;
    uint32_t next_in_queue, next_in_cell; /* Counting from 1. */
} scheduled_tick;

typedef struct {
    uint32_t first, last;
} tick_queue;

/* More than the longest delay, which is a burnt-out torch's. */
enum { TICKS_AHEAD = 256 };
/* A queue for each priority, and then one for water. */
enum { WATER_QUEUE = PRIORITY_NORMAL - PRIORITY_EXTREME + 1, QUEUES };

struct level_books {
    const mechanism *const *mechanisms; /* Up to a NULL. */

    const state *water;
    LIST(kind_states *) kinds; /* By name. */
    LIST(state *) own_states;  /* Those that a file gave boxes of their own. */

    cell first_lowest, first_highest;
    LIST(saved_cell) before_run;
    LIST(saved_cell) before_tick;
    LIST(cell_change) changes;

    LIST(update) updates; /* A stack. */
    bool is_updating;

    LIST(scheduled_tick) ticks;
    uint32_t first_spare_tick;
    size_t pending_ticks;
    tick_queue queues[TICKS_AHEAD][QUEUES];
};

void tnt_states_release(level *l);

/* The cell's slot, made if need be; NULL on failure. Other slots may move. */
slot *tnt_slot_make(level *l, cell at);

/* Both are tnt_set_block and tnt_set_or_break, within a chain of shape updates. */
bool tnt_set_block_at_depth(level *l, cell at, const state *s, unsigned flags, int depth);
void tnt_set_or_break_at_depth(level *l, cell at, const state *s, unsigned flags, int depth);

void tnt_update(level *l, update u);

void tnt_schedule_clear(level *l);

#endif
