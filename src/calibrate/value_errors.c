/* The Jacobian's errors hold only where the fit is nearly linear, and are blind to a second
 * solution. So other fits are searched for, and the errors widened until they cover those. */
#include "calibrate/stages.h"

enum { RANDOM_STARTS = 24 };

/* For the random starts, and as much again for the pinned ones. */
#define RIVAL_WORK_LIMIT 2e6

/* In standard errors. A worse fit than this is no rival. */
#define FARTHEST_RIVAL 4

typedef struct {
    fit *f;
    const estimate *best;
    double noise;
    tnt_fitted_value *values;
} error_search;

/* A limit or a step may hold a value away from where the shots pull it; that counts as error. */
static double linear_error(const principal_axes *found, size_t count, size_t j)
{
    double variance = 0;
    double pull = 0;
    for (size_t i = 0; i < count; i++) {
        double share = found->axes[j][i];
        if (found->gains[i] > 1e-7 * found->gains[0]) {
            variance += square(share / found->gains[i]);
            pull += found->pulls[i] * share / found->gains[i];
        } else if (fabs(share) > 1e-5) {
            return INFINITY;
        }
    }
    return sqrt(variance + square(pull));
}

static void widen(const error_search *s, size_t j, double error)
{
    double meaningless = s->f->unknowns[j].part == EXPOSURE_PART ? 0.3 : 1;
    s->values[j].uncertainty =
        error > meaningless ? INFINITY : greater(s->values[j].uncertainty, error);
}

/* A fit whose cost is z^2 variances above the best must lie within z standard errors of it. */
static double cover(const error_search *s, const estimate *rival)
{
    double z = sqrt(greater((rival->cost - s->best->cost) / square(s->noise), 1));
    for (size_t j = 0; j < s->f->unknown_count && z <= FARTHEST_RIVAL; j++)
        widen(s, j, fabs(rival->values[j] - s->best->values[j]) / z);
    return z;
}

static tnt_status cover_rival(const error_search *s, estimate start, double *z, tnt_message *error)
{
    estimate rival = {.cost = INFINITY};
    TRY(tnt_fit_descend(s->f, start, &rival, error));
    *z = cover(s, &rival);
    return TNT_OK;
}

/* A descent cannot see along a stair, nor onto the next. */
static void cover_stairs(const error_search *s)
{
    enum { ROUNDS = 200 };
    lift_walk walk;
    tnt_fit_apply(s->f, s->best->values);
    tnt_lift_walk_begin(s->f, &walk, s->best->cost + square(FARTHEST_RIVAL * s->noise));
    for (int i = 0; i < ROUNDS * POPULATION && tnt_fit_goes_on(s->f, RIVAL_WORK_LIMIT); i++) {
        estimate rival;
        if (!tnt_lift_walk_step(s->f, &walk, &rival))
            continue;
        tnt_fit_judge(s->f, &rival);
        if (tnt_fit_distance_strain(s->f) == 0)
            cover(s, &rival);
    }
}

/* The profile likelihood: pins the value three errors away and refits the rest, until that fits
 * clearly worse. */
static tnt_status cover_profile(const error_search *s, size_t j, double side, tnt_message *error)
{
    unknown *u = &s->f->unknowns[j];
    span limits = u->limits;
    estimate start = *s->best;
    double z = 0;
    while (z < 2 && isfinite(s->values[j].uncertainty) && tnt_fit_goes_on(s->f, RIVAL_WORK_LIMIT)) {
        double pin =
            clamp(s->best->values[j] + side * 3 * s->values[j].uncertainty, limits.lo, limits.hi);
        if (pin == start.values[j])
            break;
        start.values[j] = pin;
        u->limits = (span){pin, pin};
        TRY(cover_rival(s, start, &z, error));
        u->limits = limits;
    }
    return TNT_OK;
}

/* With `open_only`, only marks the values that the Jacobian at `at` leaves undetermined. */
static tnt_status cover_linear(const error_search *s, const estimate *at, bool open_only,
                               tnt_message *error)
{
    fit *f = s->f;
    push_change variables[MAX_UNKNOWNS];
    principal_axes found;
    tnt_fit_apply(f, at->values);
    for (size_t j = 0; j < f->unknown_count; j++)
        variables[j] = (push_change){f->unknowns[j].stack, tnt_fit_push_slope(f, &f->unknowns[j])};
    TRY(tnt_fit_linearise(f, variables, f->unknown_count, s->noise, INFINITY, &found, error));
    for (size_t j = 0; j < f->unknown_count; j++) {
        double linear = linear_error(&found, f->unknown_count, j);
        if (!open_only || isinf(linear))
            widen(s, j, linear);
    }
    return TNT_OK;
}

/* In open air, pushes that are determined at all have one best fit, and each has one offset unless
 * the stack is nearer than the projectile's eye is high. */
static bool is_plainly_linear(const error_search *s)
{
    const fit *f = s->f;
    for (size_t j = 0; j < f->unknown_count; j++) {
        const unknown *u = &f->unknowns[j];
        double room = vec3_length(fit_offset(f, u->stack)) - f->gun.physics.eye_height;
        if (u->part == EXPOSURE_PART || s->values[j].uncertainty > room / 50)
            return false;
    }
    return !spec_has_terrain(f->given) && f->unknown_count == AXES * f->fitted_count;
}

static bool any_is_determined(const error_search *s)
{
    for (size_t j = 0; j < s->f->unknown_count; j++)
        if (isfinite(s->values[j].uncertainty))
            return true;
    return false;
}

static tnt_status cover_rivals(const error_search *s, tnt_message *error)
{
    fit *f = s->f;
    /* At a fold, as when a stack is level with the projectile and no shot has a height, a family of
     * equal fits leaves some values unmoved at first. Beside the fold it moves them all. */
    estimate beside = *s->best;
    for (size_t j = 0; j < f->unknown_count; j++)
        beside.values[j] += fit_draw(f, (span){-0.02, 0.02});
    TRY(cover_linear(s, &beside, true, error));

    double z = 0;
    f->work = 0;
    if (tnt_fit_has_closed_form(f))
        cover_stairs(s);
    f->work = 0;
    for (int i = 0;
         i < RANDOM_STARTS && tnt_fit_goes_on(f, RIVAL_WORK_LIMIT) && any_is_determined(s); i++)
        TRY(cover_rival(s, tnt_start_in_reach(f), &z, error));
    f->work = 0;
    for (size_t j = 0; j < f->unknown_count; j++) {
        TRY(cover_profile(s, j, -1, error));
        TRY(cover_profile(s, j, 1, error));
    }
    tnt_fit_apply(f, s->best->values);
    return TNT_OK;
}

tnt_status tnt_find_value_errors(fit *f, const estimate *best, double noise,
                                 tnt_fitted_value *values, tnt_message *error)
{
    const error_search s = {f, best, noise, values};
    for (size_t j = 0; j < f->unknown_count; j++) {
        unknown *u = &f->unknowns[j];
        u->limits = (span){u->allowed.min, u->allowed.max};
        values[j].uncertainty = 0;
    }
    TRY(cover_linear(&s, best, false, error));
    return is_plainly_linear(&s) ? TNT_OK : cover_rivals(&s, error);
}
