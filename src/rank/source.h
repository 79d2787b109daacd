/* A source of candidates: one way to find designs for a target. The solver knows no more of a
 * search than this, so a new kind of answer is a new source. */
#ifndef TNT_SOURCE_H
#define TNT_SOURCE_H

#include "rank/ranking.h"
#include "shot/report.h"

typedef struct {
    const ranking *best; /* The source's, until its next search. */
    bool proven;         /* No allowed design ranks ahead of the first. */
    uint64_t work;
    bool ran_out, cancelled;
} search_outcome;

typedef struct source source;

typedef struct {
    /* Proposes designs, and ranks each by where it really ends. `target` stays the caller's, and
     * lasts until the next search. */
    tnt_status (*search)(source *s, const box3 *target, search_outcome *found, tnt_message *error);

    /* Flies a ranked design again, as people are shown it. `warnings` may be NULL. */
    tnt_status (*report)(source *s, size_t rank, shot_report *report, warning_list *warnings,
                         tnt_message *error);

    /* After a search without a hit, names the limit in the way. */
    tnt_status (*explain)(source *s, tnt_message *reason, tnt_message *error);

    /* Takes one that is half made, too. */
    void (*free)(source *s);
} source_methods;

/* The first member of each source's own struct. */
struct source {
    const source_methods *methods;
};

/* `gun` and `options` must outlive the source. `*made` is to be freed even on failure. */
typedef tnt_status source_maker(const cannon *gun, const tnt_options *options, source **made,
                                tnt_message *error);

/* For a maker: a zeroed struct of this size, whose first member is the source. */
tnt_status tnt_source_allocate(size_t size, const source_methods *methods, source **made,
                               tnt_message *error);

static inline void source_free(source *s)
{
    if (s)
        s->methods->free(s);
}

#endif
