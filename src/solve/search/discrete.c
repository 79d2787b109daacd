/* Groups in which nothing is continuous. The tree settles the places, then the counts of all but a
 * lattice's basis; the lattice then gives those for every arc at once. */
#include "solve/search/grid.h"
#include "solve/search/lattice.h"

enum { STEPS_PER_LATTICE = 15 };
#define ARCS_PER_BLOCK 128

/* A region with no more cosets than this is cheaper to sweep than to bound. */
#define FEW_COSETS 6.0

/* For one arc whose goal has too many points near it: far out of reach, or a wide range. */
static void explore_basis(search *s, void *context)
{
    const coset *c = context;
    split cut;
    if (!tnt_coset_enumerate(c, s, (size_t)s->region.arcs.lo) &&
        tnt_split_widest_count(s, NULL, 0, &cut))
        tnt_branch(s, &cut, explore_basis, context);
}

static void search_arc(search *s, coset *c, size_t arc)
{
    if (tnt_coset_enumerate(c, s, arc))
        return;
    tnt_coset_round(c, s, arc);
    if (!tnt_coset_enumerate(c, s, arc))
        tnt_descend(s, &s->region.arcs, (span){(double)arc, (double)arc}, IN_ORDER, explore_basis,
                    c);
}

/* Returns false if no later arc can rank. */
static bool sweep_block(search *s, coset *c, size_t first, size_t count)
{
    double *misses = s->scratch + first;
    double allowed = search_allowed_miss(s, first);
    if (allowed < 0)
        return false;
    search_spend(s, 4);
    if (!tnt_coset_screen(c, s, first, count, allowed, misses))
        return true;
    search_spend(s, count / 3);
    size_t likeliest = 0;
    for (size_t i = 1; i < count; i++)
        likeliest = misses[i] < misses[likeliest] ? i : likeliest;
    if (misses[likeliest] > allowed)
        return true;
    unsigned revision = s->shortlist.best.revision;
    /* The likeliest arc goes first, so that few of the others improve on it. */
    for (size_t turn = 0; turn <= count; turn++) {
        size_t i = turn == 0 ? likeliest : turn - 1;
        if (misses[i] > allowed || (turn > 0 && i == likeliest))
            continue;
        if (s->budget.stopped) {
            tnt_give_up(s, 0);
            return false;
        }
        search_arc(s, c, first + i);
        if (revision != s->shortlist.best.revision) {
            revision = s->shortlist.best.revision;
            allowed = search_allowed_miss(s, first + (turn > 0 ? i : 0));
        }
    }
    return true;
}

static void sweep(search *s, const lattice *l)
{
    coset c = tnt_lattice_coset(l, s);
    size_t end = (size_t)s->region.arcs.hi + 1;
    /* The longest flight is the likeliest to be in reach, and any design gives a bound. */
    if (s->shortlist.best.count == 0 && span_width(s->region.arcs) >= ARCS_PER_BLOCK)
        tnt_coset_round(&c, s, end - 1);
    for (size_t first = (size_t)s->region.arcs.lo; first < end; first += ARCS_PER_BLOCK)
        if (!sweep_block(s, &c, first, end - first < ARCS_PER_BLOCK ? end - first : ARCS_PER_BLOCK))
            return;
}

static double count_cosets(const search *s, const lattice *l)
{
    const region *g = &s->region;
    double cosets = 1;
    for (size_t i = 0; i < g->group->member_count; i++)
        cosets = lesser(cosets * (1 + span_width(g->counts[g->group->stacks[i]])), 1e100);
    for (size_t j = 0; j < l->rank; j++)
        cosets /= 1 + span_width(g->counts[l->basis[j]]);
    return cosets;
}

static void explore_counts(search *s, void *context)
{
    const lattice *l = context;
    split cut;
    if (!tnt_split_widest_count(s, l->basis, l->rank, &cut)) {
        sweep(s, l);
        return;
    }
    if (count_cosets(s, l) <= 2 * FEW_COSETS)
        cut.order = UNBOUNDED;
    tnt_branch(s, &cut, explore_counts, context);
}

