/* With few shots a fit bends so far towards a wrong one that its residual looks ordinary. So each
 * suspect is judged by refitting without it, in an F test. One wrong shot can hide another, so the
 * removals go on past a test that fails, and the last that passes counts (as in Rosner's test). */
#include "calibrate/stages.h"

#include <gsl/gsl_cdf.h>
#include <gsl/gsl_sort.h>

enum { MAX_OUTLIERS = 12, MAX_SUSPECTS = 10, LEAST_SPARE = 2 };

/* The chance of blaming a shot in a table that has only ordinary scatter. Over uneven land the
 * formula only accuses, and replays then judge. */
static double false_alarm(const fit *f)
{
    return f->flies == BY_ROUGH_FORMULA ? 0.02 : 0.002;
}

typedef struct {
    fired_shot *shot;
    fired_shot *rival; /* One whose removal would do as well, or NULL. */
    estimate without;
    double chance; /* Of so large a gain from removing an ordinary shot. */
} removal;

/* The shot must be marked as left out. */
static double variance_without(const fit *f, double cost)
{
    return greater(cost / tnt_fit_spare(f), square(f->least_noise));
}

static double chance_of_gain(const fit *f, const fired_shot *shot, double with, double without)
{
    double coordinates = tnt_fit_coordinates(f, shot);
    double ratio = greater(with - without, 0) / coordinates / variance_without(f, without);
    return gsl_cdf_fdist_Q(ratio, coordinates, tnt_fit_spare(f));
}

/* The kept shots that are furthest from the fit, the furthest first. Returns how many. */
static size_t find_suspects(fit *f, const estimate *e, size_t *suspects, double *worst)
{
    double misses[MAX_SHOTS];
    size_t kept = 0;
    tnt_fit_apply(f, e->values);
    for (size_t i = 0; i < f->shot_count; i++) {
        const fired_shot *shot = &f->shots[i];
        kept += !shot->shown.is_outlier;
        misses[i] = shot->shown.is_outlier
                        ? -1
                        : vec3_length(shot_residual(shot, tnt_fit_landing(f, shot)));
    }
    size_t count = kept < MAX_SUSPECTS ? kept : MAX_SUSPECTS;
    gsl_sort_largest_index(suspects, count, misses, 1, f->shot_count);
    *worst = misses[suspects[0]];
    return count;
}

/* Leaves out the shot that helps most, unless rounding explains every miss or none can be spared.
 */
static tnt_status remove_worst(fit *f, const estimate *with, removal *r, tnt_message *error)
{
    size_t suspects[MAX_SUSPECTS];
    double worst = 0;
    size_t count = find_suspects(f, with, suspects, &worst);
    double rival_cost = INFINITY;
    *r = (removal){.without.cost = INFINITY};
    for (size_t i = 0; i < count && worst > 3 * f->least_noise && !f->is_stopped; i++) {
        fired_shot *shot = &f->shots[suspects[i]];
        estimate e = *with;
        shot->shown.is_outlier = true;
        if (tnt_fit_spare(f) >= LEAST_SPARE)
            TRY(tnt_fit_search(f, SEARCH_QUICK, &e, error));
        else
            e.cost = INFINITY;
        shot->shown.is_outlier = false;
        if (e.cost < r->without.cost) {
            rival_cost = r->without.cost;
            *r = (removal){.shot = shot, .rival = r->shot, .without = e};
        } else if (e.cost < rival_cost) {
            rival_cost = e.cost;
            r->rival = shot;
        }
    }
    if (!r->shot)
        return TNT_OK;
    r->shot->shown.is_outlier = true;
    TRY(tnt_fit_search(f, SEARCH_THOROUGH, &r->without, error));
    r->chance = chance_of_gain(f, r->shot, with->cost, r->without.cost);
    if (rival_cost > r->without.cost + 4 * variance_without(f, r->without.cost))
        r->rival = NULL;
    return TNT_OK;
}

/* A good shot may have been removed on the way to the bad ones. */
static tnt_status readmit_if_sound(fit *f, fired_shot *shot, estimate *best, tnt_message *error)
{
    estimate with = *best;
    shot->shown.is_outlier = false;
    TRY(tnt_fit_search(f, SEARCH_QUICK, &with, error));
    shot->shown.is_outlier = true;
    if (chance_of_gain(f, shot, with.cost, best->cost) * (double)f->shot_count > false_alarm(f)) {
        shot->shown.is_outlier = false;
        *best = with;
    }
    return TNT_OK;
}

/* Whether leaving out a shot could pass the test, were the rest then to fit exactly. If not, no
 * later removal could: it would have less to gain, from fewer shots. */
static bool has_enough_to_gain(fit *f, double cost, double choices)
{
    bool could_pass = false;
    for (size_t i = 0; i < f->shot_count && !could_pass; i++) {
        fired_shot *shot = &f->shots[i];
        if (shot->shown.is_outlier)
            continue;
        shot->shown.is_outlier = true;
        could_pass = tnt_fit_spare(f) >= LEAST_SPARE &&
                     chance_of_gain(f, shot, cost, 0) * choices < false_alarm(f);
        shot->shown.is_outlier = false;
    }
    return could_pass;
}

tnt_status tnt_leave_out_outliers(fit *f, estimate *best, warning_list *warnings,
                                  tnt_message *error)
{
    removal removals[MAX_OUTLIERS];
    size_t removed = 0;
    size_t proven = 0;
    double choices = 1;
    while (removed < MAX_OUTLIERS && (removed == 0 || 3 * (removed + 1) <= f->shot_count) &&
           tnt_fit_goes_on(f, FIT_WORK_LIMIT)) {
        removal *r = &removals[removed];
        const estimate *with = removed > 0 ? &removals[removed - 1].without : best;
        choices = lesser(choices * (double)(f->shot_count - removed) / (double)(removed + 1),
                         square((double)f->shot_count));
        if (!has_enough_to_gain(f, with->cost, choices))
            break;
        TRY(remove_worst(f, with, r, error));
        if (!r->shot)
            break;
        removed++;
        proven = r->chance * choices < false_alarm(f) && !f->is_stopped ? removed : proven;
    }
    if (proven > 0 && removals[proven - 1].rival) {
        const removal *r = &removals[--proven];
        SAY(tnt_warning_add(warnings), rival_outliers, NULL,
            EXACT(lesser((double)r->shot->shown.line, (double)r->rival->shown.line)),
            EXACT(greater((double)r->shot->shown.line, (double)r->rival->shown.line)));
    }
    for (size_t i = proven; i < removed; i++)
        removals[i].shot->shown.is_outlier = false;
    if (proven == 0)
        return TNT_OK;
    *best = removals[proven - 1].without;
    for (size_t i = 0; i + 1 < proven; i++)
        TRY(readmit_if_sound(f, removals[i].shot, best, error));
    return TNT_OK;
}
