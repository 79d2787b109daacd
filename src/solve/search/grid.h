/* Stacks with many listed or stepped places. The push has an inverse, so one stack, the last, needs
 * no search: once the others are placed, its place follows from what they leave undone. */
#ifndef TNT_GRID_H
#define TNT_GRID_H

#include "solve/search/methods.h"

typedef struct {
    search *search;
    uint64_t began;            /* The work done before the pass in progress. */
    uint64_t patience;         /* How much that pass may do, */
    uint64_t patience_for_hit; /* or this much until there is a hit, or a full list of seeds. */
    bool gave_up;
    bool ticks_first; /* Else the lowest totals. */
    bool is_seeding;  /* Nothing is to be proven, so the last stack's place may be rounded. */
    vec3 likely_push; /* Of one of its charges: where to aim within a goal that leaves a choice. */
} grid_search;

static inline bool grid_gives_up(grid_search *grid)
{
    const search *s = grid->search;
    const ranking *best = &s->shortlist.best;
    bool is_content = ranking_has_hit(best) && (!grid->is_seeding || best->count == best->top);
    uint64_t most = is_content ? grid->patience : grid->patience_for_hit;
    grid->gave_up |= s->budget.stopped || s->budget.used - grid->began > most;
    return grid->gave_up;
}

/* grid.c */

/* Whether the region is better searched counts first, as here, than places first. */
bool tnt_region_is_grid(const region *g);

void tnt_search_grid(search *s);

/* Gives up after about so many steps, and leaves nothing unsettled. Returns whether it finished. */
bool tnt_try_counts_first(search *s, uint64_t steps);

/* grid_places.c: for a region whose counts are settled. The context is the grid_search. */

void tnt_grid_search_places(search *s, void *context);

/* For one arc: tries only the places around those that would be best if there were no grid. */
void tnt_grid_seed_places(search *s, void *context);

/* last_stack.c */

typedef struct {
    grid_search *grid;
    size_t stack;
    const stack_limits *limits;
    double weight; /* Count times exposure. */
    box3 offsets;  /* Of its places in the region, */
    span distance; /* and their distances. */
    goal goal;     /* What is left for it to do. */
    double allowed;
} last_stack;

last_stack tnt_last_stack(grid_search *grid, size_t stack);

enum { BATCH_SIZE = 128 };

typedef struct {
    size_t count;
    double x[BATCH_SIZE], y[BATCH_SIZE], z[BATCH_SIZE];
} push_list;

/* For each push of the other stacks towards the whole goal, a number that is negative only if no
 * place of the last could make up the rest. */
void tnt_last_stack_screen(const last_stack *last, const push_list *others, double *restrict room);

/* Offers each of its places that could rank, and keeps `allowed` up to date. The region must have
 * one arc, and one place for every other stack. */
void tnt_last_stack_place(last_stack *last);

#endif
