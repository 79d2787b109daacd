#include "solve/terrain/stages.h"

enum { SPARE_PROPOSALS = 3, MOST_SPARE_PROPOSALS = 12 };

/* In blocks per tick: a launch further than this from the formulas' owes nothing to them. */
#define ASTRAY 0.25

static bool stacks_fire_alone(const problem *p)
{
    for (size_t i = 0; i < p->group_count; i++)
        if (p->groups[i].stack_count > 1)
            return false;
    return true;
}

static tnt_status list_flights(proposer *o, bool has_ground, tnt_message *error)
{
    const problem *p = o->replayer->search->problem;
    const arc_table *allowed = &p->arcs;
    span heights = p->heights;
    heights.lo = has_ground ? greater(heights.lo, p->gun->spec->ground) : heights.lo;
    quantity every_tick = quantity_range(1, allowed->ticks[allowed->count - 1], 1);
    quantity allowed_ticks = {.form = QUANTITY_CHOICES,
                              .min = allowed->ticks[0],
                              .max = every_tick.max,
                              .choices = allowed->ticks,
                              .choice_count = allowed->count};
    o->landing = o->formulas.arcs;
    o->formulas.arcs = (arc_table){0};
    o->formulas.flies_by_arcs = true;
    TRY(tnt_arcs_init(&o->aloft, p->gun, &every_tick, heights, error));
    return tnt_arcs_init(&o->in_air, p->gun, &allowed_ticks, heights, error);
}

tnt_status tnt_proposer_init(proposer *o, replayer *r, const tnt_options *options,
                             tnt_message *error)
{
    const problem *p = r->search->problem;
    const tnt_spec *spec = p->gun->spec;
    bool has_ground = isfinite(spec->ground) && spec_start(spec).y >= spec->ground - HEIGHT_SLACK;
    o->replayer = r;
    o->formulas_hold =
        has_ground && !has_blocks(&spec->blocks) && (r->firing.holds_all || stacks_fire_alone(p));
    o->is_discrete = true;
    for (size_t k = 0; k < p->stack_count; k++) {
        o->is_discrete &= !stack_is_continuous(&spec->stacks[k]) || (spec->held & VARY_OFFSET);
        o->has_choice_of_places |= !places_are_one(p->stacks[k].places);
    }

    tnt_options proposing = *options;
    proposing.top += MOST_SPARE_PROPOSALS;
    proposing.progress = NULL;
    o->top =
        has_blocks(&spec->blocks)
            ? proposing.top
            : options->top +
                  (o->is_discrete || p->minimize == MINIMIZE_SENSITIVITY ? SPARE_PROPOSALS : 0);
    TRY(tnt_problem_init(&o->formulas, p->gun, p->relaxed, error));
    o->formulas.most_changes = p->most_changes;
    TRY(tnt_search_init(&o->search, &o->formulas, &proposing, error));
    o->search.shortlist.judged = &r->search->shortlist;
    return list_flights(o, has_ground, error);
}

void tnt_proposer_release(proposer *o)
{
    tnt_search_release(&o->search);
    if (o->formulas.flies_by_arcs)
        o->formulas.arcs = o->landing;
    tnt_problem_release(&o->formulas);
    tnt_arcs_release(&o->in_air);
    tnt_arcs_release(&o->aloft);
}

static double whole_miss(const phase *stage, double miss)
{
    return sqrt(square(miss) + square(stage->fixed_miss));
}

static void leave_unsettled(proposer *o, const phase *stage, const ranked_design *entry,
                            double miss)
{
    tnt_leave_unsettled_behind(&o->replayer->search->shortlist, entry, whole_miss(stage, miss));
}

static bool has_choice_of_places(const problem *p, const design *plan)
{
    for (size_t k = 0; k < p->stack_count; k++)
        if (plan->counts[k] > 0 && !places_are_one(p->stacks[k].places))
            return true;
    return false;
}

static bool goes_astray(proposer *o, const design *plan)
{
    firing *f = &o->replayer->firing;
    const cannon *gun = o->formulas.gun;
    design first_tick = design_at(plan, 1);
    span heights = {INFINITY, -INFINITY};
    vec3 foreseen = tnt_flight_after(&gun->law, tnt_cannon_launch(gun, plan), 1).position;
    return vec3_length(vec3_sub(tnt_firing_fly(f, &first_tick, &heights).position, foreseen)) >
           ASTRAY;
}

