/* A blast does not depend on how many charges of its stack are still to explode, and a stack that
 * waits does nothing. So the designs form a tree in time, and each costs one blast more than its
 * parent. */
#include "solve/staged/parts.h"

#include "base/random.h"
#include "shot/changes.h"

#include <string.h>

enum { LONG_FUSE = 2 * MAX_TICKS, STEPS_PER_BRANCH = 6 };
/* A share of the work limit. Past it, a search with a hit works only on the first place. */
#define LISTING_SHARE 64

/* A moment of the replay: the stacks that wait, in the spec's order, and then the projectile. */
typedef struct {
    entity *entities;
    size_t waiting;
    uint8_t stacks[MAX_STAGED_STACKS]; /* Which each of those is. */
    int tick;
    size_t turn; /* Those before this one have had their turn to explode in this tick. */
    span heights;
    prospect hope; /* With the least counts of those that wait. */
    double size;
} moment;

double tnt_staged_cutoff(const staged_search *s, const prospect *hope)
{
    if (hope->total > s->most_total || hope->change_cost >= s->most_changes)
        return -1;
    double miss = tnt_shortlist_cutoff(&s->search.shortlist, hope).miss;
    return miss < s->least_cutoff ? -1 : miss;
}

static bool is_cut_short(const staged_search *s)
{
    return s->search.budget.stopped || s->search.budget.used > s->last_step;
}

static double least_firing_count(const stack_limits *limits)
{
    return tnt_quantity_at_least(&limits->count, 1);
}

static double cost_from(const double *now, size_t k, double to)
{
    return now ? move_cost(now[k], to) : 0;
}

/* Makes these entities the world's, in the midst of a tick. */
static world *enter(staged_search *s, entity *entities, size_t waiting, int tick)
{
    world *w = &s->firing.world;
    w->entities = entities;
    w->entity_count = waiting + 1;
    w->watched = &entities[waiting];
    w->tick = tick;
    return w;
}

static void finish(staged_search *s, const moment *m, double limit)
{
    double start_limit = s->keeps_starts ? tnt_staged_start_limit(s) : 0;
    enter(s, m->entities, 0, m->tick - 1);
    double miss = tnt_staged_finish(s, m->heights, &m->hope, limit, start_limit);
    if (miss < start_limit)
        tnt_staged_keep_start(s, miss);
    shortlist *list = &s->search.shortlist;
    const budget *b = &s->search.budget;
    list->first_place_only =
        shortlist_has_hit(list) && (s->keeps_starts || b->used > b->limit / LISTING_SHARE);
}

static void play_on(staged_search *s, moment *m);

/* Goes on from `m` without its stack at `index`, which has exploded and left `blasted`. */
static void branch(staged_search *s, moment m, size_t index, entity *blasted, double limit)
{
    m.entities = blasted + s->problem.stack_count + 1;
    memcpy(m.entities, blasted, index * sizeof *blasted);
    memcpy(m.entities + index, blasted + index + 1, (m.waiting - index) * sizeof *blasted);
    memmove(m.stacks + index, m.stacks + index + 1, m.waiting - index - 1);
    m.waiting--;
    m.turn = index;
    if (m.waiting > 0)
        play_on(s, &m);
    else
        finish(s, &m, limit);
}

/* Sets off the stack at `index` charge by charge, and branches at each allowed count. */
static void explode(staged_search *s, const moment *m, size_t index)
{
    size_t k = m->stacks[index];
    const stack_limits *limits = &s->problem.stacks[k];
    const design *now = &s->problem.gun->now;
    entity *blasted = m->entities + s->problem.stack_count + 1;
    memcpy(blasted, m->entities, (m->waiting + 1) * sizeof *blasted);
    s->plan.delays[k] = m->tick - 1;
    double least = least_firing_count(limits);
    double cost = m->hope.change_cost + cost_from(now->delays, k, m->tick - 1);
    double first = tnt_quantity_at_least(
        &limits->count, greater(least, s->base_counts[k] - (s->sizes.hi - m->size)));
    moment next = *m;
    int64_t gone = 0;
    for (double count = first; isfinite(count) && !is_cut_short(s);) {
        next.size = m->size + fabs(count - s->base_counts[k]);
        next.hope.total = m->hope.total + count - least;
        next.hope.change_cost = cost + cost_from(now->counts, k, count);
        double limit = next.size > s->sizes.hi ? -1 : tnt_staged_cutoff(s, &next.hope);
        if (limit < 0 && count >= s->base_counts[k])
            break;
        bool is_wanted = m->waiting == 1 ? next.size > s->sizes.lo
                                         : s->share >= 1 || random_fraction(&s->random) < s->share;
        if (limit >= 0 && is_wanted) {
            world *w = enter(s, blasted, m->waiting, m->tick);
            for (; gone < (int64_t)count; gone++)
                tnt_world_explode_one(w, &blasted[index]);
            s->plan.counts[k] = count;
            branch(s, next, index, blasted, limit);
        }
        spend_replay(s, STEPS_PER_BRANCH);
        count = tnt_quantity_at_least(&limits->count, count + 1);
    }
}

