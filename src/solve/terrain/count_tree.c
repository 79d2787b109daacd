/* Every choice of counts, for one choice of places. The stacks explode in turn, and a blast does
 * not depend on how many charges are still to go, so the designs form a tree in which each costs
 * one blast more than its parent. */
#include "solve/terrain/count_tree.h"

#include "shot/changes.h"

enum { STEPS_PER_DESIGN = 2, STEPS_PER_STACK = 30, CHARGES_PER_BOUND = 4 };

static cutoff cutoff_at(const count_tree *t, double total)
{
    const problem *p = t->search->problem;
    prospect hope = {.total = total, .ticks = p->arcs.ticks[0], .change_cost = t->change_cost};
    cutoff most = tnt_shortlist_cutoff(&t->search->shortlist, &hope);
    if (t->change_cost >= (p->most_changes + 1) * CHANGE_COST)
        most.miss = -1;
    most.miss = lesser(most.miss, t->horizon);
    most.total = lesser(most.total, t->total_cap);
    return most;
}

/* The projectile has had every push. Only a design that may rank is replayed from the start. */
static void judge_launch(count_tree *t, double total)
{
    double wanted = cutoff_at(t, total).miss;
    if (wanted >= 0 && tnt_screen_flight(&t->screen, t->world, wanted))
        t->contenders += tnt_judge_by_replay(t->replayer, &t->replayer->plan).shortfall <= wanted;
}

/* Whether `own` more charges of this stack, and `room` more in all, can bring it near enough. */
static bool has_promise(count_tree *t, size_t depth, double own, double room, double miss)
{
    double charges[MOST_TREE_STACKS];
    for (size_t i = depth; i < t->level_count; i++)
        charges[i] = i == depth ? own : lesser(t->levels[i].range.hi, room);
    box3 launches = tnt_bound_launches(t->world, depth, charges, t->room_below);
    return miss >= 0 && tnt_screen_passes(&t->screen, &launches, miss);
}

/* What the blasts of one stack have come to. */
typedef struct {
    bool is_steady; /* The last blast left its own stack alone, so the next will be the same. */
    bool is_idle;   /* It pushed nothing else. */
} blast_run;

static void explode_next(count_tree *t, size_t depth, blast_run *run)
{
    world *w = t->world;
    entity *stack = &w->entities[depth];
    bool is_last = depth + 1 == t->level_count;
    if (run->is_steady && (is_last || run->is_idle)) {
        if (!run->is_idle)
            w->watched->velocity = vec3_add(w->watched->velocity, w->watched->last_push);
        return;
    }
    vec3 before = stack->velocity;
    /* The later stacks' blasts have overwritten the pushes that the world remembers. */
    if (!is_last)
        stack->ending_tick = 0;
    w->tick = 1;
    stack->count = 2;
    tnt_world_explode_one(w, stack);
    stack->count = 0;
    run->is_steady = vec3_equal(before, stack->velocity);
    run->is_idle = true;
    for (const entity *e = stack + 1; e <= w->watched; e++)
        run->is_idle &= vec3_equal(e->last_push, VEC3_ZERO);
}

static void walk(count_tree *t, size_t depth, double total);

/* Tries every way to go on from here, and puts the later entities back as they were. */
static void branch(count_tree *t, size_t depth, double total, double miss)
{
    entity *entities = t->world->entities;
    if (depth == t->level_count) {
        vec3 launch = entities[depth].velocity;
        if (tnt_screen_passes(&t->screen, &(box3){launch, launch}, miss))
            judge_launch(t, total);
        return;
    }
    vec3 velocities[MOST_TREE_STACKS + 1];
    for (size_t i = depth; i <= t->level_count; i++)
        velocities[i] = entities[i].velocity;
    entities[depth].count = entities[depth].ending_tick = 0;
    walk(t, depth, total);
    entities[depth].count = 1;
    for (size_t i = depth; i <= t->level_count; i++)
        entities[i].velocity = velocities[i];
}

/* The same, once this stack's count is chosen. False if that is too great a change. */
static bool branch_at_count(count_tree *t, size_t depth, double total, double count, double miss)
{
    const level *at = &t->levels[depth];
    double before = t->change_cost;
    t->change_cost += move_cost(at->now, count);
    bool may_rank = t->change_cost == before || cutoff_at(t, total + count).miss >= 0;
    t->replayer->plan.counts[at->stack] = count;
    if (may_rank)
        branch(t, depth + 1, total + count, miss);
    t->change_cost = before;
    return may_rank;
}

