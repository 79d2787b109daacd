/* The stages of a search over terrain, each declared after those that it calls. */
#ifndef TNT_TERRAIN_STAGES_H
#define TNT_TERRAIN_STAGES_H

#include "replay/firing.h"
#include "solve/search/search.h"

/* replayer.c: judges designs by their replay, and finds more by trying them. */

typedef struct {
    search *search; /* Its shortlist holds the answer, and its arcs list the allowed T. */
    firing firing;
    firing blasts;     /* Holds the count tree's half-fired design across replays. */
    design plan;       /* Scratch. */
    bool skipped_some; /* Designs too large to replay. */

    /* Only if sensitivity is minimized: a second world for the nudged shots, and for each arc the
     * landing and the summed squares of its moves. */
    firing nudged;
    vec3 *landings;
    double *squares;
} replayer;

/* What a replay showed of a design. */
typedef struct {
    bool was_flown;
    vec3 landing; /* At its own T, or where it ends on impact. */
    double miss;  /* INFINITY if that is no place for a hit, or it left the heights on the way. */
    /* The least miss at any T, plus a penalty for each limit broken: finite even for a design that
     * is not allowed, so that a search can find its way back. */
    double shortfall;
} replay_outcome;

/* Replays a design once, and offers it with every allowed T. */
replay_outcome tnt_judge_by_replay(replayer *r, const design *plan);

/* Steps the counts of the best designs for as long as that helps. */
void tnt_replayer_climb(replayer *r);

/* Judges the allowed design that is nearest to the cannon as built, and its neighbours. */
void tnt_replayer_try_as_built(replayer *r);

/* Judges every design of a discrete problem that could rank, lowest totals first. Leaves the rest
 * unsettled if the work runs out. */
void tnt_replayer_try_all(replayer *r);

/* screen.c: lower bounds on the miss of a launch. */

enum { TABLED_RISES = 12 };

typedef struct {
    const problem *problem;
    const box3 *target;
    box3 way;                   /* The target, from the projectile's start. */
    vec3 bearing;               /* Of the middle of a level disc that holds that. */
    double distance;            /* To the middle. */
    double radius;              /* Of the disc. */
    double reach;               /* Of the longest flight, for each block per tick at launch. */
    box3 blocks;                /* Outside this, a projectile touches none. */
    double wall_miss;           /* No shot that a wall has turned comes nearer. */
    double error;               /* What the game's rounding and dropped moves can add up to. */
    double depth;               /* Of the target under the ground. */
    double rises[TABLED_RISES]; /* The most, for each whole upward speed. */
} launch_screen;

launch_screen tnt_screen_for(const problem *p, const world *w, const box3 *target);

/* False if no launch in the box can end within `miss`. */
bool tnt_screen_passes(const launch_screen *s, const box3 *launches, double miss);

/* Whether the watched entity, which must be the only one left, may end within `miss`. It is flown
 * and then put back. */
bool tnt_screen_flight(const launch_screen *s, world *w, double miss);

/* push_bounds.c: what the charges that have yet to explode can do. */

enum { MOST_TREE_STACKS = 16 };

/* How far a stack can drop from where it stands. */
double tnt_room_below(world *w, const entity *stack);

/* A box that holds every launch of the last entity, if each stack from `first` on sets off at most
 * its `charges`. Both arrays are indexed as the entities are. */
box3 tnt_bound_launches(world *w, size_t first, const double *charges, const double *room_below);

/* place_choices.c, for up to MOST_TREE_STACKS. */

/* What tnt_replayer_try_all does, far sooner. */
void tnt_count_tree_search(replayer *r, bool hits_only);

/* Tries every choice of counts at random places, many near the best, until the pass is over. */
void tnt_count_tree_sample(replayer *r);

/* correction.c: moves a design's continuous offsets to make up for what the formulas got wrong. */

