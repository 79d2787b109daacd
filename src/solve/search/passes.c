/* The passes that make up a search, and how the work is shared among them. */
#include "solve/search/halves.h"
#include "solve/search/lattice.h"

#include <stdlib.h>

enum { FIRST_EFFORT = 24, LAST_EFFORT = 100000 };

static bool has_choice_of_place(const problem *p)
{
    for (const stack_group *g = p->groups; g < p->groups + p->group_count; g++)
        for (size_t i = 0; g->kind == GROUP_DISCRETE && i < g->member_count; i++)
            if (!places_are_one(p->stacks[g->stacks[i]].places))
                return true;
    return false;
}

static bool has_several_lists(const problem *p)
{
    size_t lists = 0;
    for (size_t k = 0; k < p->stack_count; k++)
        lists += p->stacks[k].listed != NULL;
    return lists > 1;
}

/* What a figure must gain: to be worth a guess, and to spoil a proof. In blocks of apex, or as a
 * share of the sensitivity. */
#define GUESSING_MARGIN 1e-4
#define APEX_MARGIN 1e-3
#define SENSITIVITY_MARGIN 1e-2

static tnt_status prepare_for_figure(search *s, tnt_message *error)
{
    const problem *p = s->problem;
    size_t most_members = 1;
    for (size_t i = 0; i < p->group_count; i++)
        most_members =
            p->groups[i].member_count > most_members ? p->groups[i].member_count : most_members;
    s->minimizer = tnt_minimizer_create(most_members);
    s->varied = calloc(most_members, sizeof *s->varied);
    return s->minimizer && s->varied ? tnt_design_init(&s->guess, p->stack_count, error)
                                     : OUT_OF_MEMORY(error);
}

tnt_status tnt_search_init(search *s, const problem *p, const tnt_options *options,
                           tnt_message *error)
{
    *s = (search){.problem = p,
                  .budget = {.limit = options->work_limit,
                             .progress = options->progress,
                             .context = options->progress_context}};
    TRY(tnt_shortlist_init(&s->shortlist, p, options->top, error));
    TRY(tnt_region_init(&s->region, p, error));
    TRY(tnt_convex_hull_init(&s->convex_hull, p->stack_count, error));
    TRY(tnt_design_init(&s->candidate, p->stack_count, error));
    if (p->has_mixed_group && has_figure(p->minimize))
        TRY(prepare_for_figure(s, error));
    if (has_several_lists(p)) {
        s->halves = tnt_halves_create();
        if (!s->halves)
            return OUT_OF_MEMORY(error);
    }
    s->scratch = malloc((p->arcs.count + 1) * sizeof *s->scratch);
    s->lattices = calloc(p->group_count, sizeof *s->lattices);
    if (p->has_mixed_group || has_choice_of_place(p) || spec_has_terrain(p->gun->spec)) {
        TRY(tnt_convex_hull_init(&s->whole_hull, p->stack_count, error));
        s->refiner = tnt_refiner_create();
        s->movers = malloc(MAX_SEARCHED_STACKS * sizeof *s->movers);
        if (!s->refiner || !s->movers)
            return OUT_OF_MEMORY(error);
    }
    return s->scratch && s->lattices ? TNT_OK : OUT_OF_MEMORY(error);
}

void tnt_search_release(search *s)
{
    tnt_shortlist_release(&s->shortlist);
    tnt_region_release(&s->region);
    tnt_convex_hull_release(&s->convex_hull);
    tnt_convex_hull_release(&s->whole_hull);
    tnt_design_release(&s->candidate);
    tnt_refiner_free(s->refiner);
    tnt_minimizer_free(s->minimizer);
    tnt_design_release(&s->guess);
    free(s->varied);
    free(s->movers);
    free(s->lattices);
    free(s->halves);
    free(s->scratch);
}

