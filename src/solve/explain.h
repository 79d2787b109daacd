/* Names the limit that stands between a search and a hit. */
#ifndef TNT_EXPLAIN_H
#define TNT_EXPLAIN_H

#include "solve/search.h"

/* `s` has just run and found no hit. */
tnt_status tnt_explain_miss(search *s, tnt_message *reason, tnt_message *error);

#endif
