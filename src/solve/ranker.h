/* Keeps the best designs. It flies every candidate itself, so a fault in a search can cost an
 * answer but cannot produce a wrong one. */
#ifndef TNT_RANKER_H
#define TNT_RANKER_H

#include "solve/problem.h"

/* Smaller ranks first, field by field; larger counts in earlier stacks break a tie. */
typedef struct {
    bool missed;
    double cost;       /* What `minimize` asks for; 0 for a miss. */
    double miss_steps; /* The miss in units of the resolution, rounded. */
    double total;
    double ticks;
} rank_key;

typedef struct {
    rank_key key;
    double miss;
    design plan;
} ranked_design;

/* The best that any design in some part of the search could be, its miss aside. */
typedef struct {
    double total;
    double ticks;
    const span *counts; /* For every stack; may be NULL. */
    bool counts_are_known;
    double change_cost;
} prospect;

/* What a design with some prospect must not exceed if it is to be kept. */
typedef struct {
    double miss; /* Negative if nothing would do. */
    double total;
    double change_cost;
} opening;

typedef struct {
    const problem *problem;
    box3 target;
    double tolerance;
    size_t capacity;
    size_t top; /* May be lowered from the capacity between searches. */
    size_t count;
    ranked_design *entries; /* Best first. All hits or all misses. */
    unsigned revision;      /* Changes whenever an entry does. */

    /* A search may narrow the openings: to misses within a horizon, to totals under a cap, or to
     * beating the first. */
    double horizon;
    double total_cap;
    bool first_place_only;

    /* The best that the parts of the search which were given up on might have held. */
    bool has_doubt;
    ranked_design doubt;
} ranker;

tnt_status tnt_ranker_init(ranker *r, const problem *p, size_t top, tnt_message *error);
void tnt_ranker_release(ranker *r);
void tnt_ranker_reset(ranker *r, const box3 *target);

void tnt_ranker_offer(ranker *r, const design *plan);

/* For a design that the caller has flown, and has found to keep to the floor and the ceiling. */
void tnt_ranker_admit(ranker *r, const design *plan, vec3 landing);

/* The same, for a design whose miss the caller has judged. */
void tnt_ranker_admit_miss(ranker *r, const design *plan, double miss);

opening tnt_ranker_opening(const ranker *r, const prospect *hope);

/* Records a part of the search that was not settled, where no miss is below `least_miss`. */
void tnt_ranker_doubt(ranker *r, const prospect *hope, double least_miss);

/* The same, for the designs that rank no better than this one. */
void tnt_ranker_doubt_design(ranker *r, const ranked_design *like, double least_miss);

/* Whether no design can rank ahead of the first. */
bool tnt_ranker_is_certain(const ranker *r);

static inline prospect prospect_of(const ranked_design *entry)
{
    return (prospect){
        .total = entry->key.total, .ticks = entry->key.ticks, .change_cost = entry->key.cost};
}

static inline bool ranker_has_hit(const ranker *r)
{
    return r->count > 0 && !r->entries[0].key.missed;
}

#endif
