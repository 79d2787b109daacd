/* The passes over a grid's counts and T: a quick one for good designs, then one over everything. */
#include "solve/search/grid.h"

enum {
    SEEDING_STEPS = 150000,
    SEEDING_STEPS_FOR_HIT = 3000000,
    LEAST_PATIENCE = 1000000,
    /* The parts of the work limit for a search that may be too long to finish. */
    PARTS_FOR_HIT = 32,
    PARTS_FOR_PROOF = 48,
    PARTS_FOR_LUCK = 512,
};

/* A stack with fewer places gains nothing from the inverse. */
#define MANY_PLACES 200.0
/* With more places than this to list, no bound leaves few enough for a proof. */
#define COUNTLESS_PLACES 1e11

typedef struct {
    double settings; /* Of the counts and T. */
    double places;
    double most_places; /* Of any one stack. */
} grid_size;

static grid_size size_of(const region *g)
{
    grid_size size = {1 + span_width(g->arcs), 1, 1};
    for (const size_t *k = g->group->stacks; k < g->group->stacks + g->group->member_count; k++) {
        double places =
            is_unplaced(g, *k) ? count_places(&g->problem->stacks[*k], g->places[*k]) : 1;
        size.settings *= 1 + span_width(g->counts[*k]);
        size.places *= places;
        size.most_places = greater(size.most_places, places);
    }
    return size;
}

bool tnt_region_is_grid(const region *g)
{
    grid_size size = size_of(g);
    return size.most_places >= MANY_PLACES && size.places * 10 > size.settings;
}

/* In the order in which they rank. T is left open where the arcs can share their places. */
static bool split_settings(const grid_search *grid, split *cut)
{
    search *s = grid->search;
    region *g = &s->region;
    bool ticks_first = grid->ticks_first && span_width(g->arcs) > 0;
    if (!ticks_first && span_width(g->total) > 0) {
        *cut = tnt_split(&g->total, NULL, IN_ORDER);
        return true;
    }
    if (ticks_first || (grid->is_seeding && span_width(g->arcs) > 0)) {
        *cut = tnt_split(&g->arcs, NULL, IN_ORDER);
        return true;
    }
    for (const size_t *k = g->group->stacks; k < g->group->stacks + g->group->member_count; k++) {
        if (span_width(g->counts[*k]) > 0) {
            split rising = tnt_split(&g->counts[*k], &s->problem->stacks[*k].count, IN_ORDER);
            *cut = (split){rising.variable, {rising.halves[1], rising.halves[0]}, IN_ORDER};
            return true;
        }
    }
    return false;
}

static void explore_in_rank_order(search *s, void *context)
{
    grid_search *grid = context;
    split cut;
    if (grid_gives_up(grid))
        return;
    if (split_settings(grid, &cut))
        tnt_branch(s, &cut, explore_in_rank_order, grid);
    else if (grid->is_seeding)
        tnt_grid_seed_places(s, grid);
    else
        tnt_grid_search_places(s, grid);
}

static void seed_nearest_first(search *s, void *context)
{
    split cut;
    if (grid_gives_up(context))
        return;
    if (span_width(s->region.arcs) > 0) {
        cut = tnt_split(&s->region.arcs, NULL, NEAREST_FIRST);
    } else if (!tnt_split_widest_count(s, NULL, 0, &cut)) {
        tnt_grid_seed_places(s, context);
        return;
    }
    cut.order = STRICTLY_NEAREST_FIRST;
    tnt_branch(s, &cut, seed_nearest_first, context);
}

/* Returns false if it gave up. */
static bool run(grid_search grid, explorer explore)
{
    search *s = grid.search;
    grid.began = s->budget.used;
    tnt_descend(s, &s->region.arcs, s->region.arcs, IN_ORDER, explore, &grid);
    return !grid.gave_up;
}

static void seed(search *s, bool is_short)
{
    shortlist *list = &s->shortlist;
    grid_search grid = {.search = s,
                        .patience = SEEDING_STEPS,
                        .patience_for_hit = is_short ? SEEDING_STEPS : SEEDING_STEPS_FOR_HIT,
                        .ticks_first = s->problem->minimize == MINIMIZE_TICKS,
                        .is_seeding = true};
    double horizon = list->horizon;
    list->horizon = lesser(horizon, list->tolerance);
    run(grid, explore_in_rank_order);
    list->horizon = horizon;
    grid.patience_for_hit = SEEDING_STEPS;
    if (!shortlist_has_hit(list) && horizon > list->tolerance)
        run(grid, seed_nearest_first);
}

static uint64_t part_of_limit(const search *s, uint64_t parts)
{
    uint64_t part = s->budget.limit / parts;
    return part > LEAST_PATIENCE ? part : LEAST_PATIENCE;
}

/* How many inverses each choice of counts and T would take without any bound. */
static double count_inverses(const search *s, const grid_size *size)
{
    /* A target that is no point leaves the last stack a line of places at least. */
    bool is_point = vec3_equal(s->aim.box.lo, s->aim.box.hi);
    double each = is_point ? 1 : 1 + square(cbrt(size->most_places)) / 100;
    return size->places / size->most_places * each;
}

void tnt_search_grid(search *s)
{
    shortlist *list = &s->shortlist;
    grid_size size = size_of(&s->region);
    double inverses = count_inverses(s, &size);
    bool is_short = inverses * size.settings < (double)s->budget.limit / 4;
    seed(s, is_short);

    uint64_t parts = inverses > COUNTLESS_PLACES ? PARTS_FOR_LUCK : PARTS_FOR_PROOF;
    grid_search grid = {.search = s,
                        .patience = is_short ? UINT64_MAX : part_of_limit(s, parts),
                        .patience_for_hit = is_short ? UINT64_MAX : part_of_limit(s, PARTS_FOR_HIT),
                        .ticks_first = s->problem->minimize == MINIMIZE_TICKS};
    if (run(grid, explore_in_rank_order))
        return;

    /* The first place alone is quicker to settle, and hits lie thickest among few charges. */
    bool was_first_only = list->first_place_only;
    bool is_new = grid.ticks_first || (list->best.top > 1 && shortlist_has_hit(list));
    grid.ticks_first = false;
    grid.patience /= 2;
    list->first_place_only = true;
    if (!is_new || !run(grid, explore_in_rank_order))
        tnt_give_up(s, 0);
    list->first_place_only = was_first_only;
}
