/* The stack source from within, for the files that explain it and that wrap it. */
#ifndef TNT_STACKS_H
#define TNT_STACKS_H

#include "solve/sources/sources.h"
#include "solve/terrain/terrain.h"

enum { KEPT_TRIALS = 4 };

typedef struct stack_source {
    source base;
    const cannon *gun;
    problem problem;
    search search;    /* Its shortlist holds the answer. */
    terrain *terrain; /* NULL in open air. */
    bool sensitivity;

    /* Among blocks, the problem's cannon: `gun` without the exposures that the replay ignores. */
    cannon shielded;
    tnt_spec shielded_spec;

    /* The same with limits lifted, the last used first. A list's misses ask for the same few. */
    struct stack_source *trials[KEPT_TRIALS];
} stack_source;

/* `s` is zeroed, and must not move. `relaxed` is a set of relaxations. */
tnt_status tnt_stacks_init(stack_source *s, const cannon *gun, unsigned relaxed,
                           const tnt_options *options, double most_changes, tnt_message *error);
void tnt_stacks_release(stack_source *s);

/* The same problem with some limits lifted, for its one best design. `s` owns it, until it has made
 * KEPT_TRIALS others. */
tnt_status tnt_stacks_trial(stack_source *s, unsigned relaxed, uint64_t work_limit,
                            stack_source **trial, tnt_message *error);

/* With `hits_only`, makes no effort to find the nearest miss. */
tnt_status tnt_stacks_run(stack_source *s, const box3 *target, bool hits_only, tnt_message *error);

/* Two of its methods, as rank/source.h describes them. */
tnt_status tnt_stacks_report(source *base, size_t rank, shot_report *report, warning_list *warnings,
                             tnt_message *error);
tnt_status tnt_stacks_explain(source *base, tnt_message *reason, tnt_message *error);

/* Of the last search, as its shortlist now stands. */
search_outcome tnt_stacks_outcome(const stack_source *s);

#endif
