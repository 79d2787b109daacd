#include "solve/terrain/stages.h"

#include "shot/changes.h"

enum { SPARE_PROPOSALS = 3, MOST_SPARE_PROPOSALS = 12, MOST_SINGLE_ARCS = 256 };

/* The game drops a slide's last tiny moves, which the formulas keep: at most this many blocks. */
#define SLIDE_ERROR 2e-3
/* Old releases round the push, and a stack may stand a hair off the ground. */
#define RELATIVE_ERROR 4e-7
/* A pearl is aimed this far short of a face, so that it strikes in the next tick. */
#define CLEARANCE 1e-4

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
    for (size_t k = 0; k < p->stack_count; k++)
        o->is_discrete &= !stack_is_continuous(&spec->stacks[k]) || (spec->held & VARY_OFFSET);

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

/* Leaves the phase unsettled if it has promise, but the work has run out. */
static bool is_worth_searching(proposer *o, const phase *stage)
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
    if (judged->budget.stopped)
        tnt_leave_unsettled(&judged->shortlist, &hope, stage->fixed_miss);
    return !judged->budget.stopped;
}

/* Work beyond the first finds goes into a proof, which is no use unless the formulas hold. */
static uint64_t phase_share(const proposer *o, const phase *stage)
{
    /* A search for a figure takes only a small share of its limit, and every tick of landing needs
     * one. */
    if (has_figure(o->formulas.minimize) && o->hits_only && !o->is_discrete)
        return stage->arcs == &o->in_air ? 2 : 64 + 4 * o->aloft.count;
    if (o->formulas_hold)
        return 16;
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
    bool misses_compare =
        o->formulas_hold && !o->hits_only && !shortlist_has_hit(&judged->shortlist);
    o->formulas.most_miss = misses_compare ? most.miss : INFINITY;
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

static tnt_status propose(proposer *o, const phase *stage, tnt_message *error)
{
    const shortlist *proposed = &o->search.shortlist;
    const shortlist *judged = &o->replayer->search->shortlist;
    if (!is_worth_searching(o, stage))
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

/* The best flights may all meet one wall, which a longer or a shorter one would clear. */
static tnt_status propose_each_arc(proposer *o, phase stage, tnt_message *error)
{
    const arc_table *all = &o->in_air;
    for (size_t i = 0; i < all->count; i += 1 + all->count / MOST_SINGLE_ARCS) {
        stage.arcs = &(arc_table){1,
                                  all->ticks + i,
                                  all->reach + i,
                                  all->inverse + i,
                                  all->rise + i,
                                  all->allowed_lift + i,
                                  all->aimed_lift + i};
        TRY(propose(o, &stage, error));
    }
    return TNT_OK;
}

/* From the top of its band of lifts, a nudge sends a shot on for another tick, or off the ground
 * that it skims. Lowers the top by about a nudge's worth of the push. False if that leaves no band.
 */
static bool keep_off_band_top(arc_table *arcs, double distance)
{
    double top = arcs->aimed_lift[0].hi -
                 TNT_OFFSET_NUDGE / 2 * (1 + distance * arcs->inverse[arcs->count - 1]);
    if (!(top > arcs->aimed_lift[0].lo && top < arcs->aimed_lift[0].hi))
        return false;
    for (size_t arc = 0; arc < arcs->count; arc++) {
        arcs->aimed_lift[arc].hi = top;
        arcs->allowed_lift[arc].hi = top + MISS_RESOLUTION;
    }
    return true;
}

static tnt_status propose_landings(proposer *o, phase stage, double level, tnt_message *error)
{
    const problem *p = o->replayer->search->problem;
    const tnt_spec *spec = p->gun->spec;
    bool strikes = is_thrown(spec->info.projectile);
    stage.arcs = &o->landing;
    if (!strikes) {
        if (!problem_allows_heights(p, (span){level, level}))
            return TNT_OK;
        stage.error += SLIDE_ERROR;
        stage.fixed_miss = outside(level, stage.target.lo.y, stage.target.hi.y);
        stage.target.lo.y = -INFINITY;
        stage.target.hi.y = INFINITY;
    }
    /* Long flights need the fewest charges, and short ones are the flattest. Those bound the rest.
     */
    const phase usual = stage;
    int last = (int)p->arcs.ticks[p->arcs.count - 1];
    for (int turn = 0; turn < last; turn++) {
        impact at = {has_figure(p->minimize) ? 1 + turn : last - turn, level};
        stage = usual;
        if (strikes && at.tick == 1) {
            vec3 start = spec_start(spec);
            if (!problem_allows_heights(p, (span){start.y, start.y}))
                continue;
            stage.fixed_miss = box_distance(o->replayer->search->shortlist.target, start);
            stage.target = box_grown(&stage.target, INFINITY);
        }
        /* The first arc tells whether to list them all. */
        tnt_arcs_landing_in(&o->landing, at, p, &o->aloft, 1);
        if (!is_worth_searching(o, &stage))
            continue;
        tnt_arcs_landing_in(&o->landing, at, p, &o->aloft, p->arcs.count);
        TRY(propose(o, &stage, error));
        if (p->minimize == MINIMIZE_SENSITIVITY && !o->is_discrete && o->hits_only &&
            keep_off_band_top(&o->landing, box_distance(&stage.target, spec_start(spec))))
            TRY(propose(o, &stage, error));
    }
    return TNT_OK;
}

static double formulas_error(const proposer *o, const box3 *target)
{
    const cannon *gun = o->formulas.gun;
    const arc_table *arcs = &o->replayer->search->problem->arcs;
    vec3 start = spec_start(gun->spec);
    double distance = box_distance(target, start);
    bool keeps_tiny_moves =
        gun->rules.allows_tiny_free_moves || is_thrown(gun->spec->info.projectile);
    if (!o->replayer->firing.holds_all || gun->rules.float_distances || !keeps_tiny_moves)
        return SLIDE_ERROR + RELATIVE_ERROR * distance;
    /* The game rounds each charge's place and each move to the world's coordinates. */
    return 2e-16 * vec3_length(start) * (distance + arcs->ticks[arcs->count - 1]);
}

/* `top` is the height of a block's top at the target, or NAN. */
static tnt_status propose_flights(proposer *o, box3 target, double top, tnt_message *error)
{
    const tnt_spec *spec = o->formulas.gun->spec;
    phase stage = {&o->in_air, target, formulas_error(o, &target), 0};
    if (!ends_on_impact(spec) || !o->formulas_hold)
        TRY(propose(o, &stage, error));
    if (isfinite(top) && top != spec->ground)
        TRY(propose_landings(o, stage, top, error));
    if (isfinite(spec->ground))
        TRY(propose_landings(o, stage, spec->ground, error));
    if (is_thrown(spec->info.projectile) && has_blocks(&spec->blocks))
        return propose_landings(o, stage, NAN, error);
    return ends_on_impact(spec) || o->formulas_hold ? TNT_OK : propose_each_arc(o, stage, error);
}

/* A wall takes away only the speed across it, so TNT or sand may be aimed anywhere behind it. A
 * pearl has to come just short of it. */
static box3 target_at_face(const tnt_spec *spec, box3 target, int axis, double face)
{
    double outwards = axis == AXIS_Y || spec->info.position[axis] > face ? 1 : -1;
    double near = face + outwards * CLEARANCE;
    double far = is_thrown(spec->info.projectile) ? near : -outwards * INFINITY;
    target.lo.axis[axis] = lesser(near, far);
    target.hi.axis[axis] = greater(near, far);
    return target;
}

static tnt_status propose_every_phase(proposer *o, tnt_message *error)
{
    const tnt_spec *spec = o->formulas.gun->spec;
    const shortlist *judged = &o->replayer->search->shortlist;
    vec3 faces = tnt_surfaces_near(spec, judged->target, judged->tolerance);
    TRY(propose_flights(o, *judged->target, faces.y, error));
    for (int axis = 0; axis < AXES && o->hits_only; axis++)
        if (isfinite(faces.axis[axis]) && (axis != AXIS_Y || is_thrown(spec->info.projectile)))
            TRY(propose_flights(o, target_at_face(spec, *judged->target, axis, faces.axis[axis]),
                                faces.y, error));
    return TNT_OK;
}

/* With free offsets, nearly any tick of landing can be made to hit by enough changes. So all phases
 * try their small sets before any tries a larger. */
static tnt_status propose_fewest_changes(proposer *o, tnt_message *error)
{
    const search *judged = o->replayer->search;
    double most = lesser((double)most_changes(o->formulas.gun->spec), o->formulas.most_changes);
    for (int changes = 0; changes <= most; changes++) {
        prospect hope = {.change_cost = changes * CHANGE_COST};
        bool is_last = judged->budget.stopped;
        if (tnt_shortlist_cutoff(&judged->shortlist, &hope).miss < 0)
            break;
        o->change_costs = (span){hope.change_cost, hope.change_cost + CHANGE_COST - 1};
        TRY(propose_every_phase(o, error));
        /* That round has left unsettled all that the later ones could hold. */
        if (is_last)
            break;
    }
    return TNT_OK;
}

tnt_status tnt_proposer_run(proposer *o, bool hits_only, tnt_message *error)
{
    o->hits_only = hits_only;
    o->change_costs = (span){0, INFINITY};
    return hits_only && !o->is_discrete && o->formulas.minimize == MINIMIZE_CHANGES
               ? propose_fewest_changes(o, error)
               : propose_every_phase(o, error);
}
