/* What the files of this folder share. */
#ifndef TNT_REDSTONE_PARTS_H
#define TNT_REDSTONE_PARTS_H

#include "machine/level/level.h"

#define PART(name) extern const part TNT_##name;
#include "machine/redstone/parts.def"
#undef PART

typedef struct {
    cell at;
    int tick;
} torch_dimming;

/* What feeds one cell of dust. It holds while nothing changes but the power of dust. */
typedef struct {
    uint64_t other_edits; /* How many such changes the level had seen. */
    int from_sources;
    int feeder_count;
    cell feeders[8];  /* Dust. */
    uint32_t centres; /* Of its updates. */
} dust_wiring;

struct redstone {
    LIST(dust_wiring) wirings; /* By the number in the dust's cell. From 1. */
    uint64_t dust_edits;       /* Those of the level's that changed only its power. */
    LIST(cell) comparators;
    bool knows_outputs;           /* Of those, as a run starts. */
    LIST(torch_dimming) dimmings; /* The recent ones, oldest first. */
    LIST(cell_change) empty_firings;
};

static inline bool is_on(const state *s)
{
    return s->values[P_POWERED];
}

/* Updates the neighbours of each of its neighbours. */
static inline void notify_two_deep(level *l, cell at, const block_kind *cause)
{
    tnt_notify_around_each(l, at, cause, 0x654321);
}

/* Updates what a diode or an observer gives power to, and all round that. Both face their input. */
static inline void notify_output(level *l, cell at, const state *s)
{
    cell output = beside(at, opposite(facing_of(s)));
    tnt_notify(l, output, s->kind);
    tnt_notify_around_except(l, output, s->kind, facing_of(s));
}

/* Whether the file gave the block there something other than TNT to hold. */
static inline bool holds_other_items(const level *l, cell at)
{
    const block *given = tnt_blocks_at(l->blocks, cell_corner(at));
    return given && given->other_item;
}

/* Dust that names no side is as a player would place it: joined to its neighbours, or a cross. */
void tnt_dust_adopt(level *l, cell at, const char *written);

/* A comparator's output is not in its state, so those that start lit get it from their inputs. */
void tnt_comparators_recall(level *l);

/* For `survives`. */
bool tnt_stands_on_centre(level *l, cell at, const state *s);
bool tnt_stands_on_rim(level *l, cell at, const state *s);
bool tnt_leans_on_face(level *l, cell at, const state *s);

/* For `reshaped`: each breaks a block that does not survive a change under it, or behind it. */
const state *tnt_check_floor(level *l, cell at, const state *s, direction side, const state *other);
const state *tnt_check_back(level *l, cell at, const state *s, direction side, const state *other);

#endif
