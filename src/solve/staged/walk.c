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
    prospect hope;     /* With the least counts of those that wait. */
    double size;       /* Likewise. */
    double sizes_done; /* Designs up to this size need no visit. */
} moment;

double tnt_staged_cutoff(const staged_search *s, const prospect *hope)
{
    if (hope->total > s->most_total || hope->change_cost >= s->most_changes)
        return -1;
    double miss = tnt_shortlist_cutoff(&s->search.shortlist, hope).miss;
    return miss < s->least_cutoff ? -1 : miss;
}

bool tnt_staged_could_rank(const staged_search *s, const design *plan)
{
    prospect hope = {.total = design_total(plan, s->problem.stack_count), .ticks = plan->ticks};
    return tnt_staged_cutoff(s, &hope) >= 0;
}

void tnt_staged_unfocus(staged_search *s)
{
    for (size_t k = 0; k < s->problem.stack_count; k++)
        s->focus[k] = (stack_focus){s->problem.stacks[k].counts, {1, INFINITY}};
}

static bool is_cut_short(const staged_search *s)
{
    return s->search.budget.stopped || s->search.budget.used > s->last_step;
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
    double start_limit = tnt_staged_start_limit(s);
    enter(s, m->entities, 0, m->tick - 1);
    double miss = tnt_staged_finish(s, m->heights, &m->hope, limit, start_limit);
    if (miss < start_limit)
        tnt_staged_keep_start(s, miss);
    shortlist *list = &s->search.shortlist;
    const budget *b = &s->search.budget;
    list->first_place_only =
        shortlist_has_hit(list) && (s->start_room > 0 || b->used > b->limit / LISTING_SHARE);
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

/* Whether the blasts of the stack at `index` can change anything. */
static bool reaches_any(const moment *m, size_t index, const scatter *blasts)
{
    if (m->entities[m->waiting].count == 0)
        return false;
    for (size_t i = m->waiting + 1; i-- > 0;)
        if (i != index && tnt_scatter_distance(blasts, m->entities[i].position) <= BLAST_REACH)
            return true;
    return false;
}

/* What is worth trying with the stack that explodes next. */
typedef struct {
    span counts;
    bool is_felt;
    launch_window window; /* Only for the last stack. */
} trial_counts;

/* The last stack has to bring the launch into the window. False if no count does. */
static bool aim_last(staged_search *s, const moment *m, const scatter *blasts, double miss,
                     trial_counts *tried)
{
    world *w = enter(s, m->entities, 1, m->tick - 1);
    launch_window *window = &tried->window;
    tnt_window_for(s, greater(miss, tnt_staged_widest_start(s)), window);
    if (!tried->is_felt)
        return window_holds(window, w->watched->velocity);
    tnt_window_add_blasts(window, w, blasts);
    if (!tnt_window_is_in_reach(window, w->watched->velocity, tried->counts.hi))
        return false;
    tried->counts.lo = tnt_staged_scout(s, m->entities, blasts, window, tried->counts);
    return isfinite(tried->counts.lo);
}

static bool choose_counts(staged_search *s, const moment *m, size_t index, trial_counts *tried)
{
    size_t k = m->stacks[index];
    cutoff most = tnt_shortlist_cutoff(&s->search.shortlist, &m->hope);
    double least = s->least_counts[k];
    double base = s->base_counts[k];
    double others = m->size - least_size(s, k);
    double spare_size = s->sizes.hi - others;
    bool is_last = m->waiting == 1;
    span *counts = &tried->counts;
    counts->lo = greater(least, base - spare_size);
    counts->hi = lesser(lesser(s->problem.stacks[k].counts.hi, base + spare_size),
                        least + most.total - m->hope.total);
    if (is_last && least >= base)
        counts->lo = greater(least, base + m->sizes_done - others + 1);
    counts->lo = greater(counts->lo, s->focus[k].counts.lo);
    counts->hi = lesser(counts->hi, s->focus[k].counts.hi);
    if (most.miss < 0 || counts->lo > counts->hi)
        return false;
    scatter blasts =
        tnt_scatter_of(enter(s, m->entities, m->waiting, m->tick), &m->entities[index]);
    tried->is_felt = reaches_any(m, index, &blasts);
    return !is_last || aim_last(s, m, &blasts, most.miss, tried);
}

/* Sets off the stack at `index` charge by charge, and branches at each allowed count. */
static void explode(staged_search *s, const moment *m, size_t index)
{
    trial_counts tried;
    if (!choose_counts(s, m, index, &tried))
        return;
    size_t k = m->stacks[index];
    const quantity *allowed = &s->problem.stacks[k].count;
    const design *now = &s->problem.gun->now;
    entity *blasted = m->entities + s->problem.stack_count + 1;
    memcpy(blasted, m->entities, (m->waiting + 1) * sizeof *blasted);
    s->plan.delays[k] = m->tick - 1;
    double cost = m->hope.change_cost + cost_from(now->delays, k, m->tick - 1);
    bool is_last = m->waiting == 1;
    moment next = *m;
    next.sizes_done = tried.is_felt ? m->sizes_done : -1;
    int64_t gone = 0;
    double next_count = tnt_quantity_at_least(allowed, tried.counts.lo);
    while (next_count <= tried.counts.hi && !is_cut_short(s)) {
        double count = next_count;
        next_count = tnt_quantity_at_least(allowed, count + 1);
        spend_replay(s, STEPS_PER_BRANCH);
        next.size = m->size - least_size(s, k) + fabs(count - s->base_counts[k]);
        next.hope.total = m->hope.total + count - s->least_counts[k];
        next.hope.change_cost = cost + cost_from(now->counts, k, count);
        double limit = tnt_staged_cutoff(s, &next.hope);
        if (limit < 0 && count >= s->base_counts[k])
            break;
        bool is_wanted =
            is_last ? next.size > next.sizes_done
                    : s->share >= 1 || !tried.is_felt || random_fraction(&s->random) < s->share;
        if (limit < 0 || !is_wanted)
            continue;
        world *w = enter(s, blasted, m->waiting, m->tick);
        for (; tried.is_felt && gone < (int64_t)count; gone++)
            tnt_world_explode_one(w, &blasted[index]);
        if (is_last && !window_holds(&tried.window, w->watched->velocity)) {
            if (!tnt_window_is_in_reach(&tried.window, w->watched->velocity,
                                        tried.counts.hi - count))
                break;
            continue;
        }
        uint64_t near_shots = s->near_shots;
        s->plan.counts[k] = count;
        branch(s, next, index, blasted, limit);
        /* More of these charges would only repeat shots that do not rank. */
        if (!tried.is_felt && s->near_shots == near_shots && count >= s->base_counts[k])
            break;
    }
}

static double next_tick(const staged_search *s, size_t k, int from)
{
    span ticks = s->focus[k].ticks;
    double tick = tnt_quantity_at_least(&s->problem.stacks[k].tick, greater(from, ticks.lo));
    return tick <= ticks.hi ? tick : INFINITY;
}

/* In each tick, tries each stack that may explode next, and then lets them all wait. */
static void play_on(staged_search *s, moment *m)
{
    const problem *p = &s->problem;
    bool has_begun = m->entities != s->frames;
    for (; !is_cut_short(s) && m->tick <= p->arcs.ticks[p->arcs.count - 1]; m->tick++) {
        m->hope.ticks = greater(m->tick, p->arcs.ticks[0]);
        for (size_t i = 0; i < m->waiting; i++) {
            if (i >= m->turn && next_tick(s, m->stacks[i], m->tick) == m->tick)
                explode(s, m, i);
            if (isinf(next_tick(s, m->stacks[i], m->tick + 1)))
                return;
        }
        if (!has_begun)
            return;
        enter(s, m->entities, m->waiting, m->tick - 1);
        tnt_firing_tick(&s->firing, &m->heights);
        spend_replay(s, 0);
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
                .sizes_done = s->sizes.lo,
                .heights = {INFINITY, -INFINITY},
                .hope = {.ticks = p->arcs.ticks[0], .change_cost = change_cost_so_far(s)}};
    f->world.entities = s->frames;
    tnt_world_clear(&f->world);
    for (size_t k = 0; k < p->stack_count; k++) {
        if (s->plan.counts[k] == 0)
            continue;
        m.stacks[m.waiting++] = (uint8_t)k;
        m.hope.total += s->least_counts[k];
        m.size += least_size(s, k);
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

double tnt_staged_judge(staged_search *s)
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
    double miss = tnt_staged_finish(s, heights, &(prospect){0},
                                    tnt_shortlist_cutoff(&s->search.shortlist, &(prospect){0}).miss,
                                    INFINITY);
    spend_replay(s, STEPS_PER_BRANCH);
    return miss;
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
