/* Groups with a continuous offset. The tree picks the counts and T; GSL then finds offsets, and the
 * cells are split only as far as it takes to show that no better ones exist. */
#include "solve/search/methods.h"

#include <string.h>

enum { CELLS_PER_REFINEMENT = 6, CELLS_PER_EXTRA_START = 64, CENTRED_STARTS = 4 };

/* A miss that ranks as none. */
#define EXACT_MISS (MISS_RESOLUTION / 2)
/* Within less than this, nearly every hit is exact. */
#define TIGHT_TOLERANCE 1e-3
/* In blocks. An apex to beat may leave only a sliver of the tolerance. */
#define NEARLY_A_HIT 1e-3

typedef enum { START_AS_BUILT, START_AT_CONVEX_HULL, START_SCATTERED, START_CENTRED } start_kind;

push_system tnt_region_system(search *s)
{
    const region *g = &s->region;
    const cannon *gun = s->problem->gun;
    push_system system = {.movers = s->movers,
                          .eye = gun->physics.eye_height,
                          .goal = search_goal(s, (size_t)g->arcs.lo)};
    for (size_t i = 0; i < g->group->member_count; i++) {
        size_t k = g->group->stacks[i];
        double count = g->counts[k].lo;
        if (places_are_one(g->places[k])) {
            system.fixed_push = vec3_add_scaled(system.fixed_push, count, tnt_region_push(g, k));
        } else if (count > 0) {
            mover *m = &s->movers[system.mover_count++];
            m->stack = k;
            m->offsets = tnt_places_cell(s->problem, k, g->places[k]);
            m->weight = count * stack_exposure(&gun->spec->stacks[k]);
        }
    }
    return system;
}

static bool start_as_built(const search *s, push_system *system)
{
    const tnt_spec *spec = s->problem->gun->spec;
    for (size_t i = 0; i < system->mover_count; i++) {
        mover *m = &system->movers[i];
        if (!tnt_stack_place_now(&spec->stacks[m->stack], &m->offset))
            return false;
        m->offset = tnt_place_to_offset(spec, &spec->stacks[m->stack], m->offset);
    }
    return true;
}

/* The convex hull's nearest point is a blend of supports; each stack starts from its own part of
 * it. */
static void start_at_convex_hull(search *s, push_system *system)
{
    convex_hull *h = &s->convex_hull;
    tnt_convex_hull_build(h, &s->region);
    bool recalls = h->recalls;
    h->recalls = false;
    tnt_convex_hull_miss(h, &s->aim, &system->goal, INFINITY);
    h->recalls = recalls;
    for (size_t i = 0; i < system->mover_count; i++)
        system->movers[i].offset = VEC3_ZERO;
    for (int v = 0; v < h->nearest.count; v++) {
        const simplex_vertex *vertex = &h->nearest.vertices[v];
        tnt_convex_hull_support(h, vertex->direction);
        mover *m = system->movers;
        for (const convex_hull_part *part = h->parts; part < h->parts + h->part_count; part++) {
            if (part->is_placed)
                continue;
            m->offset = vec3_add_scaled(m->offset, vertex->weight / part->exposure, part->push);
            m++;
        }
    }
    for (size_t i = 0; i < system->mover_count; i++) {
        vec3 push = system->movers[i].offset;
        double distance = BLAST_REACH * (1 - clamp(vec3_length(push), 1e-3, 1));
        system->movers[i].offset = tnt_push_offset(vec3_unit(push), distance, system->eye);
    }
}

/* The centre of each cell for seed 0, and points spread over it for the seeds that follow. */
static void start_scattered(push_system *system, int seed)
{
    for (size_t i = 0; i < system->mover_count; i++) {
        mover *m = &system->movers[i];
        for (int axis = 0; axis < AXES; axis++) {
            double turns = 0.5 + seed * sqrt((double)(2 + 7 * (AXES * i + (size_t)axis)) + 0.3);
            double lo = greater(m->offsets.box.lo.axis[axis], -BLAST_REACH);
            double hi = lesser(m->offsets.box.hi.axis[axis], BLAST_REACH);
            m->offset.axis[axis] = lo + (hi - lo) * (turns - floor(turns));
        }
    }
}

