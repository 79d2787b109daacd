/* The passes that make up a search, and how the work is shared among them. */
#include "solve/search.h"

#include "solve/lattice.h"

#include <stdlib.h>

enum {
    PROGRESS_INTERVAL = 1 << 20,
    /* However low the limit, this much may go into finding some design to show. */
    GRACE_STEPS = 200000,
    FIRST_EFFORT = 24,
    LAST_EFFORT = 100000,
};

tnt_status tnt_search_init(search *s, const problem *p, const tnt_options *options,
                           tnt_message *error)
{
    *s = (search){.problem = p,
                  .budget = {.limit = options->work_limit,
                             .progress = options->progress,
                             .context = options->progress_context}};
    TRY(tnt_ranker_init(&s->ranker, p, options->top, error));
    TRY(tnt_region_init(&s->region, p, error));
    TRY(tnt_hull_init(&s->hull, error));
    TRY(tnt_design_init(&s->candidate, p->stack_count, error));
    s->scratch = malloc((p->arcs.count + 1) * sizeof *s->scratch);
    s->lattices = calloc(p->salvo_count, sizeof *s->lattices);
    if (p->has_mixed_salvo || spec_has_terrain(p->gun->spec)) {
        s->polisher = tnt_polisher_create();
        s->movers = malloc(MAX_SEARCHED_STACKS * sizeof *s->movers);
        if (!s->polisher || !s->movers)
            return OUT_OF_MEMORY(error);
    }
    return s->scratch && s->lattices ? TNT_OK : OUT_OF_MEMORY(error);
}

void tnt_search_release(search *s)
{
    tnt_ranker_release(&s->ranker);
    tnt_region_release(&s->region);
    tnt_hull_release(&s->hull);
    tnt_design_release(&s->candidate);
    tnt_polisher_free(s->polisher);
    free(s->movers);
    free(s->lattices);
    free(s->scratch);
}

void tnt_search_check_budget(search *s)
{
    budget *b = &s->budget;
    if (b->used >= b->pass_limit) {
        b->stopped |= s->ranker.count > 0 || b->used - b->pass_limit >= GRACE_STEPS;
        return;
    }
    uint64_t left = b->pass_limit - b->used;
    b->next_check = b->used + (left < PROGRESS_INTERVAL ? left : PROGRESS_INTERVAL);
    tnt_progress progress = {b->used, b->limit,
                             s->ranker.count ? s->ranker.entries[0].miss : INFINITY};
    if (b->progress && !b->cancelled && !b->progress(&progress, b->context))
        b->cancelled = b->stopped = true;
}

/* The salvo most likely to hold the answer goes first, so that its bounds prune the others. */
static size_t likeliest_salvo(const search *s)
{
    const problem *p = s->problem;
    vec3 towards = vec3_mul(box_nearest(&s->aim.box, VEC3_ZERO), s->aim.aimed);
    size_t best = 0;
    double best_along = -INFINITY;
    for (size_t i = 0; p->salvo_count > 1 && i < p->salvo_count; i++) {
        const salvo *candidate = &p->salvos[i];
        vec3 push = VEC3_ZERO;
        for (size_t j = 0; j < candidate->member_count; j++)
            push = vec3_add(push, p->stacks[candidate->stacks[j]].push);
        double along = vec3_dot(towards, vec3_unit(push));
        if (along > best_along) {
            best_along = along;
            best = i;
        }
    }
    return best;
}

void tnt_search_begin_pass(search *s, uint64_t pass_limit)
{
    budget *b = &s->budget;
    b->pass_limit = pass_limit < b->limit ? pass_limit : b->limit;
    b->next_check = b->next_check < b->pass_limit ? b->next_check : b->pass_limit;
    b->stopped = b->cancelled;
    s->ranker.has_doubt = false;
}

/* Covers every salvo once. */
static void run_pass(search *s, uint64_t pass_limit)
{
    static void (*const SEARCHES[])(search *) = {
        [SALVO_LONE] = tnt_search_lone,
        [SALVO_DISCRETE] = tnt_search_discrete,
        [SALVO_MIXED] = tnt_search_mixed,
    };
    const problem *p = s->problem;
    tnt_search_begin_pass(s, pass_limit);
    if (s->by_changes) {
        tnt_search_changes(s);
        return;
    }
    size_t first = likeliest_salvo(s);
    for (size_t i = 0; i < p->salvo_count; i++) {
        const salvo *next = &p->salvos[(first + i) % p->salvo_count];
        tnt_region_reset(&s->region, next);
        SEARCHES[next->kind](s);
    }
}

static uint64_t after_share(const budget *b, uint64_t parts)
{
    return b->used + b->limit / parts;
}

static bool has_design_within_horizon(const ranker *r)
{
    return r->count > 0 && r->entries[0].miss <= r->horizon;
}

/* A pass leaves doubts where it gives up on some counts and T. Further passes try harder, on just
 * those that could take first place. Once there is an answer, they get a small share of the work.
 */
