/* The stages of the search for offsets. To them a cannon is its places: one for each stack. */
#ifndef TNT_OPTIMIZE_STAGES_H
#define TNT_OPTIMIZE_STAGES_H

#include "base/random.h"
#include "optimize/method/method.h"
#include "solve/solve.h"

#include <stdatomic.h>
#include <string.h>

/* What every trial shares, and none changes. */
typedef struct {
    const cannon_request *request;
    const tnt_spec *spec;
    cannon gun;
    problem limits;
    size_t mover_count;
    size_t *movers; /* The stacks that have more than one place. */
    bool is_loose;
    uint64_t work_per_target;
} placing;

static inline void copy_places(const placing *task, vec3 *to, const vec3 *from)
{
    memcpy(to, from, task->spec->stack_count * sizeof *to);
}

/* The most charges that a stack can fire. */
static inline double most_charges(const placing *task, size_t stack)
{
    return lesser(task->limits.stacks[stack].counts.hi, task->limits.max_total);
}

/* One charge's push, leaving out any blocks that shield it. */
static inline vec3 open_push(const placing *task, size_t stack, vec3 place)
{
    const stack_spec *own = &task->spec->stacks[stack];
    vec3 offset = tnt_place_to_offset(task->spec, own, place);
    return vec3_scale(tnt_push(offset, task->gun.physics.eye_height), stack_exposure(own));
}

/* Counts for a target that no shot is allowed at. */
#define NO_SHOT_MISS 1e6

typedef struct {
    size_t hits;
    double miss; /* Summed over all the targets. */
} score;

static inline bool score_beats(score a, score b)
{
    return a.hits != b.hits ? a.hits > b.hits : a.miss < b.miss;
}

/* rounds.c: a round is a set of jobs that do not depend on one another. */

enum { ROUND_SIZE = 8 };

/* The thread that a job is on. */
typedef struct {
    progress_watch *watch; /* NULL, but for the caller's thread. */
    atomic_bool *is_cancelled;
} worker;

bool tnt_worker_goes_on(worker *self);

typedef void round_job(void *context, size_t index, worker *self);

/* Returns when all `count` jobs have. */
void tnt_run_round(progress_watch *watch, size_t count, round_job *job, void *context);

/* moves.c: other cannons, always within the limits. */

/* Puts a stack where its push is nearest to `push`. */
void tnt_move_to_push(const placing *task, size_t stack, vec3 push, vec3 *places);

/* Moves one stack or all at random, by about `share` of their pushes, or as much more as their
 * steps need. */
void tnt_move_at_random(const placing *task, double share, vec3 *places, uint64_t *random);

/* Between the ends, each doubling being as likely as another. */
double tnt_random_share(span shares, uint64_t *random);

/* How many cannons the limits on each axis allow; INFINITY if one is continuous. */
double tnt_count_cannons(const placing *task);

/* The cannon of that number. False if it breaks a limit on distance. */
bool tnt_nth_cannon(const placing *task, size_t number, vec3 *places);

/* cloud.c, density.c and anchors.c: starts, from the geometry alone. */

typedef struct goal_cloud goal_cloud;

/* `*cloud` is NULL if no T is allowed. */
tnt_status tnt_cloud_create(const placing *task, goal_cloud **cloud, tnt_message *error);

/* Moves `places` to where the cannon's pushes lie thickest around the targets'. */
tnt_status tnt_cloud_suggest(const goal_cloud *cloud, vec3 *places, uint64_t *random, worker *self,
                             tnt_message *error);

/* Moves one stack or two to a lattice that most of the targets lie on. False if it finds none. */
bool tnt_cloud_anchor(const goal_cloud *cloud, vec3 *places, uint64_t *random);

/* aiming.c: one evaluation, by the solver. */

enum { HELD_PER_TARGET = 4 };

/* Counts and T. While they are held, the landing is affine in the stacks' pushes. */
typedef struct {
    vec3 landing;
    vec3 reach;     /* How far it moves for a unit of push, on each axis. */
    double doubt;   /* What loose TNT or a calibration adds to the miss. */
    double *counts; /* Of each mover. */
} held_setting;

typedef struct {
    size_t count;
    held_setting settings[HELD_PER_TARGET];
} held_target;

typedef struct {
    tnt_spec *cannon;
    held_target *targets; /* The nearest few settings of each. */
    double *counts;
    double *fired; /* A count for each stack. */
    score found;
    bool is_whole; /* It was not cancelled. */
    bool is_proven;
    uint64_t work;
} aiming;

/* Free `*fixed` even if this fails. */
tnt_status tnt_fix_places(const placing *task, const vec3 *places, tnt_spec **fixed,
                          tnt_message *error);

/* Release it even if this fails. */
tnt_status tnt_aiming_init(aiming *aimed, const placing *task, tnt_message *error);
void tnt_aiming_release(aiming *aimed);

tnt_status tnt_aim_cannon(aiming *aimed, const placing *task, const vec3 *places, worker *self,
                          tnt_message *error);

/* descent.c: GSL moves the offsets, with the settings held. */

/* `places` is the cannon that was aimed, and becomes a better one if there is any. `*promise` is
 * its score with those settings, which aiming it again can only improve, in open air. Adds its
 * steps to `*work`. */
tnt_status tnt_fit_offsets(const placing *task, const aiming *aimed, vec3 *places, score *promise,
                           uint64_t *work, tnt_message *error);

#endif
