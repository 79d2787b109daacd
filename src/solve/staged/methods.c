/* Sets a staged search up, and shares the work between trying every design and sampling. */
#include "solve/staged/parts.h"

#include "shot/changes.h"

#include <stdlib.h>

/* With more sets of places than this, sampling finds a hit sooner than trying them in order. */
#define FEW_PLACES 1000

static double count_places(const problem *p)
{
    double sets = 1;
    for (size_t k = 0; k < p->stack_count; k++)
        for (int axis = 0; axis < AXES; axis++)
            if (place_varies(&p->stacks[k], axis))
                sets *= tnt_quantity_size(&p->stacks[k].place[axis], INFINITY);
    return sets;
}

static void measure_sizes(staged_search *s)
{
    const problem *p = &s->problem;
    const double *now = p->gun->now.counts;
    for (size_t k = 0; k < p->stack_count; k++) {
        span counts = p->stacks[k].counts;
        double base = s->base_counts[k] = now && !isnan(now[k]) ? now[k] : counts.lo;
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
    measure_sizes(s);
    s->one_tick = tnt_flight_terms(&gun->law, 1);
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
    tnt_design_release(&s->plan);
    tnt_firing_release(&s->firing);
    tnt_firing_release(&s->nudged);
    tnt_search_release(&s->search);
    tnt_problem_release(&s->problem);
}

void tnt_staged_run(staged_search *s, const box3 *target)
{
    const problem *p = &s->problem;
    shortlist *list = &s->search.shortlist;
    budget *b = &s->search.budget;
    double places = count_places(p);
    tnt_search_begin(&s->search, target);
    s->firing.world.steps = 0;
    s->most_changes = (p->most_changes + 1) * CHANGE_COST;
    if (places > FEW_PLACES) {
        tnt_search_begin_pass(&s->search, b->limit / 2);
        tnt_staged_sample(s);
    }
    if (isinf(places)) {
        tnt_leave_unsettled(list, &(prospect){0}, 0);
        return;
    }
    tnt_search_begin_pass(&s->search, shortlist_has_hit(list) ? b->used + b->limit / 32 : b->limit);
    tnt_staged_exhaust(s);
    /* Designs too large to replay. */
    if (p->strongest_push > s->most_total)
        tnt_leave_unsettled(list, &(prospect){.total = s->most_total + 1}, 0);
}
