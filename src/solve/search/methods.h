/* The methods that a pass chooses among, and the branch and bound that they share (tree.c). A
 * method chooses what to split; the tree narrows, bounds, orders and restores. */
#ifndef TNT_METHODS_H
#define TNT_METHODS_H

#include "solve/search/search.h"

/* What to do with a region that has survived. */
typedef void (*explorer)(search *s, void *context);

typedef enum {
    IN_ORDER,      /* The halves as given. */
    NEAREST_FIRST, /* As given, unless the second can come nearer and the first cannot hit. */
    STRICTLY_NEAREST_FIRST, /* The same, even if the first can hit. */
    UNBOUNDED, /* As given, and without the convex hull: for parts cheaper to search than to bound.
                */
} branch_order;

typedef struct {
    span *variable; /* In the search's region. */
    span halves[2];
    branch_order order;
} split;

/* Halves of a variable's allowed values, the lower first. `allowed` is NULL for whole numbers. */
split tnt_split(span *variable, const quantity *allowed, branch_order order);

void tnt_branch(search *s, const split *cut, explorer explore, void *context);

/* Explores the part of the region where `variable` is within `value`, if it survives. */
void tnt_descend(search *s, span *variable, span value, branch_order order, explorer explore,
                 void *context);

/* What the region in hand must not exceed, from this arc on. */
static inline cutoff search_cutoff(const search *s, size_t arc)
{
    prospect hope = tnt_region_prospect(&s->region, arc);
    return tnt_shortlist_cutoff(&s->shortlist, &hope);
}

/* The largest miss with which the region in hand could still rank, from this arc on. */
static inline double search_allowed_miss(const search *s, size_t arc)
{
    return search_cutoff(s, arc).miss;
}

/* Whether a stack may fire and has a place still to choose. */
static inline bool is_unplaced(const region *g, size_t stack)
{
    return g->counts[stack].hi > 0 && !places_are_one(g->places[stack]);
}

/* Leaves the region in hand unsettled. */
void tnt_give_up(search *s, double least_miss);

/* The widest count among the members not listed in `except`, as a split. False if all are fixed. */
bool tnt_split_widest_count(search *s, const size_t *except, size_t except_count, split *cut);

/* The component of a place whose width moves the push most, as a split. False if none can be. */
bool tnt_split_widest_place(search *s, split *cut, size_t *stack);

/* Each searches the group that the region has been reset to. */
void tnt_search_free_stack(search *s);
void tnt_search_discrete(search *s);
void tnt_search_mixed(search *s);
void tnt_search_guided(search *s);

/* mixed.c, for a region with one count for each stack, and one arc. */

push_system tnt_region_system(search *s);

/* Offers the region's design with the movers' offsets. Leaves it in `candidate`. */
void tnt_offer_system(search *s, const push_system *system);

/* lower.c: the region's first arc as a minimization, as yet without stacks. */
lagrangian tnt_region_lagrangian(const search *s, const goal *wanted);

/* Moves the movers from where they are to a hit with a locally least figure, and offers that. */
void tnt_lower_figure(search *s, push_system *system);

/* Searches every group, keeping all but a few quantities as built. */
void tnt_search_changes(search *s);

#endif
