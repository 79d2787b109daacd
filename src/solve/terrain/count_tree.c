/* Every choice of counts for stacks in fixed places. The stacks explode in turn, and a blast does
 * not depend on how many charges are still to go, so the designs form a tree in which each costs
 * one blast more than its parent. */
#include "solve/terrain/stages.h"

enum { MOST_STACKS = 16, STEPS_PER_DESIGN = 2, STEPS_PER_BOUND = 6, CHARGES_PER_BOUND = 4 };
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
    level levels[MOST_STACKS];
    size_t level_count;
    double total_cap;
    double horizon;      /* No greater miss is of interest. */
    uint64_t contenders; /* Designs so far that came within the cutoff. */
} count_tree;

bool tnt_count_tree_suits(const problem *p)
{
    bool suits = p->stack_count <= MOST_STACKS && p->minimize != MINIMIZE_CHANGES;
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
    if (wanted >= 0 && tnt_screen_least_miss(&t->screen, t->world) <= wanted)
        t->contenders += tnt_judge_by_replay(t->replayer, &t->replayer->plan).shortfall <= wanted;
}

/* The level pushes that any of a stack's remaining charges can give the projectile. Each blast
 * pushes the rest of its stack back, by at most 1, so on no axis does a later charge stray further
 * than the next one or than 1. The exception is downwards. */
static box3 level_pushes(const world *w, const entity *stack)
{
    double recoil = 1.05;
    double rise = recoil + w->rules.bodies[TNT_PRIMED_TNT].eye_height + fabs(w->blast_height);
    box3 centres = {vec3_of(-recoil, -INFINITY, -recoil), vec3_of(recoil, rise, recoil)};
    box_include(&centres, stack->velocity);
    if (stack->is_held)
        centres = (box3){VEC3_ZERO, VEC3_ZERO};
    centres = box_grown(&centres, 1e-3);
    centres = box_moved(&centres, vec3_sub(stack->position, w->watched->position));
    centres = box_moved(&centres, vec3_of(0, w->blast_height, 0));
    double strength = greater(1 - box_distance(&centres, VEC3_ZERO) / BLAST_REACH, 0);
    vec3 eye = vec3_of(0, w->rules.bodies[w->watched->type].eye_height, 0);
    vec3 gap = vec3_sub(box_nearest(&centres, eye), eye);
    box3 pushes = {VEC3_ZERO, VEC3_ZERO};
    for (int i = AXIS_X; i <= AXIS_Z && strength > 0; i += 2) {
        double across = square(gap.y) + square(gap.axis[AXIS_Z - i]);
        double ahead = centres.hi.axis[i];
        double behind = centres.lo.axis[i];
        pushes.lo.axis[i] = ahead > 0 ? -strength * ahead / sqrt(square(ahead) + across) : 0;
        pushes.hi.axis[i] = behind < 0 ? -strength * behind / sqrt(square(behind) + across) : 0;
    }
    return pushes;
}

/* Whether up to `own` more of these pushes, and `others` of any kind, can bring it near enough. */
static bool has_promise(const count_tree *t, const box3 *pushes, double own, double others,
                        double miss)
{
    vec3 launch = t->world->watched->velocity;
    box3 launches = {vec3_add_scaled(launch, own, pushes->lo),
                     vec3_add_scaled(launch, own, pushes->hi)};
    launches = box_grown(&launches, others);
    return miss >= 0 && tnt_screen_passes(&t->screen, &launches, miss);
}

/* What the blasts of one stack have come to. */
typedef struct {
    bool is_steady; /* The last blast left its own stack alone, so the next will be the same. */
    bool is_idle;   /* And it pushed nothing else. */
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
    run->is_steady = run->is_idle = vec3_equal(before, stack->velocity);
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
    vec3 velocities[MOST_STACKS + 1];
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
    double next = at->range.lo;
    for (int64_t fired = 0; !t->search->budget.stopped; fired++) {
        double count = (double)fired;
        double room = most.total - total - count;
        double own = lesser(at->range.hi - count, room - at->later.lo);
        if (count + own < next)
            return;
        if (fired % CHARGES_PER_BOUND == 0 && own > 0) {
            box3 pushes = level_pushes(w, &w->entities[depth]);
            w->steps += STEPS_PER_BOUND;
            if (!has_promise(t, &pushes, own, lesser(at->later.hi, room), most.miss))
                return;
        }
        if (count == next) {
            uint64_t contenders = t->contenders;
            t->replayer->plan.counts[at->stack] = count;
            branch(t, depth + 1, total + count, most.miss);
            /* More charges that do nothing give the same shots, which rank behind these. */
            if (own < 1 || (run.is_idle && t->contenders == contenders))
                return;
            if (t->contenders != contenders)
                most = cutoff_at(t, total + count + at->later.lo);
            next = tnt_quantity_at_least(&at->counts, count + 1);
        }
        explode_next(t, depth, &run);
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