/* No iteration finds the centre, because the push jumps there. This pins a stack at it for each bit
 * of `seed`, counting only the stacks that may be there. False if there are not that many. */
static bool start_centred(push_system *system, int seed)
{
    start_scattered(system, 0);
    for (size_t i = 0; i < system->mover_count && seed > 0; i++) {
        cell *offsets = &system->movers[i].offsets;
        if (!cell_holds_centre(offsets))
            continue;
        if (seed % 2)
            *offsets = (cell){{VEC3_ZERO, VEC3_ZERO}, {0, 0}, true};
        seed /= 2;
    }
    return seed == 0;
}

/* Pins the listed and stepped components at their nearest values. False if there are none. */
static bool pin_discrete_components(const search *s, push_system *system)
{
    bool pinned = false;
    for (size_t i = 0; i < system->mover_count; i++) {
        mover *m = &system->movers[i];
        span places[AXES];
        memcpy(places, s->region.places[m->stack], sizeof places);
        vec3 place = tnt_places_snap(s->problem, m->stack, places, m->offset);
        for (int axis = 0; axis < AXES; axis++) {
            if (quantity_is_continuous(&s->problem->stacks[m->stack].place[axis]))
                continue;
            pinned |= span_width(places[axis]) > 0;
            places[axis] = (span){place.axis[axis], place.axis[axis]};
        }
        cell offsets = tnt_places_cell(s->problem, m->stack, places);
        if (cell_is_empty(&offsets))
            return false;
        m->offsets = offsets;
    }
    return pinned;
}

static double refine(search *s, push_system *system, double allowed)
{
    for (size_t i = 0; i < system->mover_count; i++) {
        mover *m = &system->movers[i];
        m->offset = tnt_cell_project(&m->offsets, m->offset).offset;
    }
    return system->mover_count > 0 ? tnt_refine_offsets(s->refiner, system, allowed) : 0;
}

void tnt_offer_system(search *s, const push_system *system)
{
    const region *g = &s->region;
    tnt_region_design(g, (size_t)g->arcs.lo, &s->candidate);
    for (size_t i = 0; i < system->mover_count; i++) {
        size_t k = system->movers[i].stack;
        s->candidate.places[k] =
            tnt_places_snap(s->problem, k, g->places[k], system->movers[i].offset);
    }
    tnt_shortlist_offer(&s->shortlist, &s->candidate);
}

static void refine_from(search *s, start_kind start, int seed)
{
    double allowed = search_allowed_miss(s, (size_t)s->region.arcs.lo);
    push_system system = tnt_region_system(s);
    if (allowed < 0 || span_width(system.goal.allowed_lift) < 0 ||
        (start == START_AS_BUILT && !start_as_built(s, &system)) ||
        (start == START_CENTRED && !start_centred(&system, seed)))
        return;
    if (start == START_AT_CONVEX_HULL)
        start_at_convex_hull(s, &system);
    else if (start == START_SCATTERED)
        start_scattered(&system, seed);
    double miss = refine(s, &system, allowed);
    if (miss <= allowed && pin_discrete_components(s, &system))
        miss = refine(s, &system, allowed);

    tnt_offer_system(s, &system);
    if (has_figure(s->problem->minimize) && miss <= s->shortlist.tolerance + NEARLY_A_HIT)
        tnt_lower_figure(s, &system);

    /* At a true optimum, the plane that faces the goal proves it. */
    vec3 push = tnt_system_push(&system);
    vec3 shortfall = vec3_sub(box_nearest(&system.goal.box, push), push);
    if (vec3_length(shortfall) * system.goal.reach > MISS_RESOLUTION)
        s->convex_hull.direction = vec3_unit(shortfall);
    search_spend(s, system.steps);
}

static void explore_cell(search *s, void *context);

