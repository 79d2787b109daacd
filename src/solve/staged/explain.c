/* Runs the search again, briefly, with one limit lifted at a time. */
#include "shot/offers.h"
#include "solve/staged/parts.h"

#include <stdlib.h>

enum { TRIAL_SHARE = 512, LEAST_TRIAL_WORK = 100000 };

/* For the first stack whose count, or else whose tick, is not allowed. */
static void blame_stack(const problem *p, const ranked_design *hit, tnt_message *reason)
{
    const tnt_spec *spec = p->gun->spec;
    for (size_t k = p->stack_count; k-- > 0;) {
        double count = hit->plan.counts[k];
        double tick = design_tick(&hit->plan, k);
        if (count == 0 && spec->mode_count > 0)
            continue;
        if (tnt_quantity_at_least(&p->stacks[k].count, count) != count)
            SAY(reason, count_in_the_way, tnt_stack_path(k, "count").text, spec->stacks[k].name,
                BRIEF(count), BRIEF(hit->key.total));
        else if (count > 0 && tnt_quantity_at_least(&p->stacks[k].tick, tick) != tick)
            SAY(reason, stages_in_the_way, tnt_stack_path(k, "tick").text, spec->stacks[k].name,
                EXACT(tick));
    }
}

/* Leaves the reason as it is if the trial's hit breaks no limit, and was only overlooked. */
static void blame(const problem *p, staged_search *trial, tnt_message *reason)
{
    const tnt_spec *spec = p->gun->spec;
    const ranked_design *hit = &trial->search.shortlist.best.entries[0];
    span heights = {INFINITY, -INFINITY};
    tnt_firing_fly(&trial->firing, &hit->plan, &heights);
    if (heights.lo < spec->floor - HEIGHT_SLACK) {
        SAY(reason, floor_in_the_way, "floor", EXACT(spec->floor));
        tnt_offer_any_height(reason, spec);
    } else if (heights.hi > spec->ceiling + HEIGHT_SLACK) {
        SAY(reason, ceiling_in_the_way, "ceiling", EXACT(spec->ceiling), BRIEF(heights.hi),
            BRIEF(hit->key.total));
        tnt_offer(reason, "ceiling", "none");
    } else if (hit->key.total > spec->max_charges) {
        SAY(reason, max_charges_in_the_way, "max_charges", BRIEF(spec->max_charges),
            BRIEF(hit->key.total));
        tnt_offer_charges(reason, spec, hit->key.total, 0);
    } else if (p->arcs.ticks[tnt_arcs_find(&p->arcs, hit->plan.ticks)] != hit->plan.ticks &&
               (trial->problem.relaxed & RELAX_TICKS)) {
        SAY(reason, ticks_in_the_way, "ticks", EXACT(hit->plan.ticks));
        tnt_offer(reason, "ticks", EXACT(hit->plan.ticks));
    } else {
        blame_stack(p, hit, reason);
        if (trial->problem.relaxed & RELAX_COUNTS)
            tnt_offer_charges(reason, spec, hit->key.total, hit->key.total);
    }
}

static tnt_status try_without(const staged_search *s, unsigned relaxed, bool *hits,
                              tnt_message *reason, tnt_message *error)
{
    tnt_options options = TNT_OPTIONS_DEFAULT;
    options.top = 1;
    options.work_limit = s->search.budget.limit / TRIAL_SHARE + LEAST_TRIAL_WORK;
    staged_search *trial = calloc(1, sizeof *trial);
    if (!trial)
        return OUT_OF_MEMORY(error);
    tnt_status status = tnt_staged_init(trial, s->problem.gun, relaxed, &options, error);
    if (status == TNT_OK) {
        tnt_staged_run(trial, s->search.shortlist.target);
        *hits = shortlist_has_hit(&trial->search.shortlist);
    }
    if (*hits)
        blame(&s->problem, trial, reason);
    tnt_staged_release(trial);
    free(trial);
    return status == TNT_ERR_SYSTEM ? status : TNT_OK;
}

/* What is known if no lifted limit gives a hit. No blast adds more than 1 to the speed. */
static void state_miss(const staged_search *s, tnt_message *reason)
{
    const problem *p = &s->problem;
    const tnt_spec *spec = p->gun->spec;
    const shortlist *list = &s->search.shortlist;
    double speed = p->strongest_push + level_distance(spec->velocity, VEC3_ZERO);
    double carry = speed * s->longest_flight.reach;
    double way = level_gap(list->target, spec_start(spec));
    if (list->best.count == 0)
        SAY(reason, no_staged_design, "charges", NULL);
    else if (carry < way - list->tolerance)
        SAY(reason, out_of_reach, "target", BRIEF(p->strongest_push), BRIEF(carry), BRIEF(way));
    else if (s->search.budget.stopped)
        SAY(reason, search_stopped, "target", BRIEF(s->search.budget.used));
    else
        SAY(reason, tolerance_in_the_way, "tolerance", BRIEF(list->tolerance),
            BRIEF(list->best.entries[0].miss));
}

tnt_status tnt_staged_explain(staged_search *s, tnt_message *reason, tnt_message *error)
{
    const problem *p = &s->problem;
    const tnt_spec *spec = p->gun->spec;
    if (problem_outlasts_fuse(p, p->arcs.ticks[0])) {
        SAY(reason, fuse_in_the_way, "ticks", EXACT(p->arcs.ticks[0]), EXACT(FUSE_TICKS));
        return TNT_OK;
    }
    state_miss(s, reason);
    const unsigned lifted[] = {
        isfinite(spec->floor) || isfinite(spec->ceiling) ? RELAX_FLOOR | RELAX_CEILING : 0,
        isfinite(spec->max_charges) ? RELAX_MAX_CHARGES : 0, RELAX_TICKS, RELAX_STAGES,
        RELAX_COUNTS};
    bool hits = false;
    for (size_t i = 0; i < sizeof lifted / sizeof *lifted && !hits; i++)
        if (lifted[i])
            TRY(try_without(s, lifted[i], &hits, reason, error));
    return TNT_OK;
}