static void search_counts(search *s)
{
    region *g = &s->region;
    lattice l;
    tnt_lattice_init(&l, s);
    search_spend(s, STEPS_PER_LATTICE);
    if (count_cosets(s, &l) < 1.5) {
        sweep(s, &l);
        return;
    }
    vec3 felt = s->aim.aimed;
    goal longest = search_goal(s, s->problem->arcs.count - 1);
    if (goal_limits_lift(&longest) || s->problem->minimize == MINIMIZE_APEX)
        felt.y = 1;
    /* Of designs that land alike, the one with fewest changes, or the least uncertainty or
     * sensitivity, may be any. */
    if (!g->has_change_set && s->problem->minimize != MINIMIZE_SENSITIVITY &&
        !spec_is_fitted(s->problem->gun->spec))
        tnt_symmetries_find(&s->symmetries, g, felt, s->shortlist.best.top);
    tnt_descend(s, &g->arcs, g->arcs, IN_ORDER, explore_counts, &l);
    s->symmetries.count = 0;
}

static void explore_places(search *s, void *context)
{
    split cut;
    size_t stack = 0;
    if (!tnt_split_widest_place(s, &cut, &stack)) {
        search_counts(s);
        return;
    }
    /* A stack that does not fire needs no place, so that case goes apart. */
    span *count = &s->region.counts[stack];
    if (count->lo == 0) {
        double fewest = tnt_quantity_at_least(&s->problem->stacks[stack].count, 1);
        cut = (split){count, {{0, 0}, {fewest, count->hi}}, NEAREST_FIRST};
    }
    tnt_branch(s, &cut, explore_places, context);
}

static void sweep_whole_group(search *s, void *context)
{
    sweep(s, context);
}

/* A built cannon's group is often one lattice, which then serves target after target. */
static lattice *whole_lattice(search *s)
{
    const stack_group *firing = s->region.group;
    lattice *l = &s->lattices[firing - s->problem->groups];
    for (size_t i = 0; i < firing->member_count; i++)
        if (i == AXES || !places_are_one(s->region.places[firing->stacks[i]]))
            return NULL;
    if (!vec3_equal(l->aimed, s->aim.aimed))
        tnt_lattice_init(l, s);
    return l->rank == firing->member_count ? l : NULL;
}

/* About the steps that it takes to settle the places first; 0 if the counts are too many to go
 * first. */
static double steps_for_places_first(const search *s)
{
    const double steps_per_lattice = 300;
    const double steps_per_spare_count = 10;
    const double few_settings = 2e7;
    const region *g = &s->region;
    double dimensions = vec3_dot(s->aim.aimed, s->aim.aimed);
    double steps = steps_per_lattice;
    double settings = 1;
    for (size_t i = 0; i < g->group->member_count; i++) {
        size_t k = g->group->stacks[i];
        const stack_limits *limits = &s->problem->stacks[k];
        settings *= 1 + span_width(g->counts[k]);
        steps *= count_places_within(limits, g->places[k]);
        steps *= (double)i < dimensions
                     ? 1
                     : lesser(1 + span_width(g->counts[k]), steps_per_spare_count);
    }
    bool has_few_counts = g->group->is_listed || settings <= few_settings;
    return has_few_counts && !g->has_change_set ? steps : 0;
}

/* Counts first is far the quicker if few counts can rank, which only a try
 * shows. Returns false if the places are still to be searched. */
static bool search_counts_first(search *s)
{
    const double quick_enough = 3e5;
    const double share_for_a_try = 0.1;
    double steps = steps_for_places_first(s);
    double limit = (double)s->budget.limit;
    if (tnt_region_is_grid(&s->region) || steps > greater(limit, TNT_DEFAULT_WORK_LIMIT)) {
        tnt_search_grid(s);
        return true;
    }
    return steps > quick_enough &&
           tnt_try_counts_first(s, (uint64_t)(share_for_a_try * lesser(steps, limit)));
}

void tnt_search_discrete(search *s)
{
    lattice *l = s->region.has_change_set ? NULL : whole_lattice(s);
    if (l || !search_counts_first(s))
        tnt_descend(s, &s->region.arcs, s->region.arcs, UNBOUNDED,
                    l ? sweep_whole_group : explore_places, l);
}
