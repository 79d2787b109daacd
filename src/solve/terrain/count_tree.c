/* Every choice of counts for stacks in fixed places. The stacks explode in turn, and a blast does
 * not depend on how many charges are still to go, so the designs form a tree in which each costs
 * one blast more than its parent. */
#include "solve/terrain/stages.h"

enum { STEPS_PER_DESIGN = 2, CHARGES_PER_BOUND = 4 };
#define FIRST_SPARE_CHARGES 8.0
/* A pass under a cap is worth repeating only if it has less than this share of the designs. */
#define CAPPED_SHARE 0.125

/* One stack, in the order of exploding. Its entity has the same index. */
typedef struct {
    size_t stack;
    quantity counts;
    span range;
    span later; /* The total of the stacks after it. */
} level;

typedef struct {
    replayer *replayer;
    search *search;
    world *world;
    launch_screen screen;
    level levels[MOST_TREE_STACKS];
    double room_below[MOST_TREE_STACKS];
    size_t level_count;
    double total_cap;
    double horizon;      /* No greater miss is of interest. */
    uint64_t contenders; /* Designs so far that came within the cutoff. */
} count_tree;

bool tnt_count_tree_suits(const problem *p)
{
    bool suits = p->stack_count <= MOST_TREE_STACKS && p->minimize != MINIMIZE_CHANGES;
    for (size_t k = 0; k < p->stack_count; k++)
        suits &= places_are_one(p->stacks[k].places);
    return suits;
}

static cutoff cutoff_at(const count_tree *t, double total)
{
    prospect hope = {.total = total, .ticks = t->search->problem->arcs.ticks[0]};
    cutoff most = tnt_shortlist_cutoff(&t->search->shortlist, &hope);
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
            t->replayer->plan.counts[at->stack] = count;
            if (!is_futile)
                branch(t, depth + 1, total + count, most.miss);
            is_futile = t->contenders == contenders;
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

/* Sets up the group's stacks, with the projectile after them. Returns the range of their total. */
static span load_group(count_tree *t, const stack_group *group)
{
    const problem *p = t->search->problem;
    design *plan = &t->replayer->plan;
    firing *f = &t->replayer->blasts;
    tnt_region_reset(&t->search->region, group);
    tnt_region_design(&t->search->region, 0, plan);
    tnt_world_clear(&f->world);
    t->level_count = 0;
    for (size_t k = 0; k < p->stack_count; k++) {
        level next = {.stack = k, .range = {plan->counts[k], plan->counts[k]}};
        for (size_t i = 0; i < group->member_count; i++)
            if (group->stacks[i] == k)
                next.range = p->stacks[k].counts;
        if (next.range.hi == 0)
            continue;
        next.counts = p->stacks[k].count;
        plan->places[k] = p->stacks[k].rest;
        t->levels[t->level_count++] = next;
        tnt_firing_add_charges(f, k, 1, tnt_firing_feet(f, k, plan->places[k]), 1);
    }
    const tnt_spec *spec = f->gun->spec;
    tnt_firing_add_projectile(f, (motion){spec_start(spec), spec->velocity},
                              (int)p->arcs.ticks[p->arcs.count - 1]);
    span total = {0, 0};
    for (size_t i = t->level_count; i-- > 0;) {
        t->levels[i].later = total;
        t->room_below[i] = tnt_room_below(&f->world, &f->world.entities[i]);
        total = (span){total.lo + t->levels[i].range.lo, total.hi + t->levels[i].range.hi};
    }
    return total;
}

/* Roughly: the designs with at most `spare` charges beyond the least, as a share of all. */
static double share_within(const count_tree *t, double spare)
{
    double corner = 1;
    double box = 1;
    double dimension = 0;
    for (const level *at = t->levels; at < t->levels + t->level_count; at++) {
        double width = span_width(at->range);
        if (width > 0) {
            dimension++;
            corner *= (spare + dimension) / dimension / (width + 1);
            box *= lesser((spare + 1) / (width + 1), 1);
        }
    }
    return lesser(corner, box);
}

void tnt_count_tree_search(replayer *r, bool hits_only)
{
    search *s = r->search;
    const problem *p = s->problem;
    shortlist *list = &s->shortlist;
    count_tree t = {.replayer = r,
                    .search = s,
                    .world = &r->blasts.world,
                    .screen = tnt_screen_for(p, &r->blasts.world, list->target),
                    .horizon = hits_only ? list->tolerance : INFINITY};
    /* Low totals go first, since a hit among them bounds the rest. */
    double done = -1;
    double spare = FIRST_SPARE_CHARGES;
    for (bool is_whole = false; !is_whole && !s->budget.stopped;) {
        is_whole = true;
        for (const stack_group *next = p->groups; next < p->groups + p->group_count; next++) {
            span total = load_group(&t, next);
            bool is_capped = share_within(&t, spare) < CAPPED_SHARE;
            t.total_cap = is_capped ? total.lo + spare : INFINITY;
            if (s->budget.stopped || cutoff_at(&t, total.lo + done + 1).miss < 0)
                continue;
            branch(&t, 0, 0, INFINITY);
            is_whole &= !is_capped;
        }
        done = s->budget.stopped ? done : spare;
        spare = floor(spare * 1.5);
    }
    for (size_t i = 0; s->budget.stopped && i < p->group_count; i++) {
        prospect rest = {.total = load_group(&t, &p->groups[i]).lo + done + 1,
                         .ticks = p->arcs.ticks[0]};
        tnt_leave_unsettled(list, &rest, 0);
    }
    if (hits_only && !shortlist_has_hit(list))
        tnt_leave_unsettled(list, &(prospect){0}, list->tolerance + MISS_RESOLUTION);
}
