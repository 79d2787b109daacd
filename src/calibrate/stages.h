/* The stages of a calibration, each declared after those that it calls. */
#ifndef TNT_CALIBRATE_STAGES_H
#define TNT_CALIBRATE_STAGES_H

#include "calibrate/fit.h"

/* starts.c: where a descent may begin. The landing is linear in the stacks' pushes, so the best
 * pushes can be found without a guess, and then turned into places. */

/* Each value's `now`, or else the middle of its range, or full exposure. */
estimate tnt_start_as_built(const fit *f);

estimate tnt_start_at_random(fit *f);

/* At random too, but as likely near the projectile as far from it. */
estimate tnt_start_in_reach(fit *f);

/* As if in open air, where no values have a lower cost than the one that this sets. */
estimate tnt_start_from_bursts(fit *f);

/* The fitted stacks' pushes, and the cost that they leave. */
typedef struct {
    vec3 of[MAX_FITTED_STACKS];
    double cost;
} push_set;

/* Applies the start as built, less any push that says nothing. */
void tnt_apply_guess(fit *f);

push_set tnt_applied_pushes(const fit *f);

/* The values that give these pushes, as far as their limits allow. */
estimate tnt_values_for_pushes(const fit *f, const push_set *pushes);

/* lifts.c: searches among the upward pushes, for shots that end on the ground. */

/* The cost that this sets is that of the pushes, which keep to no limits. */
estimate tnt_start_from_craters(fit *f);

/* The applied values, with the level pushes that best suit their lifts. */
estimate tnt_values_for_lifts(fit *f);

enum { POPULATION = 40 };

typedef struct {
    push_set origin;
    vec3 launches[MAX_SHOTS]; /* With those pushes. */
    push_set population[POPULATION];
    double most_cost;
} lift_walk;

/* A random walk about the applied values, among those that cost no more than `most_cost`. */
void tnt_lift_walk_begin(fit *f, lift_walk *walk, double most_cost);

/* False if the step that it tried costs too much. */
bool tnt_lift_walk_step(fit *f, lift_walk *walk, estimate *found);

/* descent.c: Levenberg-Marquardt within the spec's limits, from one start or from several. */

/* A quick search suits a problem that differs by one shot from one already solved. */
typedef enum { SEARCH_QUICK, SEARCH_THOROUGH } search_effort;

/* Descends from one start. Replaces `*best` if it ends clearly lower. */
tnt_status tnt_fit_descend(fit *f, estimate start, estimate *best, tnt_message *error);

/* The best fit to the kept shots. `*best` is tried as a start too, unless its cost is INFINITY. */
tnt_status tnt_fit_search(fit *f, search_effort effort, estimate *best, tnt_message *error);

/* Moves each stepped or listed value to an allowed one beside it, and refits the rest. */
tnt_status tnt_fit_choose_steps(fit *f, estimate *best, tnt_message *error);

/* A descent over terrain tends to stop where a shot is a hair from landing a tick later, and then
 * rounding a value would move it by blocks. Steps back from there. */
void tnt_fit_leave_edges(fit *f, estimate *best);

/* How far the stack's distance is above its limits, or if negative below. */
double tnt_fit_excess_distance(const fit *f, size_t stack);

/* The sizes of those, over the fitted stacks. */
double tnt_fit_distance_strain(const fit *f);

/* among_blocks.c: from the formula's fit to the replay's. */

/* Whether the craters lie at more than one height. */
bool tnt_fit_levels_differ(const fit *f);

/* Betters `*best`, the formula's fit, by replays. Judges the outliers again, and leaves the formula
 * corrected for `*best`. False if a whole search by replays may well do better. */
bool tnt_fit_among_blocks(fit *f, estimate *best);

/* outliers.c: finding the shots that disagree with the rest. */

/* `*best` fits all the shots. Marks the outliers, and refits it without them. */
tnt_status tnt_leave_out_outliers(fit *f, estimate *best, warning_list *warnings,
                                  tnt_message *error);

/* linearised.c: the fit made linear about the applied values, and turned to its principal axes. */

/* One variable: what a unit of it adds to a stack's push. */
typedef struct {
    size_t stack;
    vec3 push;
} push_change;

/* Along axis i the shots leave a standard error of 1 / gains[i], and their best fit lies
 * pulls[i] such errors away. The gains descend; all are 0 if they could not be found. */
typedef struct {
    double axes[MAX_UNKNOWNS][MAX_UNKNOWNS]; /* An axis to a column, a variable to a row. */
    double gains[MAX_UNKNOWNS];
    double pulls[MAX_UNKNOWNS];
} principal_axes;

/* `noise` is a coordinate's standard error, and `prior` each variable's before any shot. */
tnt_status tnt_fit_linearise(fit *f, const push_change *variables, size_t count, double noise,
                             double prior, principal_axes *found, tnt_message *error);

/* value_errors.c: how well the shots determine each fitted value. */

/* Sets each value's standard error, or INFINITY, if a coordinate's is `noise`. `best` is applied
 * before and after. */
tnt_status tnt_find_value_errors(fit *f, const estimate *best, double noise,
                                 tnt_fitted_value *values, tnt_message *error);

/* push_errors.c: how well the shots determine each stack's push, which is what a saved fit keeps,
 * to aim with. */

/* Fills `fits`, one for each fitted stack, if a coordinate's standard error is `noise`. The
 * `values` are applied before and after. */
tnt_status tnt_find_push_errors(fit *f, const tnt_fitted_value *values, double noise,
                                stack_fit *fits, tnt_message *error);

/* warnings.c: how coarse the shots are, and what they cannot tell apart. */

/* The standard error that the last digit of the shots' coordinates stands for. */
double tnt_rounding_noise(const fit *f);

void tnt_warn_about_values(const fit *f, const tnt_fitted_value *values, warning_list *warnings);

#endif
