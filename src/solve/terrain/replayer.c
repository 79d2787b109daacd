#include "solve/terrain/stages.h"

#include "shot/changes.h"

enum { LONGEST_STRIDE = 16 };

/* In blocks of miss, for each block past the floor or the ceiling, and for not arriving. */
#define PENALTY 10.0

static bool load(replayer *r, const design *plan, int ticks)
{
    const problem *p = r->search->problem;
    double total = design_total(plan, p->stack_count);
    if (total > p->max_total)
        return false;
    if (tnt_check_replay_size((double)p->stack_count + 1, total + 1, ticks, NULL, NULL) != TNT_OK) {
        r->skipped_some = true;
        return false;
    }
    tnt_firing_load(&r->firing, &(design){plan->counts, plan->places, ticks, NULL});
    return true;
}

/* Whether no T could make it rank. */
static bool changes_too_much(replayer *r, const design *plan)
{
    const problem *p = r->search->problem;
    if (p->minimize != MINIMIZE_CHANGES)
        return false;
    design untimed = design_at(plan, p->gun->now.ticks);
    prospect hope = {.change_cost = tnt_change_cost(p->gun, &untimed)};
    search_spend(r->search, p->stack_count);
    return hope.change_cost >= (p->most_changes + 1) * CHANGE_COST ||
           tnt_shortlist_cutoff(&r->search->shortlist, &hope).miss < 0;
}

/* Flies a design through every T. It either sets the landings, or adds its moves from them. */
static void fly_nudged(replayer *r, const design *plan, bool is_nudged)
{
    const arc_table *arcs = &r->search->problem->arcs;
    span heights = {INFINITY, -INFINITY};
    tnt_firing_load(&r->nudged,
                    &(design){plan->counts, plan->places, (int)arcs->ticks[arcs->count - 1], NULL});
    int tick = 0;
    for (size_t arc = 0; arc < arcs->count; arc++) {
        for (; tick < (int)arcs->ticks[arc]; tick++)
            tnt_firing_tick(&r->nudged, &heights);
        vec3 landing = r->nudged.world.watched->position;
        r->landings[arc] = is_nudged ? r->landings[arc] : landing;
        vec3 move = vec3_sub(landing, r->landings[arc]);
        r->squares[arc] = is_nudged ? r->squares[arc] + vec3_dot(move, move) : 0;
    }
}

/* As tnt_sensitivity, but for TNT each nudge is flown once for every T. */
static double sensitivity_at(replayer *r, const design *timed, size_t arc, bool is_first)
{
    const cannon *gun = r->nudged.gun;
    design *plan = &r->search->candidate;
    tnt_design_copy(plan, timed, gun->spec->stack_count);
    if (ends_on_impact(gun->spec))
        return tnt_sensitivity(gun, &r->nudged, plan, NULL);
    if (is_first)
        fly_nudged(r, plan, false);
    for (size_t k = 0; is_first && k < gun->spec->stack_count; k++) {
        for (int axis = 0; axis < AXES && plan->counts[k] > 0; axis++) {
            plan->places[k] = nudged_place(&gun->spec->stacks[k], timed->places[k], axis);
            fly_nudged(r, plan, true);
        }
        plan->places[k] = timed->places[k];
    }
    return sqrt(r->squares[arc]);
}

/* The fuse changes nothing before it runs out, so one replay serves every T. */
replay_outcome tnt_judge_by_replay(replayer *r, const design *plan)
{
    const problem *p = r->search->problem;
    const arc_table *arcs = &p->arcs;
    shortlist *list = &r->search->shortlist;
    replay_outcome seen = {.miss = INFINITY, .shortfall = INFINITY};
    if (changes_too_much(r, plan) || !load(r, plan, (int)arcs->ticks[arcs->count - 1]))
        return seen;
    const entity *projectile = r->firing.world.watched;
    bool needs_impact = ends_on_impact(p->gun->spec);
    design timed = design_at(plan, 0);
    span heights = {INFINITY, -INFINITY};
    int hits = 0;
    seen.was_flown = true;
    for (size_t arc = 0; arc < arcs->count; arc++) {
        for (; timed.ticks < (int)arcs->ticks[arc]; timed.ticks++)
            tnt_firing_tick(&r->firing, &heights);
        bool keeps_heights = problem_allows_heights(p, heights);
        bool is_over = !keeps_heights || arc + 1 == arcs->count || projectile->count == 0;
        if (needs_impact && !is_over)
            continue;
        double miss = box_distance(list->target, projectile->position);
        double breach =
            greater(p->heights.lo - heights.lo, 0) + greater(heights.hi - p->heights.hi, 0);
        bool has_arrived = tnt_firing_has_arrived(&r->firing);
        seen.shortfall = lesser(seen.shortfall, miss + PENALTY * (breach + !has_arrived));
        if (keeps_heights && has_arrived) {
            double figure = greater(heights.hi - spec_start(p->gun->spec).y, 0);
            if (p->minimize == MINIMIZE_SENSITIVITY && miss <= list->tolerance)
                figure = sensitivity_at(r, &timed, arc, hits++ == 0);
            tnt_shortlist_admit(list, &timed, projectile->position, figure);
            r->firing.world.steps += 2;
            if (timed.ticks == plan->ticks || needs_impact) {
                seen.landing = projectile->position;
                seen.miss = miss;
            }
        }
        if (is_over)
            break;
    }
    search_spend(r->search, 20 + r->firing.world.steps + r->nudged.world.steps);
    r->firing.world.steps = r->nudged.world.steps = 0;
    return seen;
}

