/* The places at which the count tree is walked: all of them, or a sample. */
#include "solve/terrain/count_tree.h"

#include "base/random.h"

#define FIRST_SPARE_CHARGES 8.0
/* A pass under a cap is worth repeating only if it has less than this share of the designs. */
#define CAPPED_SHARE 0.125

/* A sample is drawn afresh, or else by moving some stacks of a design on the shortlist. */
#define FRESH_SHARE 0.25
#define MOVED_SHARE 0.6
#define FINEST_STRIDE 0.02
#define MORE_CHARGES 1.25

/* The group's first choice of places. Returns its least total. */
static double begin_group(count_tree *t, const stack_group *group)
{
    region *g = &t->search->region;
    tnt_region_reset(g, group);
    tnt_region_design(g, 0, &t->replayer->plan);
    for (const size_t *k = group->stacks; k < group->stacks + group->member_count; k++)
        t->replayer->plan.places[*k] = lowest_place(g->places[*k]);
    return g->total.lo;
}

static bool next_places(count_tree *t, const stack_group *group)
{
    for (const size_t *k = group->stacks; k < group->stacks + group->member_count; k++) {
        const stack_limits *limits = &t->search->problem->stacks[*k];
        if (next_place(limits, limits->places, &t->replayer->plan.places[*k]))
            return true;
    }
    return false;
}

/* Roughly: the designs with at most `spare` charges beyond the least, as a share of all. */
static double share_within(const region *g, double spare)
{
    double corner = 1;
    double box = 1;
    double dimension = 0;
    for (size_t i = 0; i < g->group->member_count; i++) {
        double width = span_width(g->counts[g->group->stacks[i]]);
        if (width > 0) {
            dimension++;
            corner *= (spare + dimension) / dimension / (width + 1);
            box *= lesser((spare + 1) / (width + 1), 1);
        }
    }
    return lesser(corner, box);
}

/* Returns whether it was under a cap. The designs with up to `done` spare charges have been seen.
 */
static bool search_group(count_tree *t, const stack_group *group, double done, double spare)
{
    double least = begin_group(t, group);
    bool is_capped = share_within(&t->search->region, spare) < CAPPED_SHARE;
    prospect unseen = {.total = least + done + 1, .ticks = t->search->problem->arcs.ticks[0]};
    if (tnt_shortlist_cutoff(&t->search->shortlist, &unseen).miss < 0)
        return false;
    do
        tnt_count_tree_walk(t, group, is_capped ? least + spare : INFINITY);
    while (!t->search->budget.stopped && next_places(t, group));
    return is_capped;
}

void tnt_count_tree_search(replayer *r, bool hits_only)
{
    search *s = r->search;
    const problem *p = s->problem;
    shortlist *list = &s->shortlist;
    count_tree t = tnt_count_tree_for(r, hits_only);
    /* Low totals go first, since a hit among them bounds the rest. */
    double done = -1;
    double spare = FIRST_SPARE_CHARGES;
    for (bool is_whole = false; !is_whole && !s->budget.stopped;) {
        is_whole = true;
        for (size_t i = 0; i < p->group_count && !s->budget.stopped; i++)
            is_whole &= !search_group(&t, &p->groups[i], done, spare);
        done = s->budget.stopped ? done : spare;
        spare = floor(spare * 1.5);
    }
    for (size_t i = 0; s->budget.stopped && i < p->group_count; i++) {
        prospect rest = {.total = begin_group(&t, &p->groups[i]) + done + 1,
                         .ticks = p->arcs.ticks[0]};
        tnt_leave_unsettled(list, &rest, 0);
    }
    if (hits_only && !shortlist_has_hit(list))
        tnt_leave_unsettled(list, &(prospect){0}, list->tolerance + MISS_RESOLUTION);
}

/* Somewhere within a random share of the stack's ranges from `near`. */
static vec3 draw_place(const problem *p, size_t k, vec3 near, double share, uint64_t *random)
{
    const stack_limits *limits = &p->stacks[k];
    for (int axis = 0; axis < AXES; axis++) {
        span all = limits->places[axis];
        double step = all.lo < all.hi ? grid_step(&limits->place[axis]) : 0;
        double stride = greater(share * span_width(all), step);
        double lo = greater(near.axis[axis] - stride, all.lo - step / 2);
        double hi = lesser(near.axis[axis] + stride, all.hi + step / 2);
        near.axis[axis] =
            tnt_quantity_nearest(&limits->place[axis], lo + (hi - lo) * random_fraction(random));
    }
    return near;
}

void tnt_count_tree_sample(replayer *r)
{
    search *s = r->search;
    const problem *p = s->problem;
    const ranking *best = &s->shortlist.best;
    count_tree t = tnt_count_tree_for(r, false);
    uint64_t random = 0;
    while (!s->budget.stopped) {
        const ranked_design *parent =
            best->count > 0
                ? &best->entries[(size_t)(square(random_fraction(&random)) * (double)best->count)]
                : NULL;
        const stack_group *group = parent ? tnt_group_of(p, &parent->plan) : p->groups;
        double least = begin_group(&t, group);
        bool is_fresh = !parent || random_fraction(&random) < FRESH_SHARE;
        double share = is_fresh ? 1 : pow(FINEST_STRIDE, random_fraction(&random));
        for (const size_t *k = group->stacks; k < group->stacks + group->member_count; k++) {
            vec3 place = parent ? parent->plan.places[*k] : p->stacks[*k].rest;
            bool moves = is_fresh || random_fraction(&random) < MOVED_SHARE;
            r->plan.places[*k] = moves ? draw_place(p, *k, place, share, &random) : place;
        }
        tnt_count_tree_walk(&t, group,
                            FIRST_SPARE_CHARGES +
                                MORE_CHARGES *
                                    (parent ? parent->key.total : least + 2 * FIRST_SPARE_CHARGES));
    }
}