static void run_passes(search *s, double horizon, bool in_rank_order)
{
    ranker *r = &s->ranker;
    budget *b = &s->budget;
    r->horizon = horizon;
    s->in_rank_order = in_rank_order;
    s->effort = FIRST_EFFORT;
    /* With an eye above the feet the bounds are loose, and guesses find a design far sooner. */
    s->hull.guessing = s->problem->gun->physics.eye_height > 0;
    if (s->hull.guessing) {
        run_pass(s, after_share(b, 8));
        s->hull.guessing = false;
    }
    uint64_t share = has_design_within_horizon(r) ? 8 : 2;
    run_pass(s, after_share(b, share));

    uint64_t pass_limit = after_share(b, has_design_within_horizon(r) ? 16 : 4);
    r->first_place_only = true;
    while (!tnt_ranker_is_certain(r) && !b->stopped && s->effort < LAST_EFFORT) {
        s->effort *= 8;
        run_pass(s, pass_limit);
    }
    r->first_place_only = false;
}

/* Designs that hit exactly rank by their charges and T alone, so they can be met in rank order.
 * Only if that gives no answer is the slower search for the nearest design needed. */
static void run_mixed(search *s, bool hits_only)
{
    ranker *r = &s->ranker;
    bool by_miss = s->problem->minimize == MINIMIZE_MISS;
    run_passes(s, by_miss ? MISS_RESOLUTION / 2 : r->tolerance, true);
    if (!has_design_within_horizon(r)) {
        if (!hits_only)
            run_passes(s, INFINITY, false);
    } else if (by_miss && (r->count < r->top || r->entries[r->top - 1].miss > r->horizon)) {
        /* The runners-up. This pass has no bearing on whether the first is certain. */
        bool certain = tnt_ranker_is_certain(r);
        r->horizon = INFINITY;
        s->in_rank_order = false;
        s->effort = FIRST_EFFORT;
        run_pass(s, after_share(&s->budget, 16));
        r->has_doubt &= !certain;
    }
}

static bool is_full_up_to(const ranker *r, double total)
{
    return ranker_has_hit(r) && r->count == r->top && r->entries[r->top - 1].key.total <= total;
}

/* Among many stacks, a plain search can spend all of its work on high totals. So it is first run
 * under a rising cap. Returns the highest cap under which every hit has been seen. */
static double run_low_totals(search *s)
{
    const uint64_t cheap_pass = 20000;
    ranker *r = &s->ranker;
    budget *b = &s->budget;
    double covered = -1;
    double growth = 1;
    r->horizon = r->tolerance;
    while (covered < s->problem->strongest_push && !is_full_up_to(r, covered)) {
        uint64_t before = b->used;
        r->total_cap = covered + floor(growth);
        run_pass(s, b->limit / 4 * 3);
        if (b->stopped)
            break;
        covered = r->total_cap;
        growth = b->used - before < cheap_pass ? 1 + covered / 64 : growth * 1.2;
    }
    r->total_cap = INFINITY;
    return covered;
}

static void run_exact(search *s, bool hits_only)
{
    const double many_combinations = 1e6;
    ranker *r = &s->ranker;
    const problem *p = s->problem;
    bool is_large = p->minimize == MINIMIZE_CHARGES && p->spare_combinations > many_combinations;
    double covered = is_large ? run_low_totals(s) : -1;
    if (!is_full_up_to(r, covered)) {
        r->horizon = hits_only ? r->tolerance : INFINITY;
        run_pass(s, s->budget.limit);
    }
    if (ranker_has_hit(r) && r->entries[0].key.total <= covered)
        r->has_doubt = false;
}

static void run_within(search *s, double horizon, uint64_t pass_limit)
{
    s->ranker.horizon = horizon;
    if (s->problem->has_mixed_salvo)
        run_passes(s, horizon, false);
    else
        run_pass(s, pass_limit);
}

/* Misses rank without regard to changes, so the nearest is left to the plain search. */
static void run_changes(search *s, bool hits_only)
{
    ranker *r = &s->ranker;
    uint64_t limit = s->budget.limit;
    bool is_complete = hits_only || isfinite(s->problem->most_changes);
    s->by_changes = true;
    run_within(s, is_complete && !hits_only ? INFINITY : r->tolerance,
               is_complete ? limit : limit / 4 * 3);
    s->by_changes = false;
    if (is_complete || ranker_has_hit(r))
        return;
    run_within(s, INFINITY, limit);
    if (ranker_has_hit(r))
        tnt_ranker_doubt(r, &(prospect){0}, 0);
}

void tnt_search_begin(search *s, const box3 *target)
{
    budget *b = &s->budget;
    b->used = 0;
    b->next_check = PROGRESS_INTERVAL;
    b->stopped = b->cancelled = false;
    s->region.out_of_memory = false;
    tnt_ranker_reset(&s->ranker, target);
    if (s->problem->arcs.count == 0)
        return;
    s->aim = tnt_aim_at(s->problem, target);
    s->hull.direction = vec3_unit(box_nearest(&s->aim.box, VEC3_ZERO));
}

tnt_status tnt_search_run(search *s, const box3 *target, bool hits_only, tnt_message *error)
{
    tnt_search_begin(s, target);
    if (s->problem->arcs.count == 0)
        return TNT_OK;
    if (s->problem->minimize == MINIMIZE_CHANGES)
        run_changes(s, hits_only);
    else if (s->problem->has_mixed_salvo)
        run_mixed(s, hits_only);
    else
        run_exact(s, hits_only);
    return s->region.out_of_memory ? OUT_OF_MEMORY(error) : TNT_OK;
}
