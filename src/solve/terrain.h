/* Searching among blocks and over ground, where a shot is judged by its replay. The formulas only
 * propose: they are searched once for flights that stay in the air, and once for each tick of
 * landing. Where they are known to agree with the replay, their bounds still give a proof. */
#ifndef TNT_TERRAIN_H
#define TNT_TERRAIN_H

#include "solve/referee.h"

typedef struct terrain terrain;

/* `judged` is the search whose ranker takes the answer. */
tnt_status tnt_terrain_create(search *judged, const tnt_options *options, terrain **made,
                              tnt_message *error);
void tnt_terrain_free(terrain *t);

tnt_status tnt_terrain_search(terrain *t, const box3 *target, tnt_message *error);

/* For reporting what was found. */
firing *tnt_terrain_firing(terrain *t);

/* After a search without a hit. */
tnt_status tnt_terrain_explain(terrain *t, tnt_message *reason, tnt_message *error);

#endif
