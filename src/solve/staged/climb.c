/* Looks around the designs that have come nearest. A step moves one stack, walks the counts and
 * ticks next to the design's own, and fits the nearest of those. */
#include "solve/staged/parts.h"

#include "base/random.h"

enum { CHILDREN = 3, STEP_STEPS = 20000, STEPS_PER_DRAW = 30 };

#define BEST_CHANCE 0.3
#define SWITCH_CHANCE 0.1
#define AGEING 0.1

static bool happens(staged_search *s, double chance)
{
    return random_fraction(&s->random) < chance;
}

static bool has_same_settings(const design *a, const design *b, size_t stacks)
{
    for (size_t k = 0; k < stacks; k++)
        if (a->counts[k] != b->counts[k] || a->delays[k] != b->delays[k])
            return false;
    return true;
}

void tnt_staged_keep_parent(staged_search *s, double miss)
{
    size_t stacks = s->problem.stack_count;
    near_design *slot = s->parents;
    for (near_design *other = s->parents; other < s->parents + PARENT_COUNT; other++) {
        if (isfinite(other->miss) &&
            (other->miss == miss || has_same_settings(&other->plan, &s->plan, stacks))) {
            if (miss >= other->miss)
                return;
            slot = other;
            break;
        }
        slot = other->score > slot->score ? other : slot;
    }
    if (miss >= slot->score)
        return;
    tnt_design_copy(&slot->plan, &s->plan, stacks);
    slot->miss = slot->score = miss;
}

/* Makes it the plan. Each use counts against a parent. False if there is none. */
static bool take_parent(staged_search *s)
{
    const ranking *best = &s->search.shortlist.best;
    near_design *parent = s->parents;
    for (near_design *other = s->parents; other < s->parents + PARENT_COUNT; other++)
        parent = other->score < parent->score ? other : parent;
    const design *taken = &parent->plan;
    if (best->count > 0 && (isinf(parent->score) || happens(s, BEST_CHANCE)))
        taken = &best->entries[0].plan;
    else if (isinf(parent->score))
        return false;
    else if (tnt_staged_could_rank(s, taken) && parent->miss > s->search.shortlist.tolerance)
        parent->score += AGEING * parent->miss;
    else
        parent->score = parent->miss = INFINITY;
    tnt_design_copy(&s->plan, taken, s->problem.stack_count);
    return true;
}

/* By anything from its whole range to a thirtieth of that, and by whole steps. */
static void move_stack(staged_search *s, size_t k)
{
    const stack_limits *limits = &s->problem.stacks[k];
    double share = 1.0 / (1 << random_below(&s->random, 6));
    size_t only = random_below(&s->random, 2 * (size_t)AXES);
    for (int axis = 0; axis < AXES; axis++) {
        if (!place_varies(limits, axis) || (only < AXES && only != (size_t)axis))
            continue;
        const quantity *allowed = &limits->place[axis];
        span range = limits->places[axis];
        double *at = &s->plan.places[k].axis[axis];
        double move = share * span_width(range) * (2 * random_fraction(&s->random) - 1);
        double wanted = clamp(*at + move, range.lo, range.hi);
        *at = only >= AXES && happens(s, 0.3) ? tnt_quantity_nearest(allowed, wanted)
              : move > 0                      ? tnt_quantity_at_least(allowed, wanted)
                                              : tnt_quantity_at_most(allowed, wanted);
    }
}

/* Gives charges to a stack that has none, or takes them all away, if some group allows that. */
static void switch_stack(staged_search *s, size_t switched)
{
    const problem *p = &s->problem;
    const stack_group *group = &p->groups[random_below(&s->random, p->group_count)];
    for (size_t k = 0; k < p->stack_count; k++) {
        bool fires = (s->plan.counts[k] > 0) != (k == switched);
        if (!(fires ? tnt_staged_may_fire : tnt_staged_may_idle)(s, group, k))
            return;
    }
    if (s->plan.counts[switched] > 0)
        tnt_staged_idle(s, switched);
    else
        s->plan.counts[switched] = s->least_counts[switched];
}

/* The last stack's counts cost least to try, so they range furthest. */
static double count_radius(staged_search *s, size_t k, bool is_freed)
{
    size_t stacks = s->problem.stack_count;
    double count = s->plan.counts[k];
    double radius = is_freed ? 2 + count / 8 : happens(s, 1 / (double)stacks) ? 1 : 0;
    bool is_last = design_tick(&s->plan, k) == tnt_design_stages(&s->plan, stacks).hi;
    return floor(is_last && happens(s, 2 / (double)stacks) ? 8 + count / 4 : radius);
}

static span values_around(const quantity *allowed, double value, double radius)
{
    if (radius == 0)
        return (span){value, value};
    return (span){tnt_quantity_at_most(allowed, value - radius),
                  tnt_quantity_at_least(allowed, value + radius)};
}

/* Only the tick of `freed` changes. */
static void focus_on_plan(staged_search *s, size_t freed)
{
    for (size_t k = 0; k < s->problem.stack_count; k++) {
        const stack_limits *limits = &s->problem.stacks[k];
        s->focus[k].counts =
            values_around(&limits->count, s->plan.counts[k], count_radius(s, k, k == freed));
        s->focus[k].ticks = values_around(&limits->tick, design_tick(&s->plan, k), k == freed);
    }
}

/* False if a place is not allowed. */
static bool vary_plan(staged_search *s)
{
    const problem *p = &s->problem;
    size_t stacks = p->stack_count;
    if (happens(s, SWITCH_CHANCE))
        switch_stack(s, random_below(&s->random, stacks));
    size_t moved = random_below(&s->random, stacks);
    bool is_allowed = true;
    for (size_t k = 0; k < stacks; k++) {
        if (s->plan.counts[k] == 0)
            continue;
        vec3 *place = &s->plan.places[k];
        for (int axis = 0; axis < AXES; axis++)
            place->axis[axis] = tnt_quantity_nearest(&p->stacks[k].place[axis], place->axis[axis]);
        if (k == moved || happens(s, 0.5 / (double)stacks))
            move_stack(s, k);
        is_allowed &= tnt_place_keeps_distance(p, k, *place);
    }
    focus_on_plan(s, random_below(&s->random, stacks));
    return is_allowed;
}

void tnt_staged_climb(staged_search *s, double size, uint64_t steps)
{
    const budget *b = &s->search.budget;
    uint64_t end = b->used + steps;
    uint64_t fitting = 0;
    s->sizes = (span){-1, size};
    s->share = 1;
    for (uint64_t begun = b->used; b->used < end && !b->stopped && take_parent(s);) {
        search_spend(&s->search, STEPS_PER_DRAW);
        if (!vary_plan(s))
            continue;
        tnt_staged_clear_starts(s, CHILDREN);
        s->last_step = b->used + STEP_STEPS;
        tnt_staged_walk(s);
        for (size_t i = 0; i < s->start_count; i++) {
            tnt_design_copy(&s->plan, &s->starts[i].plan, s->problem.stack_count);
            tnt_staged_keep_parent(s, s->starts[i].miss);
        }
        if (s->start_count > 0 && (double)fitting < s->fit_share * (double)(b->used - begun)) {
            uint64_t before = b->used;
            tnt_staged_take_start(s, 0);
            tnt_staged_keep_parent(s, tnt_staged_fit(s));
            fitting += b->used - before;
        }
    }
    tnt_staged_unfocus(s);
}
