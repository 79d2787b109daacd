/* With the counts chosen, the tree splits the places of all stacks but the last until few are left.
 * Those are listed, and each is met by the last stack at every arc. */
#include "solve/search/grid.h"
#include "solve/search/halves.h"

#include <string.h>

enum { STEPS_PER_PUSH = 4, STEPS_PER_SNAP = 40, STEPS_PER_ARC = 3, SCREENED_PER_STEP = 3 };

#define FEW_PLACES 256.0
#define FEW_ARCS 4.0
#define CORNERS 8.0
#define NO_STACK SIZE_MAX

typedef struct {
    size_t last;
    size_t second;       /* The one that is listed; NO_STACK if the last is alone. */
    size_t third;        /* Any other. */
    double other_places; /* The ways to place all but the last. */
} roles;

static double places_of(const region *g, size_t stack)
{
    return count_places_within(&g->problem->stacks[stack], g->places[stack]);
}

/* The bounds hold a stack more tightly the more charges it has, so the last is a light one. */
static double freedom_of(const region *g, size_t stack)
{
    return stack == NO_STACK ? 0 : places_of(g, stack) / square(g->counts[stack].hi);
}

static roles assign_roles(const region *g)
{
    roles r = {NO_STACK, NO_STACK, NO_STACK, 1};
    for (size_t i = 0; i < g->group->member_count; i++) {
        size_t k = g->group->stacks[i];
        if (is_unplaced(g, k) && freedom_of(g, k) > freedom_of(g, r.last))
            r.last = k;
    }
    for (size_t i = 0; i < g->group->member_count; i++) {
        size_t k = g->group->stacks[i];
        if (k == r.last || !is_unplaced(g, k))
            continue;
        r.other_places *= places_of(g, k);
        if (r.second == NO_STACK || places_of(g, k) > places_of(g, r.second)) {
            r.third = r.second;
            r.second = k;
        } else {
            r.third = k;
        }
    }
    return r;
}

/* Places of the second stack, each with the push of all stacks but the last. */
typedef struct {
    size_t stack;
    size_t count;
    vec3 places[BATCH_SIZE];
    vec3 pushes[BATCH_SIZE];
    box3 all_pushes;
} batch;

static goal goal_beyond(goal whole, vec3 push)
{
    whole.box = box_moved(&whole.box, vec3_scale(push, -1));
    whole.allowed_lift = (span){whole.allowed_lift.lo - push.y, whole.allowed_lift.hi - push.y};
    return whole;
}

/* How far from the goal the others' push may be, for the last stack to make up the rest. */
static double furthest_shortfall(const search *s, const last_stack *last, double reach)
{
    double strongest = last->weight * greater(push_strength(last->distance.lo), 0);
    return strongest + (last->allowed + s->aim.slack) / reach + 1e-12 * s->region.total.hi;
}

static void meet_at_arc(search *s, const batch *b, last_stack *last, size_t arc)
{
    region *g = &s->region;
    goal whole = search_goal(s, arc);
    last->allowed = search_allowed_miss(s, arc);
    double furthest = furthest_shortfall(s, last, whole.reach);
    box3 left = {vec3_sub(whole.box.lo, b->all_pushes.hi),
                 vec3_sub(whole.box.hi, b->all_pushes.lo)};
    search_spend(s, STEPS_PER_ARC);
    if (last->allowed < 0 || box_distance(&left, VEC3_ZERO) > furthest ||
        goal_lift_gap(&whole, whole.allowed_lift) * whole.reach > last->allowed + s->aim.slack)
        return;
    push_list near;
    uint8_t indices[BATCH_SIZE] = {0};
    near.count = 0;
    for (size_t i = 0; i < b->count; i++) {
        vec3 push = b->pushes[i];
        vec3 shortfall = vec3_sub(box_nearest(&whole.box, push), push);
        near.x[near.count] = push.x;
        near.y[near.count] = push.y;
        near.z[near.count] = push.z;
        indices[near.count] = (uint8_t)i;
        near.count += vec3_dot(shortfall, shortfall) <= square(furthest);
    }
    search_spend(s, b->count / SCREENED_PER_STEP + near.count);
    double room[BATCH_SIZE];
    last->goal = whole;
    tnt_last_stack_screen(last, &near, room);
    for (size_t j = 0; j < near.count; j++) {
        size_t i = indices[j];
        if (room[j] < 0)
            continue;
        for (int axis = 0; axis < AXES && b->stack != NO_STACK; axis++)
            g->places[b->stack][axis] = (span){b->places[i].axis[axis], b->places[i].axis[axis]};
        last->goal = goal_beyond(whole, b->pushes[i]);
        tnt_last_stack_place(last);
    }
}