static void walk(count_tree *t, size_t depth, double total)
{
    const level *at = &t->levels[depth];
    world *w = t->world;
    cutoff most = cutoff_at(t, total + at->range.lo + at->later.lo);
    blast_run run = {0};
    /* Charges that push nothing give the same shots again, which rank behind the first ones. */
    bool is_futile = false;
    double next = at->range.lo;
    for (int64_t fired = 0; !t->search->budget.stopped; fired++) {
        double count = (double)fired;
        double room = most.total - total - count;
        double own = lesser(at->range.hi - count, room - at->later.lo);
        if (count + own < next)
            return;
        if (fired % CHARGES_PER_BOUND == 0 && own > 0 &&
            !has_promise(t, depth, own, room, most.miss))
            return;
        if (count == next) {
            uint64_t contenders = t->contenders;
            bool is_short_of_now = count < at->now;
            if (!is_futile && !branch_at_count(t, depth, total, count, most.miss) &&
                !is_short_of_now)
                return;
            is_futile = t->contenders == contenders && !is_short_of_now;
            if (own < 1 || (is_futile && run.is_steady && run.is_idle))
                return;
            if (!is_futile)
                most = cutoff_at(t, total + count + at->later.lo);
            next = tnt_quantity_at_least(&at->counts, count + 1);
        }
        explode_next(t, depth, &run);
        is_futile &= run.is_idle;
        search_spend(t->search, STEPS_PER_DESIGN + w->steps);
        w->steps = 0;
    }
}

/* The counts that a stack may have at its place in the plan: lo > hi if none. One that does not
 * fire has only its resting place. */
static span counts_in_place(const count_tree *t, const stack_group *group, size_t k)
{
    const problem *p = t->search->problem;
    const design *plan = &t->replayer->plan;
    const stack_limits *limits = &p->stacks[k];
    bool is_member = false;
    for (size_t i = 0; i < group->member_count; i++)
        is_member |= group->stacks[i] == k;
    if (!is_member)
        return (span){plan->counts[k], plan->counts[k]};
    if (vec3_equal(plan->places[k], limits->rest))
        return limits->counts;
    return (span){tnt_place_keeps_distance(p, k, plan->places[k])
                      ? tnt_quantity_at_least(&limits->count, 1)
                      : INFINITY,
                  limits->counts.hi};
}

static double cost_of_places(const count_tree *t)
{
    const problem *p = t->search->problem;
    double cost = 0;
    for (size_t k = 0; k < p->stack_count && p->minimize == MINIMIZE_CHANGES; k++)
        for (int axis = 0; axis < AXES; axis++)
            if (move_cost(p->gun->now.places[k].axis[axis],
                          t->replayer->plan.places[k].axis[axis]) > 0)
                cost += CHANGE_COST;
    return cost;
}

/* Lists the stacks that can fire from the plan's places. Returns their least total, or INFINITY. */
static double list_levels(count_tree *t, const stack_group *group)
{
    const problem *p = t->search->problem;
    t->level_count = 0;
    t->change_cost = cost_of_places(t);
    for (size_t k = 0; k < p->stack_count; k++) {
        span range = counts_in_place(t, group, k);
        if (range.lo > range.hi)
            return INFINITY;
        if (range.hi > 0)
            t->levels[t->level_count++] =
                (level){.stack = k,
                        .counts = p->stacks[k].count,
                        .range = range,
                        .now = p->minimize == MINIMIZE_CHANGES ? p->gun->now.counts[k] : NAN};
    }
    span total = {0, 0};
    for (size_t i = t->level_count; i-- > 0;) {
        t->levels[i].later = total;
        total = (span){total.lo + t->levels[i].range.lo, total.hi + t->levels[i].range.hi};
    }
    return total.lo;
}

/* Sets up those stacks, with the projectile after them. */
static void load_levels(count_tree *t)
{
    const problem *p = t->search->problem;
    firing *f = &t->replayer->blasts;
    tnt_world_clear(&f->world);
    for (const level *at = t->levels; at < t->levels + t->level_count; at++)
        tnt_firing_add_charges(
            f, at->stack, 1, tnt_firing_feet(f, at->stack, t->replayer->plan.places[at->stack]), 1);
    const tnt_spec *spec = f->gun->spec;
    tnt_firing_add_projectile(f, (motion){spec_start(spec), spec->velocity},
                              (int)p->arcs.ticks[p->arcs.count - 1]);
    for (size_t i = 0; i < t->level_count; i++)
        t->room_below[i] = tnt_room_below(&f->world, &f->world.entities[i]);
    search_spend(t->search, STEPS_PER_STACK * t->level_count);
}

count_tree tnt_count_tree_for(replayer *r, bool hits_only)
{
    search *s = r->search;
    return (count_tree){.replayer = r,
                        .search = s,
                        .world = &r->blasts.world,
                        .screen = tnt_screen_for(s->problem, &r->blasts.world, s->shortlist.target),
                        .horizon = hits_only ? s->shortlist.tolerance : INFINITY};
}

void tnt_count_tree_walk(count_tree *t, const stack_group *group, double total_cap)
{
    double total = list_levels(t, group);
    t->total_cap = total_cap;
    search_spend(t->search, STEPS_PER_DESIGN * (1 + group->member_count));
    if (isfinite(total) && total <= total_cap && cutoff_at(t, total).miss >= 0) {
        load_levels(t);
        branch(t, 0, 0, INFINITY);
    }
}
