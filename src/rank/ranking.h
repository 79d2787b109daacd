/* The one ranking, for every source of candidates: the best few designs so far. */
#ifndef TNT_RANKING_H
#define TNT_RANKING_H

#include "shot/cannon.h"

/* Smaller ranks first, field by field; larger counts in earlier stacks break a tie. A source leaves
 * at 0 what it does not rank by. */
typedef struct {
    bool missed;
    double cost;          /* What `minimize` asks for; 0 for a miss. */
    double charges;       /* Of a hit, where they break a tie in its cost before the miss does. */
    double moved;         /* How far a hit's site is from the best liked of its range, squared. */
    double blocks, kinds; /* Of a hit's mount. */
    double miss;          /* In any unit, and rounded if near ties are to be ties. */
    double total;         /* Of charges; for mounts, the order of finding. */
    double ticks;
} rank_key;

typedef struct {
    rank_key key;
    double miss; /* In blocks. */
    design plan;
    void *detail; /* What else its source needs in order to fly it again, such as its mount. */
} ranked_design;

typedef struct {
    size_t stack_count;
    bool counts_are_fixed; /* Solutions differ in their counts or, if so, in T. */
    size_t capacity;
    size_t top; /* May be lowered from the capacity between searches. */
    size_t count;
    ranked_design *entries; /* Best first. All hits or all misses. */
    unsigned revision;      /* Rises whenever an entry changes. */
} ranking;

/* A zeroed one may be released. */
tnt_status tnt_ranking_init(ranking *r, size_t top, size_t stack_count, bool counts_are_fixed,
                            size_t detail_size, tnt_message *error);
void tnt_ranking_release(ranking *r);

/* Negative if `a` ranks first. */
int tnt_rank_order(const rank_key *a, const rank_key *b);

bool tnt_ranks_ahead(const ranking *r, const rank_key *key, const design *plan,
                     const ranked_design *other);

/* The entry that a design has to beat in order to be kept, or NULL. */
const ranked_design *tnt_ranking_rival(const ranking *r, const design *plan);

bool tnt_ranking_would_keep(const ranking *r, const rank_key *key, const design *plan);

/* For a design that it would keep. Returns the new entry, whose `detail` the caller fills in. */
ranked_design *tnt_ranking_keep(ranking *r, const rank_key *key, double miss, const design *plan);

static inline bool ranking_has_hit(const ranking *r)
{
    return r->count > 0 && !r->entries[0].key.missed;
}

#endif
