/* Searches by the formulas for designs worth a replay: once for flights that stay in the air, and
 * once for each tick of landing. Where the formulas are known to agree with the replay, their
 * bounds still give a proof. */
#ifndef TNT_PROPOSER_H
#define TNT_PROPOSER_H

#include "solve/correction.h"

typedef struct {
    referee *referee;
    problem formulas; /* Each phase lends it its arcs. */
    search search;
    size_t top; /* Proposals to ask of a phase at first. */
    arc_table in_air, aloft, landing;
    bool is_discrete;
    bool formulas_hold; /* The charges explode where they are put, and only the ground is in the
                           way. */
    bool hits_only;
} proposer;

/* `o` must not move. A zeroed one may be released. */
tnt_status tnt_proposer_init(proposer *o, referee *r, const tnt_options *options,
                             tnt_message *error);
void tnt_proposer_release(proposer *o);

/* Hands the referee the best designs of every phase, and records in its ranker what the others
 * might have held. */
tnt_status tnt_proposer_run(proposer *o, bool hits_only, tnt_message *error);

#endif
