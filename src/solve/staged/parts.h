/* The parts of a staged search, each declared after those that it calls. docs/solver.md has the
 * method. */
#ifndef TNT_STAGED_PARTS_H
#define TNT_STAGED_PARTS_H

#include "replay/firing.h"
#include "solve/search/search.h"

#define MAX_STAGED_STACKS 32

enum { START_COUNT = 96, PARENT_COUNT = 32, LEAP_COUNT = 7, RISE_COUNT = 128, FIT_SLOTS = 1 << 16 };

/* A design that came near, and is worth moving the places of. */
typedef struct {
    design plan;
    double miss;
    double score; /* The miss, made larger for each fit that its counts and ticks have had. */
} near_design;

/* The values of one stack to which a walk keeps. */
typedef struct {
    span counts, ticks;
} stack_focus;

typedef struct staged_fitter staged_fitter;

typedef struct {
    problem problem;
    search search; /* Its shortlist holds the answer. */
    firing firing;
    firing nudged;       /* A second world, only if sensitivity is minimized. */
    design plan;         /* The one in hand. */
    bool aims_at_blocks; /* Then a flight that passes near the target is near to ending there. */
    double most_total;   /* That may be flown: the spec's limit, or else the replay's. */
    flight_terms leaps[LEAP_COUNT]; /* Of 1, 2, 4... ticks. */
    flight_terms longest_flight;
    double rises[RISE_COUNT]; /* By reach: of the longest flight that has no more. */

    /* A design's size is the sum of its counts' distances from these: the counts as built if
     * changes are minimized, and otherwise the least. */
    double base_counts[MAX_STAGED_STACKS];
    double largest_size;
    double least_counts[MAX_STAGED_STACKS]; /* Of a stack that has any charges. */

    /* What the walk in progress visits. */
    span sizes; /* Over the first, and up to the second. */
    stack_focus focus[MAX_STAGED_STACKS];
    double most_changes; /* As a cost. */
    double least_cutoff; /* It drops the designs that would have to miss by less than this. */
    double share;        /* Of the branches that lead to further stages; the rest are skipped. */
    uint64_t random;
    uint64_t last_step;  /* It is cut short there. */
    uint64_t near_shots; /* Rises with every design that might rank. */
    entity *frames;      /* Two copies of the world's entities for each stack. */

    size_t start_room; /* 0 if the walk keeps none. */
    size_t start_count;
    near_design starts[START_COUNT]; /* By their score. */
    uint8_t fits[FIT_SLOTS]; /* How many there have been, by a hash of the counts and ticks. */
    near_design parents[PARENT_COUNT]; /* In no order. An empty slot misses by INFINITY. */
    double fit_share;                  /* Of the work of walking. */
    staged_fitter *fitter;             /* NULL if every place is fixed. */
} staged_search;

static inline bool place_varies(const stack_limits *limits, int axis)
{
    return limits->places[axis].lo < limits->places[axis].hi;
}

/* Of a place that varies: how far apart its values are on average, or 0 if it is continuous. */
static inline double place_spacing(const stack_limits *limits, int axis)
{
    return span_width(limits->places[axis]) /
           greater(tnt_quantity_size(&limits->place[axis], INFINITY) - 1, 1);
}

/* What a stack that has any charges adds to the size, at least. */
static inline double least_size(const staged_search *s, size_t k)
{
    return greater(s->least_counts[k] - s->base_counts[k], 0);
}

/* Charges what the world has done since the last call, and `extra` steps more. */
static inline void spend_replay(staged_search *s, uint64_t extra)
{
    search_spend(&s->search, s->firing.world.steps + extra);
    s->firing.world.steps = 0;
}

/* How far the formulas may be out for a flight from here. The game drops tiny moves, and far from
 * the origin it rounds coarsely. */
static inline double formula_error(vec3 at)
{
    return 0.005 + 1e-10 * (fabs(at.x) + fabs(at.y) + fabs(at.z));
}

static inline double level_gap(const box3 *box, vec3 at)
{
    return level_distance(box_nearest(box, at), at);
}

/* scatter.c: the places at which a stack's charges can explode. */

/* A box, or else the convex hull of `first` and a ball around `last`. */
typedef struct {
    bool is_box;
    bool is_free; /* No charge's last move meets anything. */
    box3 box;
    vec3 first, last;
    double radius;
} scatter;

/* For a stack that is about to explode. */
scatter tnt_scatter_of(world *w, const entity *stack);

/* No blast is nearer than this. */
double tnt_scatter_distance(const scatter *blasts, vec3 to);

/* The furthest that a blast can be behind a point, along a unit direction. */
double tnt_scatter_behind(const scatter *blasts, vec3 point, vec3 direction);

/* window.c: the launches that could end near the target. */

enum { LEVEL_PLANES = 3 };

/* Those whose part along the unit normal is at least `least`. */
typedef struct {
    vec3 normal;
    double least;
    double weight_per_gain;
    double way; /* For a plane that allows for the rise: the level way that sets it. */
} launch_plane;

typedef struct {
    double miss;
    size_t count;
    launch_plane planes[LEVEL_PLANES + 2];
    vec3 bearing;
    const double *rises;
    double strongest, most_weight; /* Of one blast's push. */
} launch_window;

void tnt_staged_table_flights(staged_search *s);

/* For the world's projectile, from where it is. */
void tnt_window_for(staged_search *s, double miss, launch_window *window);

