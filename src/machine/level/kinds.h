/* The game's blocks, and their states by number. */
#ifndef TNT_KINDS_H
#define TNT_KINDS_H

#include "machine/level/states.h"
#include "world/catalogue.h"

/* NULL if 1.21.10 has no such block. */
const block_kind *tnt_kind_named(const char *name);

/* For a block of another release: the known one whose name ends most alike, or NULL. */
const block_kind *tnt_kind_like(const char *name);

size_t tnt_kind_state_count(const block_kind *kind);

/* The value that its property number `index` has when a state leaves out `*key`. */
const char *tnt_kind_default(const block_kind *kind, size_t index, const char **key);

/* False if a key or a value is not this kind's; `index` then takes no account of it. */
bool tnt_kind_index(const block_kind *kind, const block_state *written, size_t *index);

/* The index of `s` with one value changed, if it can have it. */
size_t tnt_kind_index_with(const state *s, property wanted, int value);

/* Fills in the values and traits of `s` from its kind and index. Returns its full name, to be
 * freed, or NULL if memory ran out. */
char *tnt_kind_describe(state *s);

#endif
