/* The formula lands each shot on the level of its crater, and knows nothing of the steps and walls
 * on the way there. So its fit is near, and differential evolution goes on from there by replays.
 */
#include "calibrate/stages.h"

enum { MEMBERS = 24, STEPS_BETWEEN_MEMBERS = 100 };

/* For each shot. */
#define REPLAYING_WORK 5e5

/* In blocks: about a tick's travel, which a sound shot may be off by on a stair beside its own. */
#define PLAIN_MISS 4

typedef struct {
    fit *f;
    estimate members[MEMBERS];
    estimate *best;
} evolution;

/* The formula blames a shot that a hill stopped short, as well as one that was noted wrongly. So a
 * shot that is left out still counts, up to a plain miss. Gives up past `most_cost`. */
static void judge(fit *f, estimate *e, double most_cost)
{
    for (size_t j = 0; j < f->unknown_count; j++)
        e->values[j] = clamp(e->values[j], f->unknowns[j].limits.lo, f->unknowns[j].limits.hi);
    tnt_fit_apply(f, e->values);
    e->cost = tnt_fit_distance_strain(f) > 0 ? INFINITY : 0;
    for (size_t i = 0; i < f->shot_count && e->cost < most_cost; i++) {
        double miss = tnt_fit_correct(f, &f->shots[i]);
        e->cost += square(f->shots[i].shown.is_outlier ? lesser(miss, PLAIN_MISS) : miss);
    }
}

static void try_member(evolution *v, estimate *member, estimate e)
{
    judge(v->f, &e, member->cost);
    if (e.cost < member->cost)
        *member = e;
    if (member->cost < v->best->cost)
        *v->best = *member;
}

static void judge_afresh(evolution *v)
{
    judge(v->f, v->best, INFINITY);
    for (estimate *member = v->members; member < v->members + MEMBERS; member++) {
        member->cost = INFINITY;
        try_member(v, member, *member);
    }
}

/* From the stairs on which the formula costs no more than this. */
static void populate(evolution *v, const estimate *guess, double most_cost)
{
    fit *f = v->f;
    lift_walk walk;
    for (size_t i = 0; i < f->shot_count; i++)
        f->shots[i].correction = VEC3_ZERO;
    tnt_fit_apply(f, guess->values);
    tnt_lift_walk_begin(f, &walk, most_cost);
    for (size_t i = 0; i < MEMBERS; i++) {
        v->members[i] = *guess;
        for (int step = 0; i > 0 && step < STEPS_BETWEEN_MEMBERS; step++)
            tnt_lift_walk_step(f, &walk, &v->members[i]);
    }
    judge_afresh(v);
}

static const estimate *pick(const evolution *v)
{
    return &v->members[gsl_rng_uniform_int(v->f->random, MEMBERS)];
}

/* Some children have their level pushes set by the formula, as the last replays corrected it. */
static void breed(evolution *v, estimate *parent)
{
    fit *f = v->f;
    const estimate *a = pick(v);
    const estimate *b = pick(v);
    const estimate *from = pick(v);
    const estimate *to = pick(v);
    estimate child = gsl_rng_uniform(f->random) < 0.4 ? *v->best : a->cost < b->cost ? *a : *b;
    double stride = fit_draw(f, (span){0.2, 0.9});
    for (size_t j = 0; j < f->unknown_count; j++)
        child.values[j] += stride * (to->values[j] - from->values[j]);
    if (from == to || gsl_rng_uniform(f->random) < 0.3) {
        tnt_fit_apply(f, child.values);
        child = tnt_values_for_lifts(f);
    }
    try_member(v, parent, child);
}

static bool has_converged(const evolution *v)
{
    for (size_t i = 0; i < MEMBERS; i++)
        if (!(v->members[i].cost <= v->best->cost * 1.05 + 1e-6))
            return false;
    return true;
}

static void evolve(evolution *v, double work)
{
    double limit = v->f->work + work;
    while (tnt_fit_goes_on(v->f, FIT_WORK_LIMIT) && v->f->work < limit && !has_converged(v))
        for (size_t i = 0; i < MEMBERS; i++)
            breed(v, &v->members[i]);
}

/* Takes back the shots that replays account for, and leaves out one that stands well clear of the
 * rest. Corrects the formula for `*best`, and sets its cost to the kept shots'. */
static void review_shots(fit *f, estimate *best)
{
    double misses[MAX_SHOTS] = {0};
    size_t worst = 0;
    size_t left_out = 0;
    double worst_miss = -1;
    double cost = 0;
    tnt_fit_apply(f, best->values);
    for (size_t i = 0; i < f->shot_count; i++) {
        misses[i] = tnt_fit_correct(f, &f->shots[i]);
        bool is_kept = !f->shots[i].shown.is_outlier;
        left_out += !is_kept;
        cost += is_kept ? square(misses[i]) : 0;
        worst = is_kept && misses[i] > worst_miss ? i : worst;
        worst_miss = is_kept ? misses[worst] : worst_miss;
    }
    int spare = tnt_fit_spare(f) - tnt_fit_coordinates(f, &f->shots[worst]);
    double noise = sqrt(greater(cost - square(worst_miss), 0) / greater(spare, 1));
    double plain = PLAIN_MISS + 3 * greater(noise, f->least_noise);
    for (size_t i = 0; i < f->shot_count; i++)
        f->shots[i].shown.is_outlier &= misses[i] > plain;
    if (worst_miss > plain && left_out == 0 && spare > (int)f->unknown_count && !f->is_stopped)
        f->shots[worst].shown.is_outlier = true;
    tnt_fit_judge(f, best);
}

static void evolve_from(fit *f, const estimate *guess, double leeway, estimate *best)
{
    double work = lesser(REPLAYING_WORK * (double)f->shot_count, FIT_WORK_LIMIT / 8);
    evolution v = {.f = f, .best = best};
    populate(&v, guess, leeway);
    evolve(&v, work / 2);
    review_shots(f, best);
    judge_afresh(&v);
    evolve(&v, work / 2);
    review_shots(f, best);
}

bool tnt_fit_levels_differ(const fit *f)
{
    bool differ = false;
    for (size_t i = 1; i < f->shot_count; i++)
        differ |= f->shots[i].level.height != f->shots[0].level.height;
    return differ;
}

/* The formula has no place for the shove that one stack gives another before that explodes. */
static bool stacks_shove(const fit *f)
{
    bool any_is_free = false;
    for (size_t k = 0; k < f->trial.stack_count; k++)
        any_is_free |= !tnt_firing_holds(&f->firing, k);
    return any_is_free && f->trial.stack_count > 1;
}

bool tnt_fit_among_blocks(fit *f, estimate *best)
{
    if (!has_blocks(&f->given->blocks))
        return false;
    const estimate guess = *best;
    double plain_cost = 2 * guess.cost + square(LAND_ROUGHNESS) * (double)f->shot_count;
    evolve_from(f, &guess, 3 * plain_cost, best);
    if (stacks_shove(f))
        return f->is_stopped || tnt_fit_rounding_explains(f, best->cost);
    /* The formula may have chosen the wrong stair by far. */
    if (best->cost > plain_cost)
        evolve_from(f, &guess, 20 * plain_cost, best);
    return f->is_stopped || best->cost <= 4 * plain_cost;
}
