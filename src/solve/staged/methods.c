/* Sets a staged search up, and shares the work between trying every design and sampling. */
#include "solve/staged/parts.h"

#include "shot/changes.h"

#include <stdlib.h>

/* A search that is too long to finish does this much, and one part in so many of the work limit. */
enum { LEAST_SHARE = 200000, PARTS = 48 };
/* The bounds seldom save more than this many times the work that is left. */
#define MOST_SAVING 200

static double count_places(const problem *p)
{
    double sets = 1;
    for (size_t k = 0; k < p->stack_count; k++)
        sets *= tnt_staged_places(&p->stacks[k]);
    return sets;
}

static void measure_sizes(staged_search *s)
{
    const problem *p = &s->problem;
    const double *now = p->gun->now.counts;
    for (size_t k = 0; k < p->stack_count; k++) {
        span counts = p->stacks[k].counts;
        double base = s->base_counts[k] = now && !isnan(now[k]) ? now[k] : counts.lo;
        s->least_counts[k] = tnt_quantity_at_least(&p->stacks[k].count, 1);
        s->largest_size += greater(fabs(counts.hi - base), fabs(base - counts.lo));
    }
}

static tnt_status limit_total(staged_search *s, tnt_message *error)
{
    const problem *p = &s->problem;
    double entities = (double)p->stack_count + 1;
    double ticks = p->arcs.ticks[p->arcs.count - 1];
    double fewest = 1;
    for (size_t k = 0; p->group_count == 1 && k < p->stack_count; k++)
        fewest += p->stacks[k].counts.lo;
    s->most_total = lesser(p->max_total,
                           lesser(MAX_REPLAYED_TNT, floor(MAX_REPLAY_SIZE / entities) - ticks) - 1);
    return tnt_check_replay_size(entities, fewest, ticks, "charges", error);
}

tnt_status tnt_staged_init(staged_search *s, const cannon *gun, unsigned relaxed,
                           const tnt_options *options, tnt_message *error)
{
    size_t stacks = gun->spec->stack_count;
    if (stacks > MAX_STAGED_STACKS)
        return FAIL(error, too_many_stages, "charges", BRIEF(stacks), BRIEF(MAX_STAGED_STACKS));
    TRY(tnt_problem_init(&s->problem, gun, relaxed, error));
    TRY(limit_total(s, error));
    TRY(tnt_search_init(&s->search, &s->problem, options, error));
    TRY(tnt_firing_init(&s->firing, gun, 0, error));
    if (s->problem.minimize == MINIMIZE_SENSITIVITY)
        TRY(tnt_firing_init(&s->nudged, gun, 0, error));
    TRY(tnt_design_init(&s->plan, stacks, error));
    for (size_t i = 0; i < START_COUNT; i++)
        TRY(tnt_design_init(&s->starts[i].plan, stacks, error));
    for (size_t i = 0; i < PARENT_COUNT; i++)
        TRY(tnt_design_init(&s->parents[i].plan, stacks, error));
    measure_sizes(s);
    tnt_staged_unfocus(s);
    tnt_staged_table_flights(s);
    const block_set *blocks = &gun->spec->blocks;
    s->firing.world.rays_are_clear = s->nudged.world.rays_are_clear =
        has_blocks(blocks) && box_distance(&blocks->cells, spec_start(gun->spec)) > 2 * BLAST_REACH;
    s->frames = malloc((2 * stacks + 1) * (stacks + 1) * sizeof *s->frames);
    bool places_vary = count_places(&s->problem) > 1;
    s->fitter = places_vary ? tnt_staged_fitter_create(&s->problem) : NULL;
    return s->frames && (s->fitter || !places_vary) ? TNT_OK : OUT_OF_MEMORY(error);
}

void tnt_staged_release(staged_search *s)
{
    tnt_staged_fitter_free(s->fitter);
    free(s->frames);
    for (size_t i = 0; i < START_COUNT; i++)
        tnt_design_release(&s->starts[i].plan);
    for (size_t i = 0; i < PARENT_COUNT; i++)
        tnt_design_release(&s->parents[i].plan);
    tnt_design_release(&s->plan);
    tnt_firing_release(&s->firing);
    tnt_firing_release(&s->nudged);
    tnt_search_release(&s->search);
    tnt_problem_release(&s->problem);
}

/* The small designs come first, since a cheap hit among them is soon proven. If there is none,
 * samples find one that may cut the rest down to size. */
static void search_discrete(staged_search *s, uint64_t share)
{
    budget *b = &s->search.budget;
    if (!tnt_staged_exhaust(s, share / 6) && b->used < b->limit) {
        tnt_staged_sample(s, share);
        if (tnt_staged_proof_steps(s) >= MOST_SAVING * (double)share &&
            s->problem.minimize != MINIMIZE_CHANGES) {
            tnt_leave_unsettled(&s->search.shortlist, &(prospect){0}, 0);
            b->stopped = true;
            return;
        }
        tnt_staged_exhaust(s, share / 2);
    }
    /* Designs too large to replay. */
    if (s->problem.strongest_push > s->most_total)
        tnt_leave_unsettled(&s->search.shortlist, &(prospect){.total = s->most_total + 1}, 0);
}

/* No work would prove a hit, so it was stopped only if it has none, or met the limit itself. */
static void search_continuous(staged_search *s, uint64_t share)
{
    shortlist *list = &s->search.shortlist;
    budget *b = &s->search.budget;
    tnt_staged_sample(s, share);
    tnt_leave_unsettled(list, &(prospect){0}, 0);
    b->stopped = b->cancelled || b->used >= b->limit || !shortlist_has_hit(list);
}

void tnt_staged_run(staged_search *s, const box3 *target)
{
    const problem *p = &s->problem;
    uint64_t share = LEAST_SHARE + s->search.budget.limit / PARTS;
    tnt_search_begin(&s->search, target);
    const block_set *blocks = &p->gun->spec->blocks;
    box3 near_blocks = box_grown(&blocks->cells, BLOCK_REACH);
    s->aims_at_blocks = has_blocks(blocks) && boxes_overlap(&near_blocks, target);
    s->firing.world.steps = 0;
    s->most_changes = (p->most_changes + 1) * CHANGE_COST;
    if (isinf(count_places(p)))
        search_continuous(s, share);
    else
        search_discrete(s, share);
}