/* A stack with no charges is left alone where there are modes, since it may belong to another. */
static void try_neighbours(replayer *r)
{
    const problem *p = r->search->problem;
    for (size_t k = 0; k < p->stack_count && !r->search->budget.stopped; k++) {
        const quantity *allowed = &p->stacks[k].count;
        double count = r->plan.counts[k];
        for (int stride = 1; stride <= LONGEST_STRIDE && (count > 0 || p->group_count == 1);
             stride *= 2) {
            const double steps[] = {tnt_quantity_at_most(allowed, count - stride),
                                    tnt_quantity_at_least(allowed, count + stride)};
            for (int i = 0; i < 2; i++) {
                r->plan.counts[k] = steps[i];
                if (isfinite(steps[i]))
                    tnt_judge_by_replay(r, &r->plan);
            }
        }
        r->plan.counts[k] = count;
    }
}

void tnt_replayer_climb(replayer *r)
{
    const shortlist *list = &r->search->shortlist;
    for (unsigned seen = list->best.revision - 1;
         seen != list->best.revision && list->best.count > 0 && !r->search->budget.stopped;) {
        seen = list->best.revision;
        tnt_design_copy(&r->plan, &list->best.entries[0].plan, r->search->problem->stack_count);
        try_neighbours(r);
    }
}

void tnt_replayer_try_as_built(replayer *r)
{
    search *s = r->search;
    const problem *p = s->problem;
    for (const stack_group *next = p->groups; next < p->groups + p->group_count; next++) {
        tnt_region_reset(&s->region, next);
        tnt_region_design(&s->region, 0, &r->plan);
        for (const size_t *k = next->stacks; k < next->stacks + next->member_count; k++) {
            r->plan.places[*k] = p->stacks[*k].rest;
            if (!isnan(p->gun->now.counts[*k]))
                r->plan.counts[*k] =
                    tnt_quantity_nearest(&p->stacks[*k].count, p->gun->now.counts[*k]);
        }
        tnt_judge_by_replay(r, &r->plan);
        try_neighbours(r);
    }
}

/* Variables run x, y and z for each member of the group. */
static void try_places(replayer *r, const stack_group *group, size_t variable)
{
    const problem *p = r->search->problem;
    if (variable == AXES * group->member_count) {
        tnt_judge_by_replay(r, &r->plan);
        return;
    }
    size_t k = group->stacks[variable / AXES];
    size_t axis = variable % AXES;
    if (r->plan.counts[k] == 0) {
        r->plan.places[k] = p->stacks[k].rest;
        try_places(r, group, variable + AXES);
        return;
    }
    double value = p->stacks[k].places[axis].lo;
    while (value <= p->stacks[k].places[axis].hi && !r->search->budget.stopped) {
        r->plan.places[k].axis[axis] = value;
        search_spend(r->search, 2);
        if (axis < AXIS_Z || tnt_place_keeps_distance(p, k, r->plan.places[k]))
            try_places(r, group, variable + 1);
        value = tnt_quantity_at_least(&p->stacks[k].place[axis], nextafter(value, INFINITY));
    }
}

/* Shares `left` charges among the members from `member` on, which can take `room` at most. */
static void try_counts(replayer *r, const stack_group *group, size_t member, double left,
                       double room)
{
    if (member == group->member_count) {
        if (left == 0)
            try_places(r, group, 0);
        return;
    }
    const stack_limits *limits = &r->search->problem->stacks[group->stacks[member]];
    room -= limits->counts.hi;
    double count = tnt_quantity_at_most(&limits->count, left);
    while (count >= 0 && left - count <= room && !r->search->budget.stopped) {
        r->plan.counts[group->stacks[member]] = count;
        search_spend(r->search, 1);
        try_counts(r, group, member + 1, left - count, room);
        count = tnt_quantity_at_most(&limits->count, count - 1);
    }
}

void tnt_replayer_try_all(replayer *r)
{
    search *s = r->search;
    const problem *p = s->problem;
    for (int64_t total = 0; total <= (int64_t)p->strongest_push; total++) {
        prospect hope = {.total = (double)total, .ticks = p->arcs.ticks[0]};
        if (tnt_shortlist_cutoff(&s->shortlist, &hope).miss < 0)
            break;
        for (const stack_group *next = p->groups; next < p->groups + p->group_count; next++) {
            tnt_region_reset(&s->region, next);
            tnt_region_design(&s->region, 0, &r->plan);
            search_spend(s, p->stack_count);
            try_counts(r, next, 0, hope.total - next->fixed_total,
                       s->region.total.hi - next->fixed_total);
        }
        if (s->budget.stopped) {
            tnt_leave_unsettled(&s->shortlist, &hope, 0);
            break;
        }
    }
}
