/* The passes over a grid's counts and T: a quick one for good designs, then one over everything. */
#include "solve/search/grid.h"
#include "solve/search/halves.h"

enum {
    SEEDING_STEPS = 150000,
    SEEDING_STEPS_FOR_HIT = 3000000,
    LEAST_PATIENCE = 1000000,
    /* The parts of the work limit for a search that may be too long to finish. */
    PARTS_FOR_PROOF = 28,
    PARTS_FOR_LUCK = 400,
    /* Listed places are seldom far beyond a proof, and their hits are the rarer. */
    PARTS_FOR_LISTS = 14,
    PARTS_FOR_LISTED_HIT = 3,
};

/* A stack with fewer places gains nothing from the inverse. */
#define MANY_PLACES 200.0
#define MANY_PLACES_FOR_FIGURE 1e6
/* Arcs further apart than this want different places. */
#define MOST_SHARING_ARCS 24.0
/* No bound leaves few enough places for a proof if two stacks have this many each, */
#define FINE_GRID 1e8
/* or if there are this many to list in all. */
#define COUNTLESS 1e13

typedef struct {
    double settings; /* Of the counts and T. */
    double widest_count;
    double places;
    double most_places; /* Of any one stack. */
} grid_size;

static grid_size size_of(const region *g)
{
    grid_size size = {.settings = 1 + span_width(g->arcs), .places = 1, .most_places = 1};
    for (const size_t *k = g->group->stacks; k < g->group->stacks + g->group->member_count; k++) {
        double places =
            is_unplaced(g, *k) ? count_places_within(&g->problem->stacks[*k], g->places[*k]) : 1;
        size.settings *= 1 + span_width(g->counts[*k]);
        size.widest_count = greater(size.widest_count, span_width(g->counts[*k]));
        size.places *= places;
        size.most_places = greater(size.most_places, places);
    }
    return size;
}

bool tnt_region_is_grid(const region *g)
{
    static const double LATTICE_GAINS[] = {1, 5, 25, 400};
    grid_size size = size_of(g);
    /* A lattice finds up to three counts at once, and that pays unless few totals can rank. */
    double lattice_gain =
        LATTICE_GAINS[g->group->member_count < AXES ? g->group->member_count : AXES];
    double places_per_setting = g->problem->minimize == MINIMIZE_CHARGES ? 3 : lattice_gain;
    return size.most_places >= MANY_PLACES && size.places > places_per_setting * size.settings;
}