static void split_cell(search *s, void *context)
{
    split cut;
    size_t stack = 0;
    if (tnt_split_widest_place(s, &cut, &stack))
        tnt_branch(s, &cut, explore_cell, context);
    else if (tnt_region_system(s).mover_count > 0)
        tnt_give_up(s, s->least_miss);
    else
        refine_from(s, START_SCATTERED, 0);
}

/* Bounds the region again after refining, which may have closed its cutoff. */
static void then(search *s, explorer explore)
{
    tnt_descend(s, &s->region.arcs, s->region.arcs, IN_ORDER, explore, NULL);
}

static void explore_cell(search *s, void *context)
{
    if (++s->cells_examined > s->effort) {
        tnt_give_up(s, s->least_miss);
    } else if (s->cells_examined % CELLS_PER_REFINEMENT == 0) {
        refine_from(s, START_AT_CONVEX_HULL, 0);
        then(s, split_cell);
    } else {
        split_cell(s, context);
    }
}

static void try_other_starts(search *s, void *context)
{
    (void)context;
    if (s->stage == STAGE_EXACT_HITS) {
        s->skipped_cells = true;
        return;
    }
    for (int seed = 0; seed <= s->effort / CELLS_PER_EXTRA_START && seed < 32; seed++)
        refine_from(s, START_SCATTERED, seed);
    for (int seed = 1; seed < CENTRED_STARTS; seed++)
        refine_from(s, START_CENTRED, seed);
    then(s, split_cell);
}

static void find_offsets(search *s)
{
    refine_from(s, START_AS_BUILT, 0);
    refine_from(s, START_AT_CONVEX_HULL, 0);
    then(s, try_other_starts);
    s->cells_examined = 0;
}

/* The total, T and the counts are split in the order in which they rank. */
static bool split_in_rank_order(search *s, split *cut)
{
    region *g = &s->region;
    bool ticks_first = s->problem->minimize == MINIMIZE_TICKS;
    if (span_width(g->total) > 0 && !(ticks_first && span_width(g->arcs) > 0)) {
        *cut = tnt_split(&g->total, NULL, IN_ORDER);
        return true;
    }
    if (span_width(g->arcs) > 0) {
        *cut =
            (split){&g->arcs, {{g->arcs.lo, g->arcs.lo}, {g->arcs.lo + 1, g->arcs.hi}}, IN_ORDER};
        if (span_width(g->arcs) > LAST_SETTLED_TICK)
            *cut = tnt_split(&g->arcs, NULL, IN_ORDER);
        return true;
    }
    for (size_t i = 0; i < g->group->member_count; i++) {
        size_t k = g->group->stacks[i];
        if (span_width(g->counts[k]) > 0) {
            split lower_first = tnt_split(&g->counts[k], &s->problem->stacks[k].count, IN_ORDER);
            *cut = (split){
                &g->counts[k], {lower_first.halves[1], lower_first.halves[0]}, NEAREST_FIRST};
            return true;
        }
    }
    return false;
}

static bool split_nearest_first(search *s, split *cut)
{
    if (span_width(s->region.arcs) == 0)
        return tnt_split_widest_count(s, NULL, 0, cut);
    *cut = tnt_split(&s->region.arcs, NULL, NEAREST_FIRST);
    return true;
}

static int count_free_components(const region *g)
{
    int free_components = 0;
    for (const size_t *k = g->group->stacks; k < g->group->stacks + g->group->member_count; k++)
        for (int axis = 0; axis < AXES; axis++)
            free_components += quantity_is_continuous(&g->problem->stacks[*k].place[axis]) &&
                               span_width(g->places[*k][axis]) > 0;
    return free_components;
}

/* A set of changes leaves thousands of counts and T open, and each would split the same few offsets
 * again. So the more choices a region holds, the less bend it may keep. Only the charges that must
 * fire bend it: the directions of a box's pushes are a convex cone. */
