/* The blocks of a machine as it runs, and the ways in which they tell each other of changes. Parts
 * are written against this. No call returns an error: the first failure is kept, later calls do
 * no harm, and the run stops. */
#ifndef TNT_LEVEL_H
#define TNT_LEVEL_H

#include "machine/level/cell.h"
#include "machine/level/run.h"
#include "world/landscape.h"

#include <stddef.h>

/* A part's functions have fixed forms, and few need all that they are given. */
#pragma GCC diagnostic ignored "-Wunused-parameter"

typedef struct level level;

/* ---- Parts ---- */

/* How some blocks behave. Any function may be NULL. `s` is the block's own state, at `at`. */
typedef struct part {
    /* The names or families that it stands for, with spaces between. The first part to fit wins. */
    const char *blocks;
    /* What `notified` does depends on blocks alone, so it is skipped while none has changed. */
    bool is_steady;

    void (*placed)(level *l, cell at, const state *s, const state *old, bool by_piston);
    /* After another kind of block has taken its cell. */
    void (*removed)(level *l, cell at, const state *s, bool by_piston);
    /* A neighbour update. `cause` is the kind of block that sent it. */
    void (*notified)(level *l, cell at, const state *s, const block_kind *cause);
    /* A shape update: what it becomes, given `other` on that side. Air breaks it. The level itself
     * schedules the water of a waterlogged block. */
    const state *(*reshaped)(level *l, cell at, const state *s, direction side, const state *other);
    /* Sends shape updates beyond its six neighbours, as dust does. */
    void (*reshapes_further)(level *l, cell at, const state *s, unsigned flags, int depth);
    /* Whether it has the support that it needs. A part with no `reshaped` breaks without it. */
    bool (*survives)(level *l, cell at, const state *s);
    void (*ticked)(level *l, cell at, const state *s);
    void (*pressed)(level *l, cell at, const state *s);
    /* The power that it gives the neighbour which looks `towards` it. Strong power passes through a
     * conductor. */
    int (*power)(level *l, cell at, const state *s, direction towards, bool strong);
    /* For a block whose shape is not its state's: its boxes, and whether it has a face's trait. */
    const shape *(*boxes)(level *l, cell at);
    bool (*is_sturdy)(level *l, cell at, int face);
} part;

/* Something that moves in every tick: the entities, or the pistons. Each function may be NULL. */
typedef struct {
    const part *const *parts;                        /* Up to a NULL. */
    bool (*create)(level *l);                        /* False if memory ran out. */
    void (*release)(level *l);                       /* Also after a failed `create`, or none. */
    void (*reset)(level *l);                         /* Before each run. */
    void (*flow)(level *l, cell at, const state *s); /* Water's scheduled tick. */
    void (*run_events)(level *l);                    /* After the scheduled ticks. */
    void (*tick)(level *l);                          /* After the events. */
    bool (*is_busy)(const level *l);
    void (*report)(level *l, machine_run *run); /* Fills in its own lists, at the end. */
} mechanism;

/* ---- The level ---- */

/* An array that grows, and keeps its memory from run to run. */
#define LIST(type)                                                                                 \
    struct {                                                                                       \
        type *items;                                                                               \
        size_t count, capacity;                                                                    \
    }

/* Whether there is room for one more, as in `if (HAS_ROOM(l, list)) list.items[list.count++] = x`.
 * If not, the level has failed. */
#define HAS_ROOM(l, list)                                                                          \
    ((list).count < (list).capacity ||                                                             \
     ((list).items = tnt_level_grow(l, (list).items, &(list).capacity, sizeof *(list).items),      \
      (list).count < (list).capacity))
void *tnt_level_grow(level *l, void *items, size_t *capacity, size_t item_size);

typedef struct {
    uint64_t key;
    const state *state;        /* NULL in an unused slot. */
    int number;                /* A dispenser's load, or a comparator's output. */
    uint32_t first_tick;       /* Of those scheduled here, counting from 1. */
    uint64_t notified_at;      /* The level's `edits` then, for a steady part. */
    uint8_t listeners;         /* The sides that have ever held a block which heeds updates. */
    bool is_saved, is_changed; /* In this run, and in this tick. */
} slot;

