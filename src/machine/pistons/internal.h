/* What the files of this folder share. */
#ifndef TNT_PISTONS_INTERNAL_H
#define TNT_PISTONS_INTERNAL_H

#include "machine/level/level.h"

/* What a piston means to do once the tick's scheduled ticks are over. */
typedef struct {
    cell at;
    const block_kind *kind;
    direction facing;
    enum { EXTEND, RETRACT, RETRACT_WITHOUT_PULLING } action;
} piston_event;

/* A block on its way into `at`, where a moving_piston stands in for it. That cell's number is its
 * place among the moving blocks, from 1. */
typedef struct {
    cell at;
    const state *carried;
    direction heading;
    enum { LOAD, EXTENDING_HEAD, RETRACTING_PISTON } role;
    bool is_pushed; /* And not pulled. */
    double to_go;   /* 1, a half, or 0. */
    int last_tick;  /* In which it moved. */
} moving_block;

/* How far a block moves in a tick. */
#define PISTON_SPEED 0.5

struct pistons {
    LIST(piston_event) events;
    size_t next_event;
    LIST(moving_block) moving; /* Oldest first. */
    /* An entity being shoved passes through blocks that move this way. Otherwise DIRECTIONS. */
    direction shoving;

    const state *plain, *sticky, *head, *stand_in;
    shape last_shape; /* The last that was asked of a moving block. */
    box3 last_boxes[MAX_BLOCK_BOXES];
};

extern const part TNT_PISTON, TNT_PISTON_HEAD, TNT_MOVING_PISTON, TNT_IMMOVABLE;

static inline bool is_sticky_piston(const level *l, const state *s)
{
    return s->kind == l->pistons->sticky->kind;
}

/* A head or a moving_piston, with the facing and type of that piston. */
static inline const state *matching(level *l, const state *s, const state *piston)
{
    s = tnt_state_with(l, s, P_FACING, (int)facing_of(piston));
    return tnt_state_with(l, s, P_TYPE, is_sticky_piston(l, piston) ? V_STICKY : V_NORMAL);
}

static inline bool is_positive(direction d)
{
    return d & 1;
}

static inline vec3 vec3_towards(direction d, double length)
{
    return vec3_scale(cell_corner(beside((cell){0, 0, 0}, d)), length);
}

/* ---- piston.c ---- */

void tnt_pistons_run_events(level *l);

/* ---- load.c ---- */

enum { PUSH_LIMIT = 12 };

/* The blocks that one stroke moves and breaks. It deals with each list from the last. */
typedef struct {
    cell piston;
    direction heading;
    int moved_count, broken_count;
    cell moved[PUSH_LIMIT], broken[PUSH_LIMIT];
} piston_load;

/* False if the stroke is blocked. */
bool tnt_load_find(level *l, cell piston, direction facing, bool extends, piston_load *load);

/* Whether it is a block that sticks to what draws away from it, heading that way. */
bool tnt_can_be_pulled(const level *l, cell at, direction heading);

/* ---- stroke.c ---- */

/* Sets the load moving, and the head too if it extends. False if the stroke is blocked. */
bool tnt_stroke(level *l, cell at, const state *piston, bool extends);

/* ---- moving.c ---- */

/* Puts `stand_in` in the block's cell, and starts it on its way. */
void tnt_moving_start(level *l, moving_block m, const state *stand_in, unsigned flags);

/* NULL if there is none. Valid until the next starts. */
moving_block *tnt_moving_at(const level *l, cell at);

/* Ends its move at once. A load is set down where it was going; a head or a piston vanishes. */
void tnt_moving_cut_short(level *l, const moving_block *m);

void tnt_moving_tick(level *l);

/* ---- moving_shape.c ---- */

/* Valid until the next call. */
const shape *tnt_moving_boxes(level *l, cell at);
bool tnt_moving_is_sturdy(level *l, cell at, int face);

/* The boxes that shove, as they will lie at the end. They may be put in `room`. */
shape tnt_shoving_boxes(level *l, const moving_block *m, box3 room[MAX_BLOCK_BOXES]);

/* ---- shove.c ---- */

/* Moves the entities that the block's next step takes with it. */
void tnt_shove_entities(level *l, const moving_block *m);

#endif