/* The group most likely to hold the answer goes first, so that its bounds prune the others. */
static size_t likeliest_group(const search *s)
{
    const problem *p = s->problem;
    vec3 towards = vec3_mul(box_nearest(&s->aim.box, VEC3_ZERO), s->aim.aimed);
    size_t best = 0;
    double best_along = -INFINITY;
    for (size_t i = 0; p->group_count > 1 && i < p->group_count; i++) {
        const stack_group *candidate = &p->groups[i];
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

/* Covers every group once. */
static void run_pass(search *s, uint64_t pass_limit)
{
    static void (*const SEARCHES[])(search *) = {
        [GROUP_FREE_STACK] = tnt_search_free_stack,
        [GROUP_DISCRETE] = tnt_search_discrete,
        [GROUP_MIXED] = tnt_search_mixed,
    };
    const problem *p = s->problem;
    tnt_search_begin_pass(s, pass_limit);
    if (s->by_changes) {
        tnt_search_changes(s);
        return;
    }
    size_t first = likeliest_group(s);
    for (size_t i = 0; i < p->group_count; i++) {
        const stack_group *next = &p->groups[(first + i) % p->group_count];
        tnt_region_reset(&s->region, next);
        if (!has_figure(p->minimize) || next->kind == GROUP_DISCRETE)
            SEARCHES[next->kind](s);
        else if (s->guidance == UNGUIDED)
            tnt_search_mixed(s);
        else
            tnt_search_guided(s);
    }
}

static uint64_t after_share(const budget *b, uint64_t parts)
{
    return b->used + b->limit / parts;
}

static bool has_design_within_horizon(const shortlist *r)
{
    return r->best.count > 0 && r->best.entries[0].miss <= r->horizon;
}

/* A pass may leave some counts and T unsettled. Further passes try harder, on just
 * those that could take first place. Once there is an answer, they get a small share of the work.
 */
static void run_passes(search *s, double horizon, bool in_rank_order)
{
    shortlist *r = &s->shortlist;
    budget *b = &s->budget;
    r->horizon = horizon;
    s->in_rank_order = in_rank_order;
    s->effort = FIRST_EFFORT;
    /* With an eye above the feet the bounds are loose, and guesses find a design far sooner. */
    bool is_loose = s->problem->gun->physics.eye_height > 0;
    s->convex_hull.guessing = is_loose;
    if (s->convex_hull.guessing) {
        run_pass(s, after_share(b, 8));
        s->convex_hull.guessing = false;
    }
    /* After those, this pass adds little but runners-up. */
    uint64_t list_share = is_loose ? 64 : 8;
    run_pass(s, after_share(b, has_design_within_horizon(r) ? list_share : 2));

    uint64_t pass_limit = after_share(b, has_design_within_horizon(r) ? 16 : 4);
    r->first_place_only = true;
    while (!tnt_shortlist_is_proven(r) && !b->stopped && s->effort < LAST_EFFORT) {
        s->effort *= 8;
        run_pass(s, pass_limit);
    }
    r->first_place_only = false;
}

/* Designs that hit exactly rank by their charges and T alone, so they can be met in rank order.
 * Only if that gives no answer is the slower search for the nearest design needed. */
static void run_mixed(search *s, bool hits_only)
{
    shortlist *r = &s->shortlist;
    bool by_miss = s->problem->minimize == MINIMIZE_MISS;
    run_passes(s, by_miss ? MISS_RESOLUTION / 2 : r->tolerance, true);
    if (!has_design_within_horizon(r)) {
        if (!hits_only)
            run_passes(s, INFINITY, false);
    } else if (by_miss && (r->best.count < r->best.top ||
                           r->best.entries[r->best.top - 1].miss > r->horizon)) {
        /* The runners-up. This pass has no bearing on whether the first is proven. */
        bool proven = tnt_shortlist_is_proven(r);
        r->horizon = INFINITY;
        s->in_rank_order = false;
        s->effort = FIRST_EFFORT;
        run_pass(s, after_share(&s->budget, 16));
        r->has_unsettled &= !proven;
    }
}

/* A share of the work, but enough for a few minimizations if the limit allows. */
static uint64_t after_figure_share(const budget *b, uint64_t parts)
{
    const uint64_t few_minimizations = 60000;
    uint64_t least = b->limit / 8 < few_minimizations ? b->limit / 8 : few_minimizations;
    return b->used + (b->limit / parts > least ? b->limit / parts : least);
}

static void guess_at_figure(search *s)
{
    shortlist *r = &s->shortlist;
    r->horizon = r->tolerance;
    r->margin = GUESSING_MARGIN;
    for (s->guidance = FIRST_GUESS; s->guidance <= EVERY_GUESS; s->guidance++) {
        r->first_place_only = s->guidance != EVERY_GUESS;
        run_pass(s, after_figure_share(&s->budget, s->guidance == OTHER_STARTS ? 256 : 80));
    }
    s->guidance = UNGUIDED;
}

/* The search for fewest charges is the surest to find a hit, or else the nearest miss. Its hits are
 * then ranked by their figures. */
static void run_for_any_hit(search *s, bool hits_only)
{
    const problem *asked = s->problem;
    problem plain = *asked;
    ranking *best = &s->shortlist.best;
    plain.minimize = MINIMIZE_CHARGES;
    s->problem = s->shortlist.problem = &plain;
    best->count = 0;
    run_mixed(s, hits_only);
    s->problem = s->shortlist.problem = asked;
    size_t hits = ranking_has_hit(best) ? best->count : 0;
    best->count -= hits;
    for (size_t i = 0; i < hits; i++) {
        tnt_design_copy(&s->candidate, &best->entries[i].plan, asked->stack_count);
        tnt_shortlist_offer(&s->shortlist, &s->candidate);
    }
}

/* Guesses find the design. The bounds then break its ties, and prove it or find a better. */
static void run_figure(search *s, bool hits_only)
{
    shortlist *r = &s->shortlist;
    guess_at_figure(s);
    if (!shortlist_has_hit(r) && isinf(s->problem->most_figure)) {
        run_for_any_hit(s, hits_only);
        if (!shortlist_has_hit(r))
            return;
        guess_at_figure(s);
    }
    /* Proposals for a replay to judge gain nothing from a proof. */
    if (s->problem->flies_by_arcs && s->problem->minimize == MINIMIZE_SENSITIVITY)
        return;
    r->margin =
        s->problem->minimize == MINIMIZE_APEX ? APEX_MARGIN + r->model_error : SENSITIVITY_MARGIN;
    s->in_rank_order = true;
    s->effort = FIRST_EFFORT;
    run_pass(s, after_figure_share(&s->budget, 128));
    uint64_t pass_limit = after_figure_share(&s->budget, 128);
    r->first_place_only = true;
    for (; !tnt_shortlist_is_proven(r) && s->budget.used < pass_limit && !s->budget.cancelled &&
           s->effort < LAST_EFFORT;
         s->effort *= 8)
        run_pass(s, pass_limit);
    r->first_place_only = false;
}

static bool is_full_up_to(const shortlist *r, double total)
{
    return shortlist_has_hit(r) && r->best.count == r->best.top &&
           r->best.entries[r->best.top - 1].key.total <= total;
}

/* Among many stacks, a plain search can spend all of its work on high totals. So it is first run
 * under a rising cap. Returns the highest cap under which every hit has been seen. */
static double run_low_totals(search *s)
{
    const uint64_t cheap_pass = 20000;
    shortlist *r = &s->shortlist;
    budget *b = &s->budget;
    double covered = -1;
    double growth = 1;
    r->horizon = r->tolerance;
    while (covered < s->problem->strongest_push && !is_full_up_to(r, covered)) {
        uint64_t before = b->used;
        r->total_cap = covered + floor(growth);
        run_pass(s, b->limit / 4 * 3);
        if (b->stopped || r->has_unsettled)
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
    shortlist *r = &s->shortlist;
    const problem *p = s->problem;
    bool is_large = p->minimize == MINIMIZE_CHARGES && p->spare_combinations > many_combinations;
    double covered = is_large ? run_low_totals(s) : -1;
    if (!is_full_up_to(r, covered)) {
        r->horizon = hits_only ? r->tolerance : INFINITY;
        run_pass(s, s->budget.limit);
    }
    if (shortlist_has_hit(r) && r->best.entries[0].key.total <= covered)
        r->has_unsettled = false;
}

static void run_within(search *s, double horizon, uint64_t pass_limit)
{
    s->shortlist.horizon = horizon;
    if (s->problem->has_mixed_group)
        run_passes(s, horizon, false);
    else
        run_pass(s, pass_limit);
}

/* Misses rank without regard to changes, so the nearest is left to the plain search. */
static void run_changes(search *s, bool hits_only)
{
    shortlist *r = &s->shortlist;
    uint64_t limit = s->budget.limit;
    bool is_complete = hits_only || isfinite(s->problem->most_changes);
    s->by_changes = true;
    run_within(s, is_complete && !hits_only ? INFINITY : r->tolerance,
               is_complete ? limit : limit / 4 * 3);
    s->by_changes = false;
    if (is_complete || shortlist_has_hit(r))
        return;
    run_within(s, INFINITY, limit);
    if (shortlist_has_hit(r))
        tnt_leave_unsettled(r, &(prospect){0}, 0);
}

void tnt_search_begin(search *s, const box3 *target)
{
    tnt_budget_reset(&s->budget);
    s->region.out_of_memory = false;
    tnt_shortlist_reset(&s->shortlist, target);
    if (s->problem->arcs.count == 0)
        return;
    s->aim = tnt_aim_at(s->problem, target);
    s->convex_hull.direction = vec3_unit(box_nearest(&s->aim.box, VEC3_ZERO));
}

tnt_status tnt_search_run(search *s, const box3 *target, bool hits_only, tnt_message *error)
{
    tnt_search_begin(s, target);
    if (s->problem->arcs.count == 0)
        return TNT_OK;
    if (s->problem->minimize == MINIMIZE_CHANGES)
        run_changes(s, hits_only);
    else if (s->problem->has_mixed_group && has_figure(s->problem->minimize))
        run_figure(s, hits_only);
    else if (s->problem->has_mixed_group)
        run_mixed(s, hits_only);
    else
        run_exact(s, hits_only);
    return s->region.out_of_memory ? OUT_OF_MEMORY(error) : TNT_OK;
}
