/* Blocks by state, such as "minecraft:oak_slab[type=top]". */
#ifndef TNT_CATALOGUE_H
#define TNT_CATALOGUE_H

#include "world/blocks.h"

enum { MAX_STATE_BYTES = 200, MAX_PROPERTIES = 16 };

typedef struct {
    char text[MAX_STATE_BYTES + 1];
    const char *name;
    size_t count;
    const char *keys[MAX_PROPERTIES];
    const char *values[MAX_PROPERTIES];
} block_state;

/* Splits it up, in lower case and without "minecraft:". False if it is not shaped like a state. */
bool tnt_state_parse(const char *written, block_state *state);

/* NULL if the state leaves the key out. */
const char *tnt_state_value(const block_state *state, const char *key);

/* A pattern that starts with "*" stands for every name that ends with the rest. */
bool tnt_name_matches(const char *pattern, const char *name);

/* Fills in what the block's state tells: its shapes, unless it has its own, and how it behaves.
 * Refuses a block whose effect is not modelled. */
tnt_status tnt_catalogue_describe(block *b, const char *path, tnt_message *error);

/* The same for a block of a machine, which is refused only once it takes part in a shot. */
tnt_status tnt_catalogue_describe_part(block *b, const char *path, tnt_message *error);

#endif
