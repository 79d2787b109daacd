/* Searching among blocks and over ground, where a shot is judged by its replay. The formulas
 * propose designs, and where they prove nothing, more are found by trial. */
#ifndef TNT_TERRAIN_H
#define TNT_TERRAIN_H

#include "replay/firing.h"
#include "solve/search/search.h"

typedef struct terrain terrain;

/* `judged` is the search whose shortlist takes the answer, and `gun` the cannon to replay. */
tnt_status tnt_terrain_create(search *judged, const cannon *gun, const tnt_options *options,
                              terrain **made, tnt_message *error);
void tnt_terrain_free(terrain *t);

/* With `hits_only`, makes no effort to find the nearest miss. */
tnt_status tnt_terrain_search(terrain *t, const box3 *target, bool hits_only, tnt_message *error);

/* For reporting what was found. */
firing *tnt_terrain_firing(terrain *t);

#endif