/* Flights of one kind, which the formulas can follow. */
typedef struct {
    const arc_table *arcs;
    box3 target;       /* Where the formulas should end. Open on an axis that a surface decides. */
    double error;      /* How far the replay may be from them, if nothing else is in the way. */
    double fixed_miss; /* On the open axes, whatever the push. */
} phase;

/* Judges `plan` and its corrections, and returns their least miss. `formulas` has the phase's arcs.
 */
double tnt_correct(replayer *r, const problem *formulas, const phase *stage, const design *plan);

/* Judges `plan` with its offsets moved to give lifts all across its arc's span, and the same
 * landing. */
void tnt_try_other_lifts(replayer *r, const problem *formulas, const phase *stage,
                         const design *plan);

/* landing.c: arcs that come down on a level surface. The upward launch velocity alone decides the
 * tick in which the projectile lands. For any one such tick the landing is still affine in the
 * push, so the same searches serve: only the reach differs, and the lift is kept to a narrow band.
 */

typedef struct {
    int tick;
    double level; /* NAN for a pearl that strikes a wall, at whatever height. */
} impact;

/* Refills `arcs`, which has room for all of the problem's, with at most `most` flights that end
 * their fall as `at` says. `aloft` has an arc for every tick, as long as a flight can keep within
 * the heights and above the ground. */
void tnt_arcs_landing_in(arc_table *arcs, impact at, const problem *p, const arc_table *aloft,
                         size_t most);

/* surfaces.c: the faces of blocks that could stop a projectile on its target. */

/* For each axis, the coordinate of the projectile's feet when they rest against the face nearest to
 * the target: a top for y, and otherwise a side that faces the start. NAN if there is none within
 * the tolerance. */
vec3 tnt_surfaces_near(const tnt_spec *spec, const box3 *target, double tolerance);

/* proposer.c: searches one phase by the formulas for designs worth a replay. Where the formulas are
 * known to agree with the replay, their bounds still give a proof. */

typedef enum { UNHURRIED, HURRIED, PASSING_OVER } haste;

typedef struct {
    replayer *replayer;
    problem formulas; /* Each phase lends it its arcs. */
    search search;
    size_t top; /* Proposals to ask of a phase at first. */
    arc_table in_air, aloft, landing;
    bool is_discrete;
    bool has_choice_of_places;
    bool formulas_hold; /* The charges explode where they are put, and only the ground is in the
                           way. */
    bool hits_only;
    haste haste;
    int trust; /* Below 0 if most proposals were launched far from where the formulas said. */
    span change_costs; /* Of the designs that the phases are asked for. */
} proposer;

/* `o` must not move. A zeroed one may be released. */
tnt_status tnt_proposer_init(proposer *o, replayer *r, const tnt_options *options,
                             tnt_message *error);
void tnt_proposer_release(proposer *o);

/* Leaves the phase unsettled if it has promise, but there is no work to spare for it. */
bool tnt_is_worth_proposing(proposer *o, const phase *stage);

/* Hands the replayer the phase's best designs, and records in its shortlist what the others might
 * have held. */
tnt_status tnt_propose(proposer *o, const phase *stage, tnt_message *error);

/* phases.c: proposes once for flights that stay in the air, and once for each tick of landing. */

tnt_status tnt_proposer_run(proposer *o, bool hits_only, tnt_message *error);

/* evolution.c: differential evolution (Storn and Price) on the replay alone, for the hits that no
 * formula foresees: those that graze a block, or come from a stack that scatters. */

enum { POPULATION = 32 };

typedef struct {
    design plans[POPULATION];
    double shortfalls[POPULATION];
} population;

/* A zeroed one may be released. */
tnt_status tnt_population_init(population *all, size_t stack_count, tnt_message *error);
void tnt_population_release(population *all);

/* Starts from the replayer's nearest misses, and stops at a hit or when it gains no more. */
void tnt_evolve(population *all, replayer *r);

#endif