/* A launch's speed says how long it would fly, and so how much it has to rise. */
bool tnt_window_allows_rise(const launch_window *window, vec3 launch);

static inline bool window_holds(const launch_window *window, vec3 launch)
{
    for (const launch_plane *p = window->planes; p < window->planes + window->count; p++)
        if (vec3_dot(p->normal, launch) < p->least)
            return false;
    return window->count <= LEVEL_PLANES || tnt_window_allows_rise(window, launch);
}

/* After the first of these, the second says whether so many more of those blasts, or fewer, could
 * bring a launch into the window. */
void tnt_window_add_blasts(launch_window *window, const world *w, const scatter *blasts);
bool tnt_window_is_in_reach(const launch_window *window, vec3 launch, double charges);

/* finish.c: the flight after the last blast. */

/* Takes a flight on by the formulas, for less than this level way, and short of the ground and the
 * blocks. Returns by how many ticks. */
int tnt_staged_leap(const staged_search *s, motion *flight, double way, int most_ticks);

/* Only the projectile is left, and it has yet to move in the tick of the last blast. Offers
 * the plan with every allowed T that could miss by no more than `limit`, and leaves in it the T
 * that misses least. Returns about that miss, or `start_limit` if that is less. */
double tnt_staged_finish(staged_search *s, span heights, const prospect *hope, double limit,
                         double start_limit);

/* At the same moment: false if no T can bring it this near. */
bool tnt_staged_may_end_within(staged_search *s, double miss);

/* scout.c: the last stack's blasts, by a formula. */

/* The least of `counts` that might end within the window's miss, or INFINITY. The world is as for
 * `tnt_staged_finish`, but that the stack has yet to explode. */
double tnt_staged_scout(staged_search *s, const entity *stack, const scatter *blasts,
                        const launch_window *window, span counts);

/* starts.c: the designs that a walk hands to the fit. */

void tnt_staged_clear_starts(staged_search *s, size_t room);

/* No design that misses by more is kept. */
double tnt_staged_start_limit(staged_search *s);
double tnt_staged_widest_start(const staged_search *s);
void tnt_staged_keep_start(staged_search *s, double miss);

/* Makes one of them the plan, and counts its fit. */
void tnt_staged_take_start(staged_search *s, size_t index);

/* walk.c: goes through the counts and ticks as a tree in time, so that designs which begin alike
 * share that part of their replay. */

/* What a design with this prospect may miss by, if it is to be of use; negative if nothing would
 * do. */
double tnt_staged_cutoff(const staged_search *s, const prospect *hope);

bool tnt_staged_could_rank(const staged_search *s, const design *plan);

/* Lets the walk visit every count and tick. */
void tnt_staged_unfocus(staged_search *s);

/* Whether a stack may have charges when that group fires, and whether it may have none. */
bool tnt_staged_may_fire(const staged_search *s, const stack_group *group, size_t k);
bool tnt_staged_may_idle(const staged_search *s, const stack_group *group, size_t k);

/* Leaves a stack of the plan without charges. */
void tnt_staged_idle(staged_search *s, size_t k);

/* Visits every count and tick of the stacks that have charges in the plan, at the plan's places. */
void tnt_staged_walk(staged_search *s);

/* Replays the plan by itself, and offers it with every allowed T. Returns about its least miss. */
double tnt_staged_judge(staged_search *s);

/* The next bound on the size, for a search that tries small designs first. */
double tnt_staged_next_size(double size);

/* The best that a design over this size could be. */
prospect tnt_staged_beyond(const staged_search *s, double size);

/* exhaust.c: every design of a discrete problem that could rank, the smallest first. */

/* How many there are; INFINITY if one is continuous. */
double tnt_staged_places(const stack_limits *limits);

/* The work of replaying every design that could take the first place. */
double tnt_staged_proof_steps(const staged_search *s);

/* Goes on past `steps` only if that work is within the limit. Leaves the rest unsettled, and
 * returns whether the first place is settled. */
bool tnt_staged_exhaust(staged_search *s, uint64_t steps);

/* fit.c: GSL moves the places of one design, with its counts and ticks held. */

/* NULL if memory ran out. */
staged_fitter *tnt_staged_fitter_create(const problem *p);
void tnt_staged_fitter_free(staged_fitter *fitter);

/* Starts from the plan, and offers what it ends with. Leaves that in the plan, and returns about
 * its miss. */
double tnt_staged_fit(staged_search *s);

/* climb.c: a search around the nearest designs, which are its parents. */

/* Keeps the plan as one, if it is among the nearest. */
void tnt_staged_keep_parent(staged_search *s, double miss);

/* Visits no design over this size. */
void tnt_staged_climb(staged_search *s, double size, uint64_t steps);

/* sample.c: walks at random places, and fits the designs that come nearest. Proves nothing. */
void tnt_staged_sample(staged_search *s, uint64_t steps);

/* methods.c: sets the search up, and chooses between those two. */

/* `s` is zeroed, and must not move. `relaxed` is a set of relaxations. */
tnt_status tnt_staged_init(staged_search *s, const cannon *gun, unsigned relaxed,
                           const tnt_options *options, tnt_message *error);
void tnt_staged_release(staged_search *s);
void tnt_staged_run(staged_search *s, const box3 *target);

/* explain.c: names the limit in the way of a hit. */
tnt_status tnt_staged_explain(staged_search *s, tnt_message *reason, tnt_message *error);

#endif
