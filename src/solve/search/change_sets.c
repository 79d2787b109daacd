/* Fewest changes: each set of quantities that may leave their `now` is a search of its own, with
 * the rest held. Small sets come first, so every design in a set can be charged for all of it: one
 * that changes less has been met already. */
#include "shot/changes.h"
#include "solve/search/methods.h"

/* A quantity that may keep its `now`, or leave it. */
typedef struct {
    span *variable;
    double now;
} option;

typedef struct {
    size_t count;
    option items[(1 + AXES) * MAX_SEARCHED_STACKS + 1];
    double forced;      /* Quantities that cannot keep theirs. */
    double fixed_moves; /* Of the stacks that are not members. */
    size_t to_change;
} option_list;

static void consider(option_list *list, span *variable, double now, bool is_allowed)
{
    if (isnan(now))
        return;
    if (!is_allowed || outside(now, variable->lo, variable->hi) > 0)
        list->forced++;
    else if (span_width(*variable) > 0)
        list->items[list->count++] = (option){variable, now};
}

static bool allows(const quantity *q, double value)
{
    return tnt_quantity_at_least(q, value) == value;
}

static void list_options(search *s, option_list *list)
{
    region *g = &s->region;
    const problem *p = s->problem;
    const design *now = &p->gun->now;
    list->count = 0;
    list->forced = list->fixed_moves = 0;
    const size_t *member = g->group->stacks;
    for (size_t k = 0; k < p->stack_count; k++) {
        const stack_limits *limits = &p->stacks[k];
        bool is_member = member < g->group->stacks + g->group->member_count && *member == k;
        member += is_member;
        if (!is_member && !isnan(now->counts[k]))
            list->fixed_moves += fabs(g->counts[k].lo - now->counts[k]);
        consider(list, &g->counts[k], now->counts[k],
                 !is_member || allows(&limits->count, now->counts[k]));
        for (int axis = 0; axis < AXES; axis++) {
            double place = now->places[k].axis[axis];
            consider(list, &g->places[k][axis], place, allows(&limits->place[axis], place));
        }
    }
    size_t arc = 0;
    while (arc + 1 < p->arcs.count && p->arcs.ticks[arc] < now->ticks)
        arc++;
    consider(list, &g->arcs, now->ticks > 0 ? (double)arc : NAN, p->arcs.ticks[arc] == now->ticks);
    search_spend(s, p->stack_count + arc / 8);
}

static bool has_continuous_place(const region *g)
{
    for (const size_t *k = g->group->stacks; k < g->group->stacks + g->group->member_count; k++)
        for (int axis = 0; axis < AXES; axis++)
            if (span_width(g->places[*k][axis]) > 0 &&
                quantity_is_continuous(&g->problem->stacks[*k].place[axis]))
                return true;
    return false;
}

/* Returns false if the bounds have ruled its `now` out. */
static bool keep(region *g, const option *kept)
{
    if (outside(kept->now, kept->variable->lo, kept->variable->hi) > 0)
        return false;
    tnt_region_set(g, kept->variable, (span){kept->now, kept->now});
    return true;
}

/* Frees `left` of the options from `first` on, and keeps the others. */
static void choose(search *s, const option_list *list, size_t first, size_t left)
{
    region *g = &s->region;
    size_t mark = g->trail_length;
    size_t i = first;
    for (; i + left <= list->count && i < list->count && !s->budget.stopped; i++) {
        search_spend(s, 1);
        if (left > 0)
            choose(s, list, i + 1, left - 1);
        if (!keep(g, &list->items[i]))
            break;
    }
    if (left == 0 && i == list->count)
        (has_continuous_place(g) ? tnt_search_mixed : tnt_search_discrete)(s);
    tnt_region_undo(g, mark);
}

static void choose_every_set(search *s, void *context)
{
    const option_list *list = context;
    choose(s, list, 0, list->to_change);
}

/* Returns whether some group has larger sets. */
static bool search_sets_of(search *s, double changes)
{
    const problem *p = s->problem;
    region *g = &s->region;
    option_list list;
    bool has_larger = false;
    for (const stack_group *next = p->groups; next < p->groups + p->group_count; next++) {
        tnt_region_reset(g, next);
        list_options(s, &list);
        double most = list.forced + (double)list.count;
        has_larger |= changes < most;
        if (changes < list.forced || changes > most)
            continue;
        list.to_change = (size_t)(changes - list.forced);
        g->has_change_set = true;
        g->settled_cost = changes * CHANGE_COST + list.fixed_moves;
        tnt_descend(s, &g->arcs, g->arcs, IN_ORDER, choose_every_set, &list);
    }
    return has_larger;
}

void tnt_search_changes(search *s)
{
    bool has_larger = true;
    int fewest = (int)(s->problem->change_costs.lo / CHANGE_COST);
    for (int changes = fewest; has_larger && changes <= s->problem->most_changes; changes++) {
        prospect hope = {.change_cost = changes * CHANGE_COST};
        if (tnt_shortlist_cutoff(&s->shortlist, &hope).miss < 0)
            return;
        has_larger = search_sets_of(s, changes);
        if (s->budget.stopped) {
            tnt_leave_unsettled(&s->shortlist, &hope, 0);
            return;
        }
    }
}
