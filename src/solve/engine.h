/* A problem with the search that suits it: by the formulas in open air, or else by replay. */
#ifndef TNT_ENGINE_H
#define TNT_ENGINE_H

#include "solve/terrain.h"

typedef struct {
    const cannon *gun;
    problem problem;
    search search;    /* Its ranker holds the answer. */
    terrain *terrain; /* NULL in open air. */
    bool sensitivity;

    /* Among blocks, the problem's cannon: `gun` without the exposures that the replay ignores. */
    cannon shielded;
    tnt_spec shielded_spec;
} engine;

/* `e` must not move. A zeroed one may be released. */
tnt_status tnt_engine_init(engine *e, const cannon *gun, const tnt_options *options,
                           double most_changes, tnt_message *error);
void tnt_engine_release(engine *e);

tnt_status tnt_engine_run(engine *e, const box3 *target, tnt_message *error);

/* Flies the design of this rank once more. */
void tnt_engine_report(engine *e, size_t rank, shot_report *report);

/* After a run without a hit, names the limit in the way. */
tnt_status tnt_engine_explain(engine *e, tnt_message *reason, tnt_message *error);

/* Sets up a zeroed engine with a set of relaxations, and searches for hits alone. */
tnt_status tnt_engine_try(engine *e, const cannon *gun, unsigned relaxed,
                          const tnt_options *options, const box3 *target, tnt_message *error);

#endif
