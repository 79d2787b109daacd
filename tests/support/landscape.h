/* Problems over ground and among blocks. Their judge is the replay, which the game's traces hold.
 */
#ifndef TEST_LANDSCAPE_H
#define TEST_LANDSCAPE_H

#include "judge.h"

typedef struct {
    trial trial;
    char terrain[16384]; /* Keys to add to the trial's JSON, each with its comma. */
} landscape;

typedef struct {
    outcome flown;
    int last_tick;
    bool has_arrived; /* TNT exploded, sand landed as a block, or a pearl struck. */
} replayed;

/* Valid until the next call. */
const char *landscape_json(const landscape *l);

replayed replay_design(const landscape *l, const trial_design *d);

/* Whether it arrived by its T, within the total and the heights. */
bool is_allowed(const landscape *l, const trial_design *d, const replayed *r);

/* Small enough for best_by_replay. The stacks stand on the ground, or float, or face a wall. */
landscape small_landscape(rng *r);

/* Replays every design of a small landscape. The miss is INFINITY if none is allowed. */
judged best_by_replay(const landscape *l);

/* A problem that `truth` hits, with limits that it only just keeps to. */
landscape planted_landscape(rng *r, bool has_blocks, trial_design *truth);

solved solve_landscape(const landscape *l, const tnt_options *options);

#endif