/* In the order in which they rank. T is left open where the arcs can share their places. */
static bool split_settings(const grid_search *grid, split *cut)
{
    search *s = grid->search;
    region *g = &s->region;
    double most_arcs = grid->is_seeding || grid->ticks_first ? 1 : MOST_SHARING_ARCS;
    bool splits_arcs = 1 + span_width(g->arcs) > most_arcs;
    bool total_ranks = s->problem->minimize != MINIMIZE_MISS || grid->is_seeding;
    bool arcs_first = splits_arcs && (grid->ticks_first || !total_ranks);
    if (!arcs_first && span_width(g->total) > 0) {
        *cut = tnt_split(&g->total, NULL, IN_ORDER);
        return true;
    }
    if (splits_arcs) {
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
static bool run_since(uint64_t began, grid_search grid, explorer explore)
{
    search *s = grid.search;
    grid.began = began;
    tnt_descend(s, &s->region.arcs, s->region.arcs, IN_ORDER, explore, &grid);
    return !grid.gave_up;
}

static bool run(grid_search grid, explorer explore)
{
    return run_since(grid.search->budget.used, grid, explore);
}

static grid_search with_patience(search *s, uint64_t steps, uint64_t steps_for_hit)
{
    return (grid_search){.search = s,
                         .patience = steps,
                         .patience_for_hit = steps_for_hit,
                         .ticks_first = s->problem->minimize == MINIMIZE_TICKS};
}

static void seed(search *s, uint64_t steps, uint64_t steps_for_hit)
{
    shortlist *list = &s->shortlist;
    grid_search grid = with_patience(s, steps, steps_for_hit);
    grid.is_seeding = true;
    double horizon = list->horizon;
    list->horizon = lesser(horizon, list->tolerance);
    run(grid, explore_in_rank_order);
    list->horizon = horizon;
    grid.patience_for_hit = steps;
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
    double across = cbrt(size->most_places);
    double each = is_point ? 1 : across * (20 + across / 100);
    return size->places / size->most_places * each;
}

/* Keeps every unplaced stack but one to `most` charges above its least. */
static void lighten_others(region *g, size_t heavy, double most)
{
    for (const size_t *k = g->group->stacks; k < g->group->stacks + g->group->member_count; k++) {
        double least = g->counts[*k].lo;
        if (*k != heavy && is_unplaced(g, *k))
            tnt_region_limit_count(g, *k, (span){least, least + most});
    }
}

/* Every choice of counts is about as likely to hold a near miss, but beside light stacks a heavy
 * one has few places to try. And a grid's landings lie closest together after a short flight. */
static void sample_lopsided(grid_search grid, const grid_size *size)
{
    region *g = &grid.search->region;
    uint64_t began = grid.search->budget.used;
    grid.ticks_first = true;
    for (int most = 1; most <= size->widest_count / 2; most *= 2) {
        for (size_t i = 0; i < g->group->member_count; i++) {
            size_t heavy = g->group->stacks[i];
            size_t mark = g->trail_length;
            if (!is_unplaced(g, heavy))
                continue;
            lighten_others(g, heavy, most);
            bool is_done = !run_since(began, grid, explore_in_rank_order);
            tnt_region_undo(g, mark);
            if (is_done)
                return;
        }
    }
}

static bool settle_first_place(grid_search grid)
{
    shortlist *list = &grid.search->shortlist;
    bool was_first_only = list->first_place_only;
    list->first_place_only = true;
    bool is_settled = run(grid, explore_in_rank_order);
    list->first_place_only = was_first_only;
    return is_settled;
}

/* With `eighths` of the work that a search too long to finish may do. */
static grid_search with_share(search *s, bool is_hopeless, uint64_t eighths)
{
    uint64_t for_proof = part_of_limit(s, PARTS_FOR_PROOF) / 8 * eighths;
    uint64_t for_luck = part_of_limit(s, PARTS_FOR_LUCK) / 8 * eighths;
    return with_patience(s, is_hopeless ? for_luck : for_proof, for_proof);
}

/* Returns whether the first place is settled. */
static bool search_in_part(search *s, const grid_size *size, double inverses)
{
    shortlist *list = &s->shortlist;
    bool is_hopeless = lesser(inverses, size->most_places) > FINE_GRID || inverses > COUNTLESS;
    /* By miss, no total is ruled out, so samples are worth more than an attempt at a proof. */
    bool by_miss = s->problem->minimize == MINIMIZE_MISS;
    if (run(with_share(s, is_hopeless, by_miss ? 1 : 3), explore_in_rank_order))
        return true;
    if (!shortlist_has_hit(list) && list->horizon > list->tolerance) {
        grid_search seeding = with_share(s, false, 4);
        seeding.is_seeding = true;
        run(seeding, seed_nearest_first);
    }
    if (size->places > size->most_places)
        sample_lopsided(with_share(s, is_hopeless, by_miss ? 6 : 1), size);
    return settle_first_place(with_share(s, is_hopeless, by_miss ? 1 : 4));
}

/* The same, where the stacks meet in the middle. */
static bool search_lists_in_part(search *s)
{
    grid_search half = with_patience(s, part_of_limit(s, PARTS_FOR_LISTS) / 2,
                                     part_of_limit(s, PARTS_FOR_LISTED_HIT));
    return run(half, explore_in_rank_order) ||
           (shortlist_has_hit(&s->shortlist) && settle_first_place(half));
}

void tnt_search_grid(search *s)
{
    grid_size size = size_of(&s->region);
    double inverses = count_inverses(s, &size);
    bool is_short = inverses * size.settings < (double)s->budget.limit;
    /* A figure is least anywhere within the tolerance, where a fine grid has countless places. */
    bool may_drag_on =
        has_figure(s->problem->minimize) && size.most_places > MANY_PLACES_FOR_FIGURE;
    grid_search whole =
        with_patience(s, may_drag_on ? part_of_limit(s, PARTS_FOR_PROOF) : UINT64_MAX, UINT64_MAX);
    seed(s, SEEDING_STEPS, is_short ? SEEDING_STEPS : SEEDING_STEPS_FOR_HIT);
    bool is_settled = is_short ? run(whole, explore_in_rank_order) || settle_first_place(whole)
                      : tnt_region_has_options(&s->region) ? search_lists_in_part(s)
                                                           : search_in_part(s, &size, inverses);
    if (!is_settled)
        tnt_give_up(s, 0);
}

bool tnt_try_counts_first(search *s, uint64_t steps)
{
    uint64_t began = s->budget.used;
    uint64_t seeding = steps / 8 < SEEDING_STEPS ? steps / 8 : SEEDING_STEPS;
    seed(s, seeding, seeding);
    return run_since(began, with_patience(s, steps, steps), explore_in_rank_order);
}
