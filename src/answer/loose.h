/* Aiming with loose TNT. No bound covers its random kicks, so the search proposes and volleys
 * decide: a design is judged by the miss that 19 shots in 20 stay within. */
#ifndef TNT_LOOSE_H
#define TNT_LOOSE_H

#include "solve/engine.h"

typedef struct loose_trial loose_trial;

/* `*made` is NULL if the engine's spec has no loose TNT. */
tnt_status tnt_loose_trial_create(engine *e, loose_trial **made, tnt_message *error);
void tnt_loose_trial_free(loose_trial *t);

/* After a run of the engine, replaces its hits with the designs that volleys bear out best.
 * `scratch` is overwritten. */
tnt_status tnt_loose_trial_rerank(loose_trial *t, shot_report *scratch, tnt_message *error);

/* Gives a shot of this design its chance, and its verdict by that. */
tnt_status tnt_loose_trial_judge(loose_trial *t, const design *plan, tnt_shot *shot,
                                 tnt_message *error);

/* False unless it is the kicks that keep `best` from a hit. */
bool tnt_loose_trial_explain(const loose_trial *t, const tnt_shot *best, tnt_message *reason);

#endif