/* Replays the proposals, and returns whether one hits. The best places for some counts by the
 * formulas need not be the best in the game. */
static bool judge_proposals(proposer *o, const phase *stage)
{
    const shortlist *proposed = &o->search.shortlist;
    const shortlist *judged = &o->replayer->search->shortlist;
    bool has_hit = false;
    for (const ranked_design *entry = proposed->best.entries;
         entry < proposed->best.entries + proposed->best.count; entry++) {
        prospect hope = prospect_of(entry);
        hope.figure = 0; /* Only the replay knows it to the last digit. */
        double wanted = tnt_shortlist_cutoff(judged, &hope).miss;
        if (wanted < (o->formulas_hold ? whole_miss(stage, entry->miss) : 0))
            continue;
        double miss = tnt_correct(o->replayer, &o->formulas, stage, &entry->plan);
        if (o->formulas.minimize == MINIMIZE_SENSITIVITY && stage->arcs == &o->landing &&
            !entry->key.missed)
            tnt_try_other_lifts(o->replayer, &o->formulas, stage, &entry->plan);
        has_hit |= miss <= judged->tolerance;
        if (!o->formulas_hold && entry == proposed->best.entries && !o->replayer->skipped_some)
            o->trust += has_hit || !goes_astray(o, &entry->plan) ? 2 : -1;
        bool lets_down = isinf(miss) || (!entry->key.missed && miss > judged->tolerance);
        if (has_choice_of_places(&o->formulas, &entry->plan) && (lets_down || !o->is_discrete))
            leave_unsettled(o, stage, entry, entry->miss);
    }
    return has_hit;
}

/* Whatever was not listed ranks behind the last that was. */
static void leave_the_rest_unsettled(proposer *o, const phase *stage)
{
    const shortlist *proposed = &o->search.shortlist;
    if (proposed->best.count == proposed->best.top)
        leave_unsettled(o, stage, &proposed->best.entries[proposed->best.top - 1],
                        proposed->best.entries[proposed->best.top - 1].miss);
    if (proposed->has_unsettled)
        leave_unsettled(o, stage, &proposed->unsettled, proposed->unsettled.miss);
    /* Misses are not listed beside a hit, and the hit may be one only by the formulas. */
    if (shortlist_has_hit(proposed) && !shortlist_has_hit(&o->replayer->search->shortlist))
        leave_unsettled(o, stage, &(ranked_design){.plan = proposed->best.entries[0].plan},
                        nextafter(greater(proposed->tolerance, 0), INFINITY) + MISS_RESOLUTION);
}

/* Of a phase that comes down in one tick, and so needs some lift. */
static double least_apex(const proposer *o, const phase *stage)
{
    if (o->formulas.minimize != MINIMIZE_APEX || stage->arcs != &o->landing)
        return 0;
    motion launch = {.velocity = vec3_of(0, greater(stage->arcs->allowed_lift[0].lo, 0), 0)};
    return greater(
        tnt_flight_heights(&o->formulas.gun->law, launch, (int)stage->arcs->ticks[0]).hi -
            stage->error,
        0);
}

bool tnt_is_worth_proposing(proposer *o, const phase *stage)
{
    search *judged = o->replayer->search;
    if (stage->arcs->count == 0)
        return false;
    prospect hope = {.ticks = stage->arcs->ticks[0],
                     .change_cost = o->change_costs.lo,
                     .figure = least_apex(o, stage)};
    if (stage->fixed_miss > tnt_shortlist_cutoff(&judged->shortlist, &hope).miss ||
        (o->hits_only && stage->fixed_miss > judged->shortlist.tolerance))
        return false;
    bool is_left = judged->budget.stopped || o->haste == PASSING_OVER;
    if (is_left)
        tnt_leave_unsettled(&judged->shortlist, &hope, stage->fixed_miss);
    return !is_left;
}

