/* Problems for the tests and benchmarks, and the game's per-tick rule to judge answers by. Nothing
 * here shares code with the library, which it reaches through JSON and the public API. */
#ifndef TEST_TRIAL_H
#define TEST_TRIAL_H

#include "random.h"

#include <tntsolve/tntsolve.h>

enum { MOST_STACKS = 8, MOST_VALUES = 256, MOST_SWITCHES = 6, MOST_MODES = 3 };

typedef enum { VALUES_FIXED, VALUES_RANGE, VALUES_LIST, VALUES_FREE } values_form;

typedef struct {
    values_form form;
    double min, max, step;
    int list_length;
    double list[4];
    bool has_now;
    double now;
} values;

typedef struct {
    values count;
    values offset[3];
    double distance[2]; /* Left out of the spec if both are 0. */
    double exposure;
    int switch_count;
    int switches[MOST_SWITCHES];
} trial_stack;

/* One projectile in one release. */
typedef struct {
    const char *type;
    const char *game;
    const char *tick; /* The order of g(ravity), m(ove) and d(rag). */
    double gravity, drag, eye;
} body;

enum { TNT_BODIES = 3, BODY_COUNT = 9 };
extern const body BODIES[BODY_COUNT]; /* The first TNT_BODIES are TNT; the first is the default. */

typedef struct {
    const body *body;
    double start[3], velocity[3];
    int stack_count;
    trial_stack stacks[MOST_STACKS];
    int mode_count;
    unsigned modes[MOST_MODES]; /* A bit for each stack. */
    values ticks;
    tnt_target target;
    double tolerance, max_charges, floor, ceiling;
    const char *minimize;
} trial;

typedef struct {
    double counts[MOST_STACKS];
    double offsets[MOST_STACKS][3];
    int ticks;
} trial_design;

typedef struct {
    double position[3], velocity[3];
    double lowest, highest; /* Over ticks 1 to T. */
    double miss;
    double total;
} outcome;

values fixed(double value);
values range(double min, double max, double step);

/* Writes out discrete values, and returns how many there are. */
int list_values(const values *v, double out[MOST_VALUES]);

/* One free stack and every default, aimed at the origin. */
trial default_trial(void);
void aim_at_point(trial *t, const double point[3]);

/* Valid until the next call. */
const char *trial_json(const trial *t);

outcome fly_by_ticks(const trial *t, const trial_design *d);

/* The apex or the sensitivity, whichever the trial minimizes. */
double figure_by_ticks(const trial *t, const trial_design *d, const outcome *flown);

bool switches_make(const trial_stack *stack, double count);

/* The limit that a design breaks, or NULL. */
const char *broken_limit(const trial *t, const trial_design *d, const outcome *flown);

/* Negative if the first ranks ahead, by the rules in docs/spec.md. */
int compare_rank(const trial *t, const trial_design *a, const outcome *a_flown,
                 const trial_design *b, const outcome *b_flown);

trial_design design_of_shot(const tnt_shot *shot);

/* A real design, and the problem made by freeing about half of its values. */
trial freed_design(rng *r, const body *projectile, int stack_count, trial_design *truth);

typedef struct {
    tnt_spec *spec;
    tnt_solver *solver;
    const tnt_result *result; /* NULL if the library refused; `error` then says why. */
    tnt_message error;
} solved;

solved solve_text(const char *text, const tnt_options *options);
solved solve_trial(const trial *t, size_t top);
void solved_free(solved *s);

#endif