static void meet(search *s, const batch *b, last_stack *last)
{
    region *g = &s->region;
    span arcs = g->arcs;
    for (size_t arc = (size_t)arcs.lo; arc <= (size_t)arcs.hi && !grid_gives_up(last->grid);
         arc++) {
        g->arcs = (span){(double)arc, (double)arc};
        meet_at_arc(s, b, last, arc);
    }
    g->arcs = arcs;
}

static void add_to_batch(batch *b, vec3 place, vec3 push)
{
    if (b->count == 0)
        b->all_pushes = (box3){push, push};
    box_include(&b->all_pushes, push);
    b->places[b->count] = place;
    b->pushes[b->count++] = push;
}

static vec3 push_of_placed(const region *g)
{
    vec3 push = VEC3_ZERO;
    for (const size_t *k = g->group->stacks; k < g->group->stacks + g->group->member_count; k++)
        if (places_are_one(g->places[*k]))
            push = vec3_add_scaled(push, g->counts[*k].lo, tnt_region_push(g, *k));
    return push;
}

static void list_second(search *s, size_t second, last_stack *last)
{
    region *g = &s->region;
    vec3 placed = push_of_placed(g);
    batch b;
    b.stack = second;
    b.count = 0;
    if (second == NO_STACK) {
        add_to_batch(&b, VEC3_ZERO, placed);
        meet(s, &b, last);
        return;
    }
    span places[AXES];
    memcpy(places, g->places[second], sizeof places);
    vec3 place = lowest_place(places);
    for (bool more = true; more && !grid_gives_up(last->grid);) {
        search_spend(s, STEPS_PER_PUSH);
        if (tnt_place_keeps_distance(s->problem, second, place))
            add_to_batch(&b, place,
                         vec3_add_scaled(placed, g->counts[second].lo,
                                         tnt_cannon_push(s->problem->gun, second, place)));
        more = next_place(&s->problem->stacks[second], places, &place);
        if (b.count == BATCH_SIZE || (!more && b.count > 0)) {
            meet(s, &b, last);
            b.count = 0;
        }
    }
    memcpy(g->places[second], places, sizeof places);
}

static void offer_each_arc(search *s)
{
    const region *g = &s->region;
    vec3 push = push_of_placed(g);
    for (size_t arc = (size_t)g->arcs.lo; arc <= (size_t)g->arcs.hi; arc++) {
        goal wanted = search_goal(s, arc);
        double slack = s->aim.slack + 1e-14 * g->total.hi * wanted.reach;
        search_spend(s, STEPS_PER_ARC);
        if (box_distance(&wanted.box, push) * wanted.reach > search_allowed_miss(s, arc) + slack)
            continue;
        tnt_region_design(g, arc, &s->candidate);
        tnt_shortlist_offer(&s->shortlist, &s->candidate);
    }
}

/* The widest span among the places of the stacks other than `except`, or of `only` one. */
static split split_widest_other(search *s, size_t except, size_t only, branch_order order)
{
    region *g = &s->region;
    double widest = 0;
    size_t stack = 0;
    int chosen = 0;
    for (const size_t *k = g->group->stacks; k < g->group->stacks + g->group->member_count; k++) {
        for (int axis = 0; axis < AXES && *k != except && (only == NO_STACK || *k == only);
             axis++) {
            double width = span_width(g->places[*k][axis]) * g->counts[*k].hi;
            if (width > widest) {
                widest = width;
                stack = *k;
                chosen = axis;
            }
        }
    }
    return tnt_split(&g->places[stack][chosen], &s->problem->stacks[stack].place[chosen], order);
}

/* Whether the miss to beat is so large that many of the last stack's places are within it. */
static bool is_blurred(const search *s, size_t last)
{
    const region *g = &s->region;
    const quantity *place = s->problem->stacks[last].place;
    double step = lesser(grid_step(&place[0]), lesser(grid_step(&place[1]), grid_step(&place[2])));
    size_t arc = (size_t)g->arcs.lo;
    double weight = g->counts[last].lo * stack_exposure(&s->problem->gun->spec->stacks[last]);
    return places_of(g, last) > CORNERS &&
           search_allowed_miss(s, arc) > step / 3 * weight * s->problem->arcs.reach[arc];
}

/* Returns false if the region is settled. */
static bool meet_or_split(search *s, split *cut)
{
    region *g = &s->region;
    if (span_width(g->arcs) > 0) {
        *cut = tnt_split(&g->arcs, NULL, span_width(g->arcs) < FEW_ARCS ? UNBOUNDED : IN_ORDER);
        return true;
    }
    meeting outcome = tnt_meet_in_the_middle(s, push_of_placed(g));
    if (outcome != MET)
        *cut =
            split_widest_other(s, NO_STACK, NO_STACK,
                               outcome == TOO_MANY_PLACES ? NEAREST_FIRST : STRICTLY_NEAREST_FIRST);
    return outcome != MET;
}