/* In each tick, tries each stack that may explode next, and then lets them all wait. */
static void play_on(staged_search *s, moment *m)
{
    const problem *p = &s->problem;
    bool has_begun = m->entities != s->frames;
    for (; !is_cut_short(s) && m->tick <= p->arcs.ticks[p->arcs.count - 1]; m->tick++) {
        m->hope.ticks = greater(m->tick, p->arcs.ticks[0]);
        for (size_t i = 0; i < m->waiting; i++) {
            const quantity *allowed = &p->stacks[m->stacks[i]].tick;
            if (i >= m->turn && tnt_quantity_at_least(allowed, m->tick) == m->tick)
                explode(s, m, i);
            if (isinf(tnt_quantity_at_least(allowed, m->tick + 1)))
                return;
        }
        if (!has_begun)
            return;
        enter(s, m->entities, m->waiting, m->tick - 1);
        tnt_firing_tick(&s->firing, &m->heights);
        if (!problem_allows_heights(p, m->heights))
            return;
        m->turn = 0;
    }
}

static bool is_member(const stack_group *group, size_t k)
{
    for (size_t i = 0; i < group->stack_count; i++)
        if (group->stacks[i] == k)
            return true;
    return false;
}

bool tnt_staged_may_fire(const staged_search *s, const stack_group *group, size_t k)
{
    return is_member(group, k) && s->problem.stacks[k].counts.hi > 0;
}

bool tnt_staged_may_idle(const staged_search *s, const stack_group *group, size_t k)
{
    return !is_member(group, k) || s->problem.stacks[k].counts.lo == 0;
}

void tnt_staged_idle(staged_search *s, size_t k)
{
    const stack_limits *limits = &s->problem.stacks[k];
    const double *now = s->problem.gun->now.delays;
    s->plan.counts[k] = 0;
    s->plan.places[k] = limits->rest;
    s->plan.delays[k] = tnt_quantity_nearest(&limits->tick, now && now[k] > 0 ? now[k] + 1 : 1) - 1;
}

/* Of all that is decided before the walk: the places, and the stacks without charges. */
static double change_cost_so_far(const staged_search *s)
{
    const design *now = &s->problem.gun->now;
    double cost = 0;
    for (size_t k = 0; now->counts && k < s->problem.stack_count; k++) {
        if (s->plan.counts[k] == 0)
            cost += move_cost(now->counts[k], 0) + move_cost(now->delays[k], s->plan.delays[k]);
        for (int axis = 0; axis < AXES; axis++)
            if (move_cost(now->places[k].axis[axis], s->plan.places[k].axis[axis]) > 0)
                cost += CHANGE_COST;
    }
    return cost;
}

void tnt_staged_walk(staged_search *s)
{
    const problem *p = &s->problem;
    const tnt_spec *spec = p->gun->spec;
    firing *f = &s->firing;
    entity *own = f->world.entities;
    moment m = {.entities = s->frames,
                .tick = 1,
                .heights = {INFINITY, -INFINITY},
                .hope = {.ticks = p->arcs.ticks[0], .change_cost = change_cost_so_far(s)}};
    f->world.entities = s->frames;
    tnt_world_clear(&f->world);
    for (size_t k = 0; k < p->stack_count; k++) {
        if (s->plan.counts[k] == 0)
            continue;
        m.stacks[m.waiting++] = (uint8_t)k;
        m.hope.total += least_firing_count(&p->stacks[k]);
        tnt_firing_add_charges(f, k, INT64_MAX, tnt_firing_feet(f, k, s->plan.places[k]),
                               LONG_FUSE);
    }
    tnt_firing_add_projectile(f, (motion){spec_start(spec), spec->velocity}, LONG_FUSE);
    double limit = tnt_staged_cutoff(s, &m.hope);
    if (limit >= 0 && m.waiting > 0)
        play_on(s, &m);
    else if (limit >= 0)
        finish(s, &m, limit);
    f->world.entities = own;
    spend_replay(s, STEPS_PER_BRANCH * (p->stack_count + 1));
}

void tnt_staged_judge(staged_search *s)
{
    firing *f = &s->firing;
    int last_blast = (int)tnt_design_stages(&s->plan, s->problem.stack_count).hi;
    span heights = {INFINITY, -INFINITY};
    design timed = design_at(&s->plan, LONG_FUSE);
    tnt_firing_load(f, &timed);
    for (int tick = 1; tick < last_blast; tick++)
        tnt_firing_tick(f, &heights);
    /* A projectile that has ended stops the clock. */
    f->world.tick = last_blast;
    for (entity *e = f->world.entities; e < f->world.watched; e++)
        while (e->count > 0)
            tnt_world_explode_one(&f->world, e);
    f->world.tick--;
    tnt_staged_finish(s, heights, &(prospect){0},
                      tnt_shortlist_cutoff(&s->search.shortlist, &(prospect){0}).miss, 0);
    spend_replay(s, STEPS_PER_BRANCH);
}

double tnt_staged_next_size(double size)
{
    return size < 3 ? 3 : size < 24 ? 2 * size : ceil(1.5 * size);
}

prospect tnt_staged_beyond(const staged_search *s, double size)
{
    const problem *p = &s->problem;
    prospect hope = {.ticks = p->arcs.ticks[0]};
    if (p->minimize == MINIMIZE_CHANGES) {
        bool all_are_built = true;
        for (size_t k = 0; k < p->stack_count; k++)
            all_are_built &= !isnan(p->gun->now.counts[k]);
        hope.change_cost = all_are_built && size >= 0 ? CHANGE_COST + size + 1 : 0;
        return hope;
    }
    hope.total = size + 1;
    for (size_t k = 0; p->group_count == 1 && k < p->stack_count; k++)
        hope.total += s->base_counts[k];
    return hope;
}
