/* The stages of tuning. Each may spend up to a `share` of the work limit, counted from the start.
 */
#ifndef TNT_TUNE_STAGES_H
#define TNT_TUNE_STAGES_H

#include "rank/ranking.h"
#include "tune/trials.h"

/* propose.c: fires `centre` with each knob turned alone, fits the formulas to those shots, and
 * fires the settings that they then put nearest to the target. */
tnt_status tnt_explore(tuner *t, trial *centre, double share, tnt_message *error);

/* race.c */

typedef struct {
    trial *trial;
    rank_key key;
    double chance, chance_error;
    double miss, miss_error; /* Of the mean landing. */
} contender;

/* The sound trials, the most promising first. Free `*field` even on failure. */
tnt_status tnt_list_contenders(const tuner *t, contender **field, size_t *count,
                               tnt_message *error);

/* Successive halving down to `finalists`, who end up first. The others follow in the order in which
 * they lasted. */
tnt_status tnt_race(tuner *t, contender *field, size_t count, size_t finalists, double share,
                    tnt_message *error);

/* Sorts by hit chance and then by fewest changes, and sets the keys. Chances within this many
 * standard `errors` of the best count as equal, and a tie keeps its order. */
void tnt_rank_contenders(const tuner *t, contender *field, size_t count, double errors);

#endif