struct level {
    game_rules rules;
    const block_set *blocks; /* As the file gave them. */
    const machine_inputs *inputs;
    run_options options;
    double ground;          /* As in `world`. */
    int tick;               /* Presses come at the end of the tick before theirs. */
    bool is_handling_ticks; /* From the scheduled ticks to the last block event. */
    bool is_pressing;
    uint64_t steps; /* Work done. Add to it; a run that passes its limit is stopped. */
    tnt_status status;
    tnt_message error;

    const state *air;
    const state *ground_block; /* Immovable. Fills the empty cells just under `ground`. */
    int ground_y;
    const state **land_states; /* One for each kind in the terrain, if there is any. */
    cell lowest, highest;      /* Bounds of every cell that has held a block in this run. */
    uint64_t edits;            /* Grows whenever a cell changes, and between runs. */
    uint64_t solid_edits; /* Likewise, unless no entity could tell, as with a repeater's power. */

    slot *slots; /* A hash table, at most a quarter full. */
    size_t slot_mask, slot_count;

    /* Each belongs to its own folder. */
    struct entities *entities;
    struct pistons *pistons;
    struct redstone *redstone;
    struct level_books *books;
};

/* Keeps the first failure, as in `STOP(l, code, arguments...)`. */
#define STOP(l, code, ...)                                                                         \
    ((l)->status == TNT_OK ? (void)((l)->status = FAIL(&(l)->error, code, NULL, __VA_ARGS__))      \
                           : (void)0)

void tnt_level_out_of_memory(level *l);

/* About two seconds' work. */
enum { MAX_RUN_STEPS = 200000000 };

/* The tick under which what happens now is logged. */
static inline int reported_tick(const level *l)
{
    return l->tick + l->is_pressing;
}

/* Stops because the block at `at` takes part, and `what` (in WORDS) is not modelled. */
void tnt_refuse(level *l, cell at, const char *what);

/* ---- States ---- */

/* As a file would write it; properties left out are the game's defaults. Slow: keep the result.
 * Air on failure. */
const state *tnt_state_named(level *l, const char *written);

/* The same for a block of a file, with any boxes of its own. */
const state *tnt_state_of_block(level *l, const block *b);

/* `s` itself if it has no such property or value. */
const state *tnt_state_with(level *l, const state *s, property p, int value);

/* ---- Reading and setting cells ---- */

static inline uint64_t cell_key(cell at)
{
    return ((uint64_t)at.x << 38) + ((uint64_t)at.z << 12) + (uint64_t)at.y;
}

/* The cell's slot, or the unused one where it would go. */
static inline slot *slot_of(const level *l, uint64_t key)
{
    size_t i = (size_t)((key ^ key >> 29) * 0x9E3779B97F4A7C15U >> 40) & l->slot_mask;
    while (l->slots[i].key != key && l->slots[i].state)
        i = (i + 1) & l->slot_mask;
    return &l->slots[i];
}

/* What a cell with no slot holds. */
static inline const state *unlisted_state(const level *l, cell at)
{
    size_t kind = l->land_states ? landscape_kind_at(l->blocks->land, at.x, at.y, at.z) : 0;
    return kind ? l->land_states[kind] : at.y == l->ground_y ? l->ground_block : l->air;
}

static inline const state *state_at(const level *l, cell at)
{
    const state *s = slot_of(l, cell_key(at))->state;
    return s ? s : unlisted_state(l, at);
}

static inline int number_at(const level *l, cell at)
{
    return slot_of(l, cell_key(at))->number;
}

/* It goes back to 0 when another kind of block takes the cell. */
void tnt_set_number(level *l, cell at, int number);

/* Changes how a cell starts, with no updates. Only before a run. */
void tnt_put_block(level *l, cell at, const state *s, int number);

