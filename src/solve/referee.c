#include "solve/referee.h"

#include "shot/changes.h"
#include "solve/places.h"

enum { CORRECTIONS = 5, LONGEST_STRIDE = 16 };

static double total_of(const problem *p, const design *plan)
{
    double total = 0;
    for (size_t k = 0; k < p->stack_count; k++)
        total += plan->counts[k];
    return total;
}

static bool load(referee *r, const design *plan, int ticks)
{
    const problem *p = r->search->problem;
    double total = total_of(p, plan);
    if (total > p->max_total)
        return false;
    if (tnt_check_replay_size((double)p->stack_count + 1, total + 1, ticks, NULL, NULL) != TNT_OK) {
        r->skipped_some = true;
        return false;
    }
    tnt_firing_load(&r->firing, &(design){plan->counts, plan->places, ticks});
    return true;
}

static void charge_for_work(referee *r)
{
    search_spend(r->search, 20 + r->firing.world.steps);
    r->firing.world.steps = 0;
}

/* Whether no T could make it rank. */
static bool changes_too_much(referee *r, const design *plan)
{
    const problem *p = r->search->problem;
    if (p->minimize != MINIMIZE_CHANGES)
        return false;
    design untimed = {plan->counts, plan->places, p->gun->now.ticks};
    prospect hope = {.change_cost = tnt_change_cost(p->gun, &untimed)};
    search_spend(r->search, p->stack_count);
    return hope.change_cost >= (p->most_changes + 1) * CHANGE_COST ||
           tnt_ranker_opening(&r->search->ranker, &hope).miss < 0;
}

/* The fuse changes nothing before it runs out, so one replay serves every T. */
/* Replays `plan` once, and offers it with every allowed T. */
static void judge(referee *r, const design *plan)
{
    const problem *p = r->search->problem;
    const arc_table *arcs = &p->arcs;
    if (changes_too_much(r, plan) || !load(r, plan, (int)arcs->ticks[arcs->count - 1]))
        return;
    const entity *projectile = r->firing.world.watched;
    design timed = {plan->counts, plan->places, 0};
    span heights = {INFINITY, -INFINITY};
    for (size_t arc = 0; arc < arcs->count; arc++) {
        for (; timed.ticks < (int)arcs->ticks[arc]; timed.ticks++)
            tnt_firing_tick(&r->firing, &heights);
        if (!problem_allows_heights(p, heights) || projectile->ending == TNT_EXPIRED)
            break;
        tnt_ranker_admit(&r->search->ranker, &timed, projectile->position);
        r->firing.world.steps += 2;
        if (projectile->count == 0 && !p->counts_are_fixed && p->minimize != MINIMIZE_CHANGES)
            break;
    }
    charge_for_work(r);
}

/* A stack is free on its continuous components alone. */
static void movable_places(const problem *p, const design *plan, size_t k, span places[AXES])
{
    for (int axis = 0; axis < AXES; axis++) {
        double at = plan->places[k].axis[axis];
        bool is_kept = p->minimize == MINIMIZE_CHANGES && at == p->gun->now.places[k].axis[axis];
        places[axis] = quantity_is_continuous(&p->stacks[k].place[axis]) && !is_kept
                           ? p->stacks[k].places[axis]
                           : (span){at, at};
    }
}

static push_system movable_stacks(search *s, const design *plan)
{
    const problem *p = s->problem;
    const tnt_spec *spec = p->gun->spec;
    push_system system = {.movers = s->movers, .eye = p->gun->physics.eye_height};
    for (size_t k = 0; k < p->stack_count && system.mover_count < MAX_SEARCHED_STACKS; k++) {
        span places[AXES];
        movable_places(p, plan, k, places);
        if (plan->counts[k] > 0 && !places_are_one(places))
            s->movers[system.mover_count++] =
                (mover){.stack = k,
                        .offsets = tnt_places_cell(p, k, places),
                        .weight = plan->counts[k] * stack_exposure(&spec->stacks[k]),
                        .offset = tnt_place_to_offset(spec, &spec->stacks[k], plan->places[k])};
    }
    return system;
}

/* Returns false if there is nothing to correct. */
static bool correct_once(referee *r, design *plan)
{
    search *s = r->search;
    const problem *p = s->problem;
    push_system system = movable_stacks(s, plan);
    span heights = {INFINITY, -INFINITY};
    if (system.mover_count == 0 || !load(r, plan, plan->ticks))
        return false;
    for (int tick = 0; tick < plan->ticks; tick++)
        tnt_firing_tick(&r->firing, &heights);
    charge_for_work(r);

    const entity *projectile = r->firing.world.watched;
    motion launch = tnt_cannon_launch(p->gun, plan);
    vec3 level = vec3_of(1, 0, 1);
    vec3 error =
        vec3_sub(box_nearest(&s->ranker.target, projectile->position), projectile->position);
    error.y = projectile->on_ground || projectile->ending == TNT_HIT ? 0 : error.y;
    double reach = vec3_length(vec3_mul(vec3_sub(projectile->position, launch.position), level)) /
                   vec3_length(vec3_mul(launch.velocity, level));
    if (!(reach > 0) || vec3_length(error) < MISS_RESOLUTION / 10)
        return false;

    vec3 wanted = vec3_add_scaled(tnt_system_push(&system), 1 / reach, error);
    span any = {-INFINITY, INFINITY};
    system.goal = (goal){{wanted, wanted}, any, any, reach};
    tnt_polish(s->polisher, &system, INFINITY);
    search_spend(s, system.steps);
    for (const mover *m = system.movers; m < system.movers + system.mover_count; m++) {
        span places[AXES];
        movable_places(p, plan, m->stack, places);
        plan->places[m->stack] = tnt_places_snap(p, m->stack, places, m->offset);
    }
    return true;
}