/* Work beyond the first finds goes into a proof, which is no use unless the formulas hold. */
static uint64_t phase_share(const proposer *o, const phase *stage)
{
    if (o->haste == HURRIED)
        return 1024;
    /* A search for a figure takes only a small share of its limit, and every tick of landing needs
     * one. */
    if (has_figure(o->formulas.minimize) && o->hits_only && !o->is_discrete)
        return stage->arcs == &o->in_air ? 2 : 64 + 4 * o->aloft.count;
    /* After a slide, the replay of a continuous miss seldom meets the bound, so a proof is rare. */
    if (o->formulas_hold)
        return o->hits_only || o->is_discrete || stage->arcs == &o->in_air ? 16 : 64;
    return o->hits_only && !shortlist_has_hit(&o->replayer->search->shortlist) ? 64 : 512;
}

static tnt_status search_phase(proposer *o, const phase *stage, const box3 *target, double leeway,
                               tnt_message *error)
{
    search *judged = o->replayer->search;
    prospect hope = {.ticks = stage->arcs->ticks[0]};
    double room = square(judged->shortlist.tolerance) - square(stage->fixed_miss);
    o->formulas.arcs = *stage->arcs;
    cutoff most = tnt_shortlist_cutoff(&judged->shortlist, &hope);
    o->formulas.max_total = most.total;
    o->search.shortlist.fixed_miss = stage->fixed_miss;
    o->search.shortlist.leeway = leeway;
    o->formulas.change_costs = o->change_costs;
    if (isfinite(o->change_costs.hi))
        o->formulas.change_costs.hi = lesser(o->change_costs.hi, most.change_cost);
    /* An apex of 0 stays so whatever the error. */
    double apex = most.figure + (most.figure > HEIGHT_SLACK ? stage->error : 0);
    o->formulas.most_figure = o->formulas.minimize == MINIMIZE_APEX ? apex : INFINITY;
    /* The target is widened by the error on each axis, and the replay may be that far off again. */
    o->search.shortlist.model_error = 3 * stage->error;
    o->search.shortlist.tolerance = room >= 0 ? sqrt(room) + leeway : -1;
    o->search.budget.limit = judged->budget.limit / phase_share(o, stage);
    TRY(tnt_search_run(&o->search, target, o->hits_only || shortlist_has_hit(&judged->shortlist),
                       error));
    search_spend(judged, o->search.budget.used + stage->arcs->count);
    return TNT_OK;
}

/* When the first proposals hit only by the formulas' error, the nearest are the likeliest to hit.
 */
static tnt_status propose_nearest(proposer *o, const phase *stage, tnt_message *error)
{
    objective asked = o->formulas.minimize;
    o->formulas.minimize = asked == MINIMIZE_CHANGES ? asked : MINIMIZE_MISS;
    o->search.shortlist.best.top = o->search.shortlist.best.capacity;
    tnt_status status = search_phase(o, stage, &stage->target, stage->error, error);
    o->formulas.minimize = asked;
    const shortlist *proposed = &o->search.shortlist;
    for (size_t i = 0; status == TNT_OK && shortlist_has_hit(proposed) && i < proposed->best.count;
         i++)
        tnt_correct(o->replayer, &o->formulas, stage, &proposed->best.entries[i].plan);
    return status;
}

tnt_status tnt_propose(proposer *o, const phase *stage, tnt_message *error)
{
    const shortlist *proposed = &o->search.shortlist;
    const shortlist *judged = &o->replayer->search->shortlist;
    if (!tnt_is_worth_proposing(o, stage))
        return TNT_OK;
    /* Widened, so that the formulas' misses are lower bounds. */
    box3 widened = box_grown(&stage->target, stage->error);
    o->search.shortlist.best.top = o->top;
    TRY(search_phase(o, stage, &widened, 0, error));
    bool has_hit = judge_proposals(o, stage);
    leave_the_rest_unsettled(o, stage);
    if (has_hit || !shortlist_has_hit(proposed) || !o->hits_only || !o->formulas_hold)
        return TNT_OK;
    prospect hope = prospect_of(proposed->best.entries);
    return tnt_shortlist_cutoff(judged, &hope).miss < judged->tolerance
               ? TNT_OK
               : propose_nearest(o, stage, error);
}