/* The game's own flags, so that its numbers may be used. Those not listed mean nothing here. */
enum {
    SET_NOTIFY = 1, /* Neighbour updates. */
    SET_QUIET = 2,  /* Shape updates only. */
    SET_ALL = 3,
    SET_KEEP_SHAPES = 16, /* No shape updates. */
    SET_BY_PISTON = 64,
    SET_SKIP_PLACED = 512,
};
enum { SHAPE_DEPTH = 512 }; /* How far one shape update may lead to another. */

/* False if nothing changed. */
bool tnt_set_block(level *l, cell at, const state *s, unsigned flags);

/* Leaves air, or the water that the block held, with all updates. */
void tnt_remove_block(level *l, cell at, bool by_piston);

/* ---- Updates. One sent during another waits until that has returned, as in the game. ---- */

void tnt_notify(level *l, cell at, const block_kind *cause);
void tnt_notify_around(level *l, cell at, const block_kind *cause);
void tnt_notify_around_except(level *l, cell at, const block_kind *cause, direction skipped);

/* Round several cells in turn, at the cost of one update. Each four bits of `centres`, from the
 * lowest and up to a 0, are 1 more than a side of `at`, or than DIRECTIONS for `at` itself. */
void tnt_notify_around_each(level *l, cell at, const block_kind *cause, uint32_t centres);

/* Tells the comparators that read this cell. */
void tnt_notify_readers(level *l, cell at, const block_kind *cause);

/* Tells `at` that it has `other` on that side. */
void tnt_reshape(level *l, cell at, direction side, const state *other, unsigned flags, int depth);

/* Tells the six neighbours that `s` is at `at`; and those further off, if it is dust. */
void tnt_reshape_around(level *l, cell at, const state *s, unsigned flags);
void tnt_reshape_further(level *l, cell at, const state *s, unsigned flags);

/* What `s` would become at `at` after a shape update from every side. */
const state *tnt_state_fitted(level *l, cell at, const state *s);

/* Sets a cell to what a shape update made of it: air breaks the block. */
void tnt_set_or_break(level *l, cell at, const state *old, const state *s, unsigned flags);

static inline bool can_survive(level *l, cell at, const state *s)
{
    return !s->part->survives || s->part->survives(l, at, s);
}

/* `face` is a direction, or one of the HOLDS traits. */
static inline bool is_sturdy_at(level *l, cell at, int face)
{
    const state *s = state_at(l, at);
    return s->part->is_sturdy ? s->part->is_sturdy(l, at, face) : s->traits >> face & 1;
}

/* ---- Later ---- */

enum { PRIORITY_EXTREME = -3, PRIORITY_VERY_HIGH, PRIORITY_HIGH, PRIORITY_NORMAL };

/* Does nothing if that kind of block already has a tick waiting there. */
void tnt_schedule(level *l, cell at, const block_kind *kind, int delay, int priority);
bool tnt_is_scheduled(const level *l, cell at, const block_kind *kind);

/* Whether its tick is among those of this game tick that have yet to run. */
bool tnt_is_due(const level *l, cell at, const block_kind *kind);

/* Water's tick, 5 from now. It runs only if the cell's water is then still a source, or still not.
 */
void tnt_schedule_water(level *l, cell at, bool is_source);

static inline bool is_water_source(const state *s)
{
    return s->block.is_wet && s->values[P_LEVEL] * s->block.is_empty == 0;
}

/* ---- Power ---- */

#define FULL_POWER 15

static inline int stronger(int a, int b)
{
    return a > b ? a : b;
}

/* What the block at `from` gives the neighbour that looks `towards` it, conduction included. */
int tnt_power_from(level *l, cell from, direction towards);

/* The same, were all blocks of one part to give none. */
int tnt_power_from_except(level *l, cell from, direction towards, const part *ignored);

/* Whether any of its six neighbours powers it. */
bool tnt_is_powered(level *l, cell at);

#endif
