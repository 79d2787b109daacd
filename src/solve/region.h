/* The part of the search space in hand: a span of values for every variable. It is narrowed on the
 * way down the search tree, and a trail of the old spans restores it on the way up. */
#ifndef TNT_REGION_H
#define TNT_REGION_H

#include "solve/ranker.h"

typedef struct {
    span *variable;
    span old;
} trail_entry;

typedef struct {
    const problem *problem;
    const salvo *salvo;
    span *counts;         /* For every stack. */
    span (*places)[AXES]; /* Likewise. */
    span total;           /* Of all charges, the fixed ones too. */
    span arcs;            /* Indices into the problem's arcs. */
    /* When a set of changes is being searched: their cost, but for the moves still open. */
    bool has_change_set;
    double settled_cost;

    trail_entry *trail;
    size_t trail_length;
    size_t trail_capacity;
    bool out_of_memory;
} region;

tnt_status tnt_region_init(region *g, const problem *p, tnt_message *error);
void tnt_region_release(region *g);

/* Everything that one salvo allows. */
void tnt_region_reset(region *g, const salvo *s);

void tnt_region_set(region *g, span *variable, span value);
void tnt_region_undo(region *g, size_t trail_length);

/* Keeps a stack to its allowed counts within `limits`. Returns false if there are none. */
bool tnt_region_limit_count(region *g, size_t stack, span limits);

/* Makes the counts and their total agree. Returns false if they cannot. */
bool tnt_region_balance(region *g, double max_total);

/* Keeps the counts and T to moves that cost at most `spare` more than the least that they can. */
bool tnt_region_limit_moves(region *g, double spare);

/* The region's prospect from one of its arcs onwards. */
prospect tnt_region_prospect(const region *g, size_t arc);

/* The push of one charge of a stack whose place is down to one. */
vec3 tnt_region_push(const region *g, size_t stack);

/* The region's first design: the lowest count and place of each stack. */
void tnt_region_design(const region *g, size_t arc, design *plan);

static inline double span_width(span s)
{
    return s.hi - s.lo;
}

#endif