void tnt_referee_correct(referee *r, const design *plan)
{
    judge(r, plan);
    tnt_design_copy(&r->plan, plan, r->search->problem->stack_count);
    for (int i = 0; i < CORRECTIONS && correct_once(r, &r->plan); i++)
        judge(r, &r->plan);
}

/* A stack with no charges is left alone where there are modes, since it may belong to another. */
static void try_neighbours(referee *r)
{
    const problem *p = r->search->problem;
    for (size_t k = 0; k < p->stack_count && !r->search->budget.stopped; k++) {
        const quantity *allowed = &p->stacks[k].count;
        double count = r->plan.counts[k];
        for (int stride = 1; stride <= LONGEST_STRIDE && (count > 0 || p->salvo_count == 1);
             stride *= 2) {
            const double steps[] = {tnt_quantity_at_most(allowed, count - stride),
                                    tnt_quantity_at_least(allowed, count + stride)};
            for (int i = 0; i < 2; i++) {
                r->plan.counts[k] = steps[i];
                if (isfinite(steps[i]))
                    judge(r, &r->plan);
            }
        }
        r->plan.counts[k] = count;
    }
}

void tnt_referee_climb(referee *r)
{
    const ranker *ranks = &r->search->ranker;
    for (unsigned seen = ranks->revision - 1;
         seen != ranks->revision && ranks->count > 0 && !r->search->budget.stopped;) {
        seen = ranks->revision;
        tnt_design_copy(&r->plan, &ranks->entries[0].plan, r->search->problem->stack_count);
        try_neighbours(r);
    }
}

void tnt_referee_try_as_built(referee *r)
{
    search *s = r->search;
    const problem *p = s->problem;
    for (const salvo *next = p->salvos; next < p->salvos + p->salvo_count; next++) {
        tnt_region_reset(&s->region, next);
        tnt_region_design(&s->region, 0, &r->plan);
        for (const size_t *k = next->stacks; k < next->stacks + next->member_count; k++) {
            r->plan.places[*k] = p->stacks[*k].rest;
            if (!isnan(p->gun->now.counts[*k]))
                r->plan.counts[*k] =
                    tnt_quantity_nearest(&p->stacks[*k].count, p->gun->now.counts[*k]);
        }
        judge(r, &r->plan);
        try_neighbours(r);
    }
}

/* Variables run x, y and z for each member of the salvo. */
static void try_places(referee *r, const salvo *firing_stacks, size_t variable)
{
    const problem *p = r->search->problem;
    if (variable == AXES * firing_stacks->member_count) {
        judge(r, &r->plan);
        return;
    }
    size_t k = firing_stacks->stacks[variable / AXES];
    size_t axis = variable % AXES;
    if (r->plan.counts[k] == 0) {
        r->plan.places[k] = p->stacks[k].rest;
        try_places(r, firing_stacks, variable + AXES);
        return;
    }
    double value = p->stacks[k].places[axis].lo;
    while (value <= p->stacks[k].places[axis].hi && !r->search->budget.stopped) {
        r->plan.places[k].axis[axis] = value;
        search_spend(r->search, 2);
        if (axis < AXIS_Z || tnt_place_keeps_distance(p, k, r->plan.places[k]))
            try_places(r, firing_stacks, variable + 1);
        value = tnt_quantity_at_least(&p->stacks[k].place[axis], nextafter(value, INFINITY));
    }
}

/* Shares `left` charges among the members from `member` on, which can take `room` at most. */
static void try_counts(referee *r, const salvo *firing_stacks, size_t member, double left,
                       double room)
{
    if (member == firing_stacks->member_count) {
        if (left == 0)
            try_places(r, firing_stacks, 0);
        return;
    }
    const stack_limits *limits = &r->search->problem->stacks[firing_stacks->stacks[member]];
    room -= limits->counts.hi;
    double count = tnt_quantity_at_most(&limits->count, left);
    while (count >= 0 && left - count <= room && !r->search->budget.stopped) {
        r->plan.counts[firing_stacks->stacks[member]] = count;
        search_spend(r->search, 1);
        try_counts(r, firing_stacks, member + 1, left - count, room);
        count = tnt_quantity_at_most(&limits->count, count - 1);
    }
}

void tnt_referee_try_all(referee *r)
{
    search *s = r->search;
    const problem *p = s->problem;
    for (int64_t total = 0; total <= (int64_t)p->strongest_push; total++) {
        prospect hope = {.total = (double)total, .ticks = p->arcs.ticks[0]};
        if (tnt_ranker_opening(&s->ranker, &hope).miss < 0)
            break;
        for (const salvo *next = p->salvos; next < p->salvos + p->salvo_count; next++) {
            tnt_region_reset(&s->region, next);
            tnt_region_design(&s->region, 0, &r->plan);
            search_spend(s, p->stack_count);
            try_counts(r, next, 0, hope.total - next->fixed_total,
                       s->region.total.hi - next->fixed_total);
        }
        if (s->budget.stopped) {
            tnt_ranker_doubt(&s->ranker, &hope, 0);
            break;
        }
    }
}
