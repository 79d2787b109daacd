/* The least-squares problem: a spec's unknowns, the shots, and where trial values put them. */
#ifndef TNT_FIT_H
#define TNT_FIT_H

#include "calibrate/craters.h"
#include "model/push.h"
#include "replay/firing.h"

#include <gsl/gsl_rng.h>
#include <tntsolve/solve.h>

enum {
    MAX_CALIBRATED_STACKS = 256,
    MAX_FITTED_STACKS = 16,
    MAX_UNKNOWNS = MAX_FITTED_STACKS * (AXES + 1),
    MAX_SHOTS = 1000,
    EXPOSURE_PART = AXES,
};

/* In the replay's steps. Past it no new start is tried, and past twice it no step is taken. */
#define FIT_WORK_LIMIT 4e8

#define STEPS_PER_FORMULA 20

/* In blocks: the error that steps and walls give each coordinate of the formula's landing. */
#define LAND_ROUGHNESS 1.2

/* Enough of a change in upward velocity to move a landing by several ticks. */
#define LANDING_BLUR 0.06

typedef struct {
    size_t stack;
    int part;         /* An axis of the stack's place, or EXPOSURE_PART. */
    quantity allowed; /* As the spec gives it. */
    span limits;      /* The ends of that, until a stepped value is chosen. */
} unknown;

typedef struct {
    tnt_fitted_shot shown;
    double *counts;
    crater_level level; /* That the formula lands it on. */
    vec3 correction;    /* What a replay of nearby values added to the formula's landing. */
} fired_shot;

/* How a shot is flown over terrain. */
typedef enum {
    BY_FORMULA,       /* Exact over bare ground. Among blocks, each shot has a level of its own. */
    BY_ROUGH_FORMULA, /* The same over uneven land, where it is only a first guess. */
    BY_QUICK_REPLAY,  /* It leaps through open air, and sums the last of a slide. */
    BY_REPLAY,
} flying;

typedef struct {
    double values[MAX_UNKNOWNS];
    double cost; /* The kept shots' sum of squared residuals. */
} estimate;

typedef struct {
    const tnt_spec *given;
    tnt_spec trial; /* Borrows all but its list of stacks from `given`. */
    cannon gun;     /* Of `trial`. */
    firing firing;  /* Set up only if there is terrain. */
    crater_law craters;
    flying flies;
    vec3 places[MAX_CALIBRATED_STACKS], pushes[MAX_CALIBRATED_STACKS];

    size_t unknown_count, fitted_count, shot_count;
    unknown unknowns[MAX_UNKNOWNS];
    size_t fitted[MAX_FITTED_STACKS]; /* The stacks that have unknowns. */
    fired_shot shots[MAX_SHOTS];

    double rounding;    /* The error that rounding alone gives a coordinate. */
    double least_noise; /* That, but over terrain a whole block's: landings come on whole ticks. */
    gsl_rng *random;
    double work;

    tnt_progress_callback progress; /* May be NULL. */
    void *progress_context;
    double reported_work, least_miss;
    bool is_stopped; /* By the callback. */
} fit;

/* Leaves something that release accepts, even when it fails. */
tnt_status tnt_fit_init(fit *f, const tnt_spec *spec, tnt_message *error);
void tnt_fit_release(fit *f);

/* Whether the work is under the limit, and the caller, who is asked now and then, wants more. */
bool tnt_fit_goes_on(fit *f, double work_limit);

/* Whether craters are found by formula, which is some twenty times cheaper than a replay. */
bool tnt_fit_has_closed_form(const fit *f);

/* Fixes the unknowns of the trial spec at these values. The functions below go by them. */
void tnt_fit_apply(fit *f, const double *values);

vec3 tnt_fit_launch(const fit *f, const fired_shot *shot);
vec3 tnt_fit_landing(fit *f, const fired_shot *shot);

/* Whether the replay ends each shot where tnt_fit_landing does. */
bool tnt_fit_replay_agrees(fit *f);

/* Corrects the formula so that it ends the shot where the replay does. Returns that one's miss. */
double tnt_fit_correct(fit *f, fired_shot *shot);

/* Where a shot with this launch ends among the terrain, with no charges about. */
vec3 tnt_fit_coast(fit *f, const fired_shot *shot, vec3 velocity);

/* row[i].axis[j] is how the landing's i moves with the launch velocity's j. Over terrain it moves
 * in jumps as the projectile comes down a tick later, and `blur` is the change in upward velocity
 * to average those over. */
mat3 tnt_fit_flight_slope(fit *f, const fired_shot *shot, double blur);

/* How its stack's push moves with the unknown. */
vec3 tnt_fit_push_slope(const fit *f, const unknown *u);

/* How the landing moves with each unknown. */
void tnt_fit_slopes(fit *f, const fired_shot *shot, double blur, vec3 *slopes);

/* Applies the estimate, and sets its cost. */
void tnt_fit_judge(fit *f, estimate *e);

/* Whether they have the same counts and T. */
bool tnt_fit_same_setting(const fit *f, const fired_shot *a, const fired_shot *b);

/* How many of the shot's coordinates say something. */
int tnt_fit_coordinates(const fit *f, const fired_shot *shot);

/* How many numbers the kept shots give beyond those that the unknowns use up. */
int tnt_fit_spare(const fit *f);

/* Whether shots that are only rounded could leave this cost. */
bool tnt_fit_rounding_explains(const fit *f, double cost);

static inline double fit_draw(fit *f, span range)
{
    return range.lo + (range.hi - range.lo) * gsl_rng_uniform(f->random);
}

static inline bool shot_has_height(const fired_shot *shot)
{
    return !isnan(shot->shown.observed[AXIS_Y]);
}

/* 0 in place of a height that is not known. */
static inline vec3 shot_residual(const fired_shot *shot, vec3 landing)
{
    vec3 residual = vec3_sub(vec3_load(shot->shown.observed), landing);
    residual.y = shot_has_height(shot) ? residual.y : 0;
    return residual;
}

static inline vec3 fit_offset(const fit *f, size_t stack)
{
    return tnt_place_to_offset(&f->trial, &f->trial.stacks[stack], f->places[stack]);
}

/* A position runs against the offset. */
static inline double fit_place_sign(const fit *f, size_t stack)
{
    return f->trial.stacks[stack].by_position ? -1 : 1;
}

#endif
