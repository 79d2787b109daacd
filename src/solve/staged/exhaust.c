/* Walks every discrete design, under a rising bound on the size so that large ranges of counts cost
 * nothing until the small designs have failed. */
#include "solve/staged/parts.h"

#include "shot/changes.h"

/* Each walk repeats the first stages of those before it, so the last takes this many times as many
 * designs as its turn would give it, if that is all of them. */
#define LAST_LEAP 16
/* What a design costs at most, in the open. */
#define STEPS_PER_DESIGN 30

double tnt_staged_places(const stack_limits *limits)
{
    double places = 1;
    for (int axis = 0; axis < AXES; axis++)
        if (place_varies(limits, axis))
            places *= tnt_quantity_size(&limits->place[axis], INFINITY);
    return places;
}

/* No fewer than there are up to this size, where counts rise from their least. */
static double count_designs(const staged_search *s, double size)
{
    const problem *p = &s->problem;
    double designs = 0;
    for (const stack_group *group = p->groups; group < p->groups + p->group_count; group++) {
        double settings = 1;
        double each_within = 1;
        double sum_within = 1;
        double varied = 0;
        for (const size_t *k = group->stacks; k < group->stacks + group->stack_count; k++) {
            const stack_limits *limits = &p->stacks[*k];
            settings *= tnt_staged_places(limits) * tnt_quantity_size(&limits->tick, INFINITY);
            each_within *= tnt_quantity_size(&limits->count, s->base_counts[*k] + size);
            if (limits->counts.lo < limits->counts.hi)
                sum_within *= 1 + size / ++varied;
        }
        designs += settings * lesser(each_within, sum_within);
    }
    return designs;
}

/* No larger design can take the first place. */
static double largest_useful_size(const staged_search *s)
{
    const problem *p = &s->problem;
    const shortlist *list = &s->search.shortlist;
    double total = s->most_total;
    if (p->minimize == MINIMIZE_CHARGES && shortlist_has_hit(list))
        total = list->best.entries[0].key.total;
    if (p->minimize != MINIMIZE_CHANGES)
        total -= tnt_staged_beyond(s, -1).total;
    return p->minimize == MINIMIZE_CHANGES ? s->largest_size : lesser(total, s->largest_size);
}

double tnt_staged_proof_steps(const staged_search *s)
{
    return STEPS_PER_DESIGN * count_designs(s, largest_useful_size(s));
}

/* Whether the size allows charges in stack `k`, with those before it that have any. */
static bool has_room_for(const staged_search *s, size_t k)
{
    double size = least_size(s, k);
    for (size_t j = 0; j < k; j++)
        size += s->plan.counts[j] > 0 ? least_size(s, j) : 0;
    return size <= s->sizes.hi;
}

static void choose_stack(staged_search *s, const stack_group *group, size_t k, double cost);

/* `cost` is that of the changes of place so far. */
static void choose_place(staged_search *s, const stack_group *group, size_t k, int axis,
                         double cost)
{
    const stack_limits *limits = &s->problem.stacks[k];
    const vec3 *now = s->problem.gun->now.places;
    double next = limits->places[axis].lo;
    while (next <= limits->places[axis].hi && !s->search.budget.stopped) {
        double value = next;
        next = tnt_quantity_at_least(&limits->place[axis], nextafter(value, INFINITY));
        bool is_moved = now && move_cost(now[k].axis[axis], value) > 0;
        prospect hope = {.change_cost = cost + (is_moved ? CHANGE_COST : 0)};
        s->plan.counts[k] = 1;
        s->plan.places[k].axis[axis] = value;
        search_spend(&s->search, 2);
        if (is_moved && tnt_staged_cutoff(s, &hope) < 0)
            continue;
        if (axis < AXIS_Z)
            choose_place(s, group, k, axis + 1, hope.change_cost);
        else if (tnt_place_keeps_distance(&s->problem, k, s->plan.places[k]))
            choose_stack(s, group, k + 1, hope.change_cost);
    }
}

/* Whether each stack from `k` on has charges, and where. */
static void choose_stack(staged_search *s, const stack_group *group, size_t k, double cost)
{
    if (k == s->problem.stack_count) {
        tnt_staged_walk(s);
        return;
    }
    if (tnt_staged_may_idle(s, group, k)) {
        tnt_staged_idle(s, k);
        choose_stack(s, group, k + 1, cost);
    }
    if (tnt_staged_may_fire(s, group, k) && has_room_for(s, k))
        choose_place(s, group, k, AXIS_X, cost);
}

/* False if it was stopped. */
static bool walk_sizes(staged_search *s, span sizes)
{
    const problem *p = &s->problem;
    s->sizes = sizes;
    for (const stack_group *group = p->groups; group < p->groups + p->group_count; group++)
        choose_stack(s, group, 0, 0);
    return !s->search.budget.stopped;
}

static bool proof_fits(const staged_search *s)
{
    return tnt_staged_proof_steps(s) <= (double)s->search.budget.limit;
}

static double next_bound(const staged_search *s, double done)
{
    double size = tnt_staged_next_size(done);
    double useful = largest_useful_size(s);
    bool leaps = useful > size && proof_fits(s) &&
                 count_designs(s, useful) <= LAST_LEAP * count_designs(s, size);
    return leaps && done >= 0 ? useful : size;
}

bool tnt_staged_exhaust(staged_search *s, uint64_t steps)
{
    enum { CHANGES_SHARE = 8 };
    const problem *p = &s->problem;
    shortlist *list = &s->search.shortlist;
    budget *b = &s->search.budget;
    double most_changes = s->most_changes;
    double least_cost = 0;
    tnt_staged_clear_starts(s, 0);
    s->least_cutoff = 0;
    s->share = 1;
    s->last_step = UINT64_MAX;
    /* One change of any size is little to try, and no bound on the size would settle it. */
    if (p->minimize == MINIMIZE_CHANGES) {
        tnt_search_begin_pass(&s->search, b->limit);
        s->most_changes = 2 * CHANGE_COST;
        least_cost = walk_sizes(s, (span){-1, s->largest_size}) ? CHANGE_COST : 0;
        s->most_changes = most_changes;
    }
    uint64_t begun = b->used;
    for (double done = -1; done < s->largest_size;) {
        /* The cost of changes cuts the walk down far more than their number shows. */
        if (p->minimize == MINIMIZE_CHANGES && shortlist_has_hit(list))
            steps = b->limit / CHANGES_SHARE;
        prospect hope = tnt_staged_beyond(s, done);
        hope.change_cost = greater(hope.change_cost, least_cost) + least_cost;
        tnt_search_begin_pass(&s->search, proof_fits(s) ? b->limit : begun + steps);
        if (tnt_staged_cutoff(s, &hope) < 0)
            break;
        double size = next_bound(s, done);
        if (!walk_sizes(s, (span){done, size})) {
            tnt_leave_unsettled(list, &hope, 0);
            return tnt_shortlist_is_proven(list);
        }
        done = size;
    }
    return true;
}