static bool split_shared_place(search *s, split *cut)
{
    const double most_choices = 1e4;
    const double most_shared_bend = 300;
    region *g = &s->region;
    double choices = 1 + span_width(g->arcs);
    double worst = 0;
    for (const size_t *k = g->group->stacks; k < g->group->stacks + g->group->member_count; k++) {
        choices = lesser(choices * (1 + span_width(g->counts[*k])), most_choices);
        for (int axis = 0; axis < AXES; axis++) {
            span *values = &g->places[*k][axis];
            double bend = g->counts[*k].lo * square(span_width(*values));
            if (bend <= worst)
                continue;
            worst = bend;
            *cut = tnt_split(values, &s->problem->stacks[*k].place[axis], NEAREST_FIRST);
            /* Of hits that tie, the first is kept, so the side as built goes first. */
            if (s->problem->gun->now.places[*k].axis[axis] > cut->halves[0].hi)
                *cut = (split){values, {cut->halves[1], cut->halves[0]}, NEAREST_FIRST};
        }
    }
    return worst * (choices - 1) > most_shared_bend;
}

/* With under three components free, the pushes form a curve or a sheet, and a large count bends it
 * so far that its convex hull holds countless counts in vain. Then the offsets are split first. */
static bool split_bent_place(search *s, split *cut)
{
    const double large_count = 100;
    const double most_bend = 30; /* Count times width squared: about one charge's push. */
    const region *g = &s->region;
    if (count_free_components(g) >= AXES)
        return false;
    if (g->has_change_set)
        return split_shared_place(s, cut);
    size_t stack = 0;
    return tnt_split_widest_place(s, cut, &stack) && g->counts[stack].lo > large_count &&
           g->counts[stack].lo * square(span_width(*cut->variable)) > most_bend;
}

static void explore_counts(search *s, void *context);

/* Whether exact hits are to be expected: no grids, and a free component for each of the push's. */
static bool has_room_to_aim(const search *s)
{
    const stack_group *group = s->region.group;
    int free_components = 0;
    for (const size_t *k = group->stacks; k < group->stacks + group->member_count; k++) {
        for (int axis = 0; axis < AXES; axis++) {
            bool is_open = span_width(s->region.places[*k][axis]) > 0;
            if (is_open && !quantity_is_continuous(&s->problem->stacks[*k].place[axis]))
                return false;
            free_components += is_open;
        }
    }
    return free_components >= AXES;
}

/* Among designs of one total the exact hits rank first, and are far cheaper to settle than the
 * near ones that they would displace. */
static void explore_total(search *s)
{
    shortlist *r = &s->shortlist;
    double horizon = r->horizon;
    s->stage = STAGE_EXACT_HITS;
    s->skipped_cells = false;
    r->horizon = EXACT_MISS;
    then(s, explore_counts);
    r->horizon = horizon;
    s->stage = STAGE_NEAR_HITS;
    if (s->skipped_cells || search_allowed_miss(s, (size_t)s->region.arcs.lo) > EXACT_MISS)
        then(s, explore_counts);
    s->stage = STAGE_TOTALS;
}

static void explore_counts(search *s, void *context)
{
    split cut;
    if (s->stage == STAGE_TOTALS && s->in_rank_order && span_width(s->region.total) == 0 &&
        s->problem->minimize == MINIMIZE_CHARGES && s->shortlist.horizon > TIGHT_TOLERANCE &&
        has_room_to_aim(s))
        explore_total(s);
    else if (split_bent_place(s, &cut) ||
             (s->in_rank_order ? split_in_rank_order(s, &cut) : split_nearest_first(s, &cut)))
        tnt_branch(s, &cut, explore_counts, context);
    else
        find_offsets(s);
}

/* Shared work settles whether a region can hit. Going nearest first needs true distances instead.
 */
void tnt_search_mixed(search *s)
{
    s->whole_hull.guessing = s->convex_hull.guessing;
    if (!s->in_rank_order || !tnt_convex_hull_build(&s->whole_hull, &s->region))
        s->whole_hull.part_count = 0;
    tnt_convex_hull_forget(&s->convex_hull, s->region.group->member_count);
    s->convex_hull.recalls = s->in_rank_order;
    then(s, explore_counts);
    s->convex_hull.recalls = false;
    s->whole_hull.part_count = s->planes.count = 0;
}