void tnt_grid_search_places(search *s, void *context)
{
    grid_search *grid = context;
    region *g = &s->region;
    if (grid_gives_up(grid))
        return;
    roles r = assign_roles(g);
    if (r.last == NO_STACK) {
        offer_each_arc(s);
        return;
    }
    split cut;
    if (!grid->is_seeding && tnt_region_has_options(g)) {
        if (!meet_or_split(s, &cut))
            return;
    } else if (!grid->is_seeding && r.second != NO_STACK && is_blurred(s, r.last)) {
        cut = span_width(g->arcs) > 0
                  ? tnt_split(&g->arcs, NULL, NEAREST_FIRST)
                  : split_widest_other(s, NO_STACK, NO_STACK, STRICTLY_NEAREST_FIRST);
    } else if (r.other_places > FEW_PLACES) {
        cut = split_widest_other(s, r.last, NO_STACK, NEAREST_FIRST);
    } else if (r.third != NO_STACK) {
        cut = split_widest_other(s, r.last, r.third, UNBOUNDED);
    } else {
        last_stack last = tnt_last_stack(grid, r.last);
        list_second(s, r.second, &last);
        return;
    }
    tnt_branch(s, &cut, tnt_grid_search_places, grid);
}

/* Moves the unplaced stacks as if they had no grid, from an equal share of the goal each. */
static push_system relax(search *s, double allowed)
{
    const region *g = &s->region;
    const cannon *gun = s->problem->gun;
    push_system system = {.movers = s->movers,
                          .eye = gun->physics.eye_height,
                          .fixed_push = push_of_placed(g),
                          .goal = search_goal(s, (size_t)g->arcs.lo)};
    double weight = 0;
    for (const size_t *k = g->group->stacks; k < g->group->stacks + g->group->member_count; k++) {
        if (!is_unplaced(g, *k))
            continue;
        mover *m = &s->movers[system.mover_count++];
        m->stack = *k;
        m->offsets = tnt_places_cell(s->problem, *k, g->places[*k]);
        m->weight = g->counts[*k].lo * stack_exposure(&gun->spec->stacks[*k]);
        weight += m->weight;
    }
    if (system.mover_count == 0)
        return system;
    vec3 left = vec3_sub(box_nearest(&system.goal.box, system.fixed_push), system.fixed_push);
    double distance = BLAST_REACH * (1 - clamp(vec3_length(left) / weight, 1e-3, 1));
    vec3 shared = tnt_push_offset(vec3_unit(left), greater(distance, system.eye), system.eye);
    for (mover *m = s->movers; m < s->movers + system.mover_count; m++)
        m->offset = tnt_cell_project(&m->offsets, shared).offset;
    tnt_refine_offsets(s->refiner, &system, allowed);
    search_spend(s, system.steps);
    return system;
}

static void window_around(const search *s, const mover *m, double steps, span window[AXES])
{
    const span *places = s->region.places[m->stack];
    vec3 centre = tnt_places_snap(s->problem, m->stack, places, m->offset);
    for (int axis = 0; axis < AXES; axis++) {
        const quantity *allowed = &s->problem->stacks[m->stack].place[axis];
        double half = (steps + 0.5) * grid_step(allowed);
        window[axis] = (span){
            tnt_quantity_at_least(allowed, greater(centre.axis[axis] - half, places[axis].lo)),
            tnt_quantity_at_most(allowed, lesser(centre.axis[axis] + half, places[axis].hi))};
    }
}

void tnt_grid_seed_places(search *s, void *context)
{
    grid_search *grid = context;
    region *g = &s->region;
    size_t arc = (size_t)g->arcs.lo;
    push_system system = relax(s, search_allowed_miss(s, arc));
    const mover *end = s->movers + system.mover_count;
    span window[AXES];
    tnt_region_design(g, arc, &s->candidate);
    for (const mover *m = s->movers; m < end; m++) {
        window_around(s, m, 1, window);
        tnt_places_find(s->problem, m->stack, window, m->offset, &s->candidate.places[m->stack]);
        search_spend(s, STEPS_PER_SNAP);
    }
    tnt_shortlist_offer(&s->shortlist, &s->candidate);

    roles r = assign_roles(g);
    size_t mark = g->trail_length;
    for (const mover *m = s->movers; m < end; m++) {
        if (m->stack == r.last) {
            grid->likely_push = tnt_push(m->offset, system.eye);
            continue;
        }
        window_around(s, m, m->stack == r.second ? 1 : 0, window);
        for (int axis = 0; axis < AXES; axis++)
            tnt_region_set(g, &g->places[m->stack][axis], window[axis]);
    }
    tnt_grid_search_places(s, grid);
    tnt_region_undo(g, mark);
}
