/* What a run of a machine is given, and what it reports. */
#ifndef TNT_RUN_H
#define TNT_RUN_H

#include "world/blocks.h"
#include "world/rules.h"

/* A button pushed or a lever flipped, as by a player, just before that tick. Ticks count from 1. */
typedef struct {
    vec3 cell;
    int tick;
} press;

/* What a file says of a machine, beside its blocks. */
typedef struct {
    size_t press_count;
    press *presses; /* In any order. */
    size_t kick_count;
    double (*kicks)[2]; /* Each TNT's sideways velocity, in the order of priming. */
} machine_inputs;

/* One TNT or falling block, from when it appears. */
typedef struct {
    tnt_projectile type;
    int first_tick;
    vec3 first_position;
    vec3 source; /* The cell of its dispenser, or of the block that it was. */

    int first_push_tick; /* 0 if no blast pushed it. */
    int last_push_tick;
    int push_count; /* Blasts that did. */
    vec3 pushed_at; /* Its feet as the first did. */
    vec3 push;      /* The velocity that all of them added. */
    double apex;

    tnt_ending ending; /* TNT_STILL_GOING if the run stopped first; TNT_EXPIRED for an item. */
    int last_tick;
    vec3 last_position, last_velocity; /* Of its feet. */
    bool exploded_in_water;
} machine_entity;

typedef struct {
    int tick;
    vec3 centre;
    size_t entity; /* Its index among the run's. */
    /* A block of the machine that it could break, the nearest; or NULL. Nothing does break. */
    const char *endangered;
    vec3 endangered_cell;
} machine_blast;

typedef struct {
    int tick;
    vec3 cell;
    const char *state; /* With "minecraft:" and every property, in the game's order. */
} cell_change;

/* What happened. All lists are in the order of the game, and the machine's until its next call. */
typedef struct {
    int last_tick;
    bool has_settled; /* Nothing was left to happen, so the run ended before its ticks did. */
    size_t entity_count;
    const machine_entity *entities;
    size_t blast_count;
    const machine_blast *blasts;
    size_t landing_count;
    const cell_change *landings; /* Falling blocks that became blocks. */
    size_t change_count;
    const cell_change
        *changes; /* Cells that end a tick otherwise than they began it; by x, y, z. */
    size_t empty_firing_count;
    const cell_change *empty_firings; /* Dispensers that were triggered with no TNT in them. */
    size_t state_count;
    const tnt_state *states; /* Of the watched entity, at the end of each of its ticks. */
    uint64_t steps;          /* Work done, each about ten nanoseconds' worth. */
} machine_run;

typedef struct {
    int ticks;     /* The most to play. */
    uint64_t seed; /* For the kicks that are not given. */
    bool uses_given_kicks;
    bool records_changes;
    size_t watched; /* An entity's index, or SIZE_MAX. */
} run_options;

#endif
