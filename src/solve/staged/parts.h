/* The parts of a staged search, each declared after those that it calls. docs/solver.md has the
 * method. */
#ifndef TNT_STAGED_PARTS_H
#define TNT_STAGED_PARTS_H

#include "replay/firing.h"
#include "solve/search/search.h"

#define MAX_STAGED_STACKS 32
enum { START_COUNT = 96, FIT_SLOTS = 1 << 16 };

/* A design that came near, and is worth moving the places of. */
typedef struct {
    design plan;
    double miss;
    double score; /* The miss, made larger for each fit that its counts and ticks have had. */
} near_design;

typedef struct staged_fitter staged_fitter;

typedef struct {
    problem problem;
    search search; /* Its shortlist holds the answer. */
    firing firing;
    firing nudged;     /* A second world, only if sensitivity is minimized. */
    design plan;       /* The one in hand. */
    double most_total; /* That may be flown: the spec's limit, or else the replay's. */
    flight_terms one_tick;

    /* A design's size is the sum of its counts' distances from these: the counts as built if
     * changes are minimized, and otherwise the least. */
    double base_counts[MAX_STAGED_STACKS];
    double largest_size;

    /* What the walk in progress visits. */
    span sizes;          /* Over the first, and up to the second. */
    double most_changes; /* As a cost. */
    double least_cutoff; /* It drops the designs that would have to miss by less than this. */
    double share;        /* Of the branches that lead to further stages; the rest are skipped. */
    uint64_t random;
    uint64_t last_step; /* It is cut short there. */
    entity *frames;     /* Two copies of the world's entities for each stack. */

    bool keeps_starts;
    size_t start_count;
    near_design starts[START_COUNT]; /* By their score. */
    uint8_t fits[FIT_SLOTS]; /* How many there have been, by a hash of the counts and ticks. */
    staged_fitter *fitter;   /* NULL if every place is fixed. */
} staged_search;

static inline bool place_varies(const stack_limits *limits, int axis)
{
    return limits->places[axis].lo < limits->places[axis].hi;
}

/* Charges what the world has done since the last call, and `extra` steps more. */
static inline void spend_replay(staged_search *s, uint64_t extra)
{
    search_spend(&s->search, s->firing.world.steps + extra);
    s->firing.world.steps = 0;
}

/* finish.c: the flight after the last blast. */

/* Only the projectile is left, and it has yet to move in the tick of the last blast. Offers
 * the plan with every allowed T that could miss by no more than `limit`, and leaves in it the T
 * that misses least. Returns about that miss, or `start_limit` if that is less. */
double tnt_staged_finish(staged_search *s, span heights, const prospect *hope, double limit,
                         double start_limit);

/* starts.c: the designs that a walk hands to the fit. */

/* No design that misses by more is kept. */
double tnt_staged_start_limit(staged_search *s);
void tnt_staged_keep_start(staged_search *s, double miss);

/* Makes one of them the plan, and counts its fit. */
void tnt_staged_take_start(staged_search *s, size_t index);

/* walk.c: goes through the counts and ticks as a tree in time, so that designs which begin alike
 * share that part of their replay. */

/* What a design with this prospect may miss by, if it is to be of use; negative if nothing would
 * do. */
double tnt_staged_cutoff(const staged_search *s, const prospect *hope);

/* Whether a stack may have charges when that group fires, and whether it may have none. */
bool tnt_staged_may_fire(const staged_search *s, const stack_group *group, size_t k);
bool tnt_staged_may_idle(const staged_search *s, const stack_group *group, size_t k);

/* Leaves a stack of the plan without charges. */
void tnt_staged_idle(staged_search *s, size_t k);

/* Visits every count and tick of the stacks that have charges in the plan, at the plan's places. */
void tnt_staged_walk(staged_search *s);

/* Replays the plan by itself, and offers it with every allowed T. */
void tnt_staged_judge(staged_search *s);

/* The next bound on the size, for a search that tries small designs first. */
double tnt_staged_next_size(double size);

/* The best that a design over this size could be. */
prospect tnt_staged_beyond(const staged_search *s, double size);

/* exhaust.c: every design of a discrete problem that could rank, the smallest first. Leaves the
 * rest unsettled if the pass ends. */
void tnt_staged_exhaust(staged_search *s);

/* fit.c: GSL moves the places of one design, with its counts and ticks held. */

/* NULL if memory ran out. */
staged_fitter *tnt_staged_fitter_create(const problem *p);
void tnt_staged_fitter_free(staged_fitter *fitter);

/* Starts from the plan, and offers what it ends with. */
void tnt_staged_fit(staged_search *s);

/* sample.c: walks at random places, and fits the designs that come nearest. Proves nothing. */
void tnt_staged_sample(staged_search *s);

/* methods.c: sets the search up, and chooses between those two. */

/* `s` is zeroed, and must not move. `relaxed` is a set of relaxations. */
tnt_status tnt_staged_init(staged_search *s, const cannon *gun, unsigned relaxed,
                           const tnt_options *options, tnt_message *error);
void tnt_staged_release(staged_search *s);
void tnt_staged_run(staged_search *s, const box3 *target);

/* explain.c: names the limit in the way of a hit. */
tnt_status tnt_staged_explain(staged_search *s, tnt_message *reason, tnt_message *error);

#endif
