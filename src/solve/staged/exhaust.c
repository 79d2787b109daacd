/* Walks every discrete design, under a rising bound on the size so that large ranges of counts cost
 * nothing until the small designs have failed. */
#include "solve/staged/parts.h"

#include "shot/changes.h"

static void choose_stack(staged_search *s, const stack_group *group, size_t k);

static void choose_place(staged_search *s, const stack_group *group, size_t k, int axis)
{
    const stack_limits *limits = &s->problem.stacks[k];
    double value = limits->places[axis].lo;
    while (value <= limits->places[axis].hi && !s->search.budget.stopped) {
        s->plan.counts[k] = 1;
        s->plan.places[k].axis[axis] = value;
        search_spend(&s->search, 2);
        if (axis < AXIS_Z)
            choose_place(s, group, k, axis + 1);
        else if (tnt_place_keeps_distance(&s->problem, k, s->plan.places[k]))
            choose_stack(s, group, k + 1);
        value = tnt_quantity_at_least(&limits->place[axis], nextafter(value, INFINITY));
    }
}

/* Whether each stack from `k` on has charges, and where. */
static void choose_stack(staged_search *s, const stack_group *group, size_t k)
{
    if (k == s->problem.stack_count) {
        tnt_staged_walk(s);
        return;
    }
    if (tnt_staged_may_fire(s, group, k))
        choose_place(s, group, k, AXIS_X);
    if (tnt_staged_may_idle(s, group, k) && !s->search.budget.stopped) {
        tnt_staged_idle(s, k);
        choose_stack(s, group, k + 1);
    }
}

/* False if it was stopped. */
static bool walk_sizes(staged_search *s, span sizes)
{
    const problem *p = &s->problem;
    s->sizes = sizes;
    for (const stack_group *group = p->groups; group < p->groups + p->group_count; group++)
        choose_stack(s, group, 0);
    return !s->search.budget.stopped;
}

void tnt_staged_exhaust(staged_search *s)
{
    enum { PROOF_SHARE = 8 };
    const problem *p = &s->problem;
    shortlist *list = &s->search.shortlist;
    budget *b = &s->search.budget;
    double most_changes = s->most_changes;
    double least_cost = 0;
    s->keeps_starts = false;
    s->least_cutoff = 0;
    s->share = 1;
    s->last_step = UINT64_MAX;
    /* One change of any size is little to try, and no bound on the size would settle it. */
    if (p->minimize == MINIMIZE_CHANGES) {
        s->most_changes = 2 * CHANGE_COST;
        least_cost = walk_sizes(s, (span){-1, s->largest_size}) ? CHANGE_COST : 0;
        s->most_changes = most_changes;
    }
    for (double done = -1; done < s->largest_size;) {
        prospect hope = tnt_staged_beyond(s, done);
        hope.change_cost = greater(hope.change_cost, least_cost) + least_cost;
        if (tnt_staged_cutoff(s, &hope) < 0)
            return;
        uint64_t proof_end = b->used + b->limit / PROOF_SHARE;
        if (p->minimize == MINIMIZE_CHANGES && shortlist_has_hit(list) && proof_end < b->pass_limit)
            tnt_search_begin_pass(&s->search, proof_end);
        double size = tnt_staged_next_size(done);
        if (!walk_sizes(s, (span){done, size})) {
            tnt_leave_unsettled(list, &hope, 0);
            return;
        }
        done = size;
    }
}
