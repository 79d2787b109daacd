/* A design's blocks as its release spells them, in an order in which they can be set. */
#ifndef TNT_PLACING_H
#define TNT_PLACING_H

#include "base/text.h"
#include "format/export/rehearsal.h"

typedef enum { SET_SUPPORT, SET_DRY, SET_WET } placing_turn;

typedef struct {
    vec3 cell;
    char *state; /* Only a name and properties, so it is safe in a command. */
    placing_turn turn;
    bool is_scenery; /* It stands for what the world has there, and must not replace that. */
} placed_block;

typedef enum { PLACE_NOTHING, PLACE_CANNON, PLACE_WITH_SCENERY } placing_extent;

typedef struct {
    box3 cells; /* Around the blocks that are not scenery. */
    size_t count;
    placed_block *blocks; /* Without air. */
} placing;

/* Release `p` even if this fails. */
tnt_status tnt_placing_init(placing *p, const rehearsal *shot, placing_extent extent,
                            warning_list *warnings, tnt_message *error);
void tnt_placing_release(placing *p);

/* The keys of a block's state in NBT. */
typedef struct {
    const char *name, *properties;
} state_keys;

state_keys tnt_state_keys(game_release release);

#endif
