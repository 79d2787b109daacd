/* The longest shot from stacks that have a choice of places: branch and bound, best first.
 *
 * A branch is one arc, a wedge of bearings and a region. Nothing in it goes further than the
 * region's convex hull does along the wedge's middle, over the cosine of half the wedge. The two
 * designs that the hull blends there show where to look for a real shot, and what to split. */
#include "solve/search/search.h"

#include <stdlib.h>

/* Once the answer is proven, a little more work goes into its last digits. */
#define POLISHED 2e-7
#define WIDEST_WEDGE 0.05
#define NARROWEST_WEDGE 1e-7
#define THINNEST_CELL 1e-10
#define HALF_TURN 3.14159265358979324

enum { FIRST_WEDGES = 8, POLISHING_STEPS = 200000, STEPS_PER_BRANCH = 40, ROOT_ITERATIONS = 24 };

/* A stack's count and then its place, so that a cut can name any of them by number. */
enum { SPANS_PER_STACK = 1 + AXES };

typedef struct {
    const stack_group *group;
    size_t arc;
    double bearing, half_angle;
    double along; /* No shot goes further along the bearing, in blocks. */
    double bound; /* No shot within the wedge is longer. */
    double speed; /* No launch within the first wedge is faster on the level. */
    bool is_examined;
    bool can_cut;
    size_t cut; /* Which of the spans. */
    span halves[2];
    span spans[];
} branch;

typedef struct {
    search *search;
    double far;
    double range; /* Of the best shot; negative if there is none. */
    branch **heap;
    size_t count, capacity;
    design ends[2]; /* The designs that the hull blends. */
} longest_search;

static size_t branch_size(const stack_group *group)
{
    return sizeof(branch) + SPANS_PER_STACK * group->member_count * sizeof(span);
}

static span *variable_of(region *g, size_t index)
{
    size_t k = g->group->stacks[index / SPANS_PER_STACK];
    size_t which = index % SPANS_PER_STACK;
    return which == 0 ? &g->counts[k] : &g->places[k][which - 1];
}

/* Adds a copy of the branch, with the region in hand. */
static void push_branch(longest_search *l, const branch *b)
{
    region *g = &l->search->region;
    if (l->count == l->capacity) {
        size_t capacity = 2 * l->capacity + 256;
        branch **heap = realloc(l->heap, capacity * sizeof(branch *));
        l->heap = heap ? heap : l->heap;
        l->capacity = heap ? capacity : l->capacity;
    }
    branch *copy = l->count < l->capacity ? malloc(branch_size(b->group)) : NULL;
    if (!copy) {
        g->out_of_memory = true;
        return;
    }
    *copy = *b;
    for (size_t i = 0; i < SPANS_PER_STACK * b->group->member_count; i++)
        copy->spans[i] = *variable_of(g, i);
    size_t at = l->count++;
    for (; at > 0 && l->heap[(at - 1) / 2]->bound < b->bound; at = (at - 1) / 2)
        l->heap[at] = l->heap[(at - 1) / 2];
    l->heap[at] = copy;
}

static branch *pop_branch(longest_search *l)
{
    branch *top = l->heap[0];
    branch *last = l->heap[--l->count];
    size_t at = 0;
    for (size_t child = 1; child < l->count; child = 2 * at + 1) {
        child += child + 1 < l->count && l->heap[child + 1]->bound > l->heap[child]->bound;
        if (l->heap[child]->bound <= last->bound)
            break;
        l->heap[at] = l->heap[child];
        at = child;
    }
    l->heap[at] = last;
    return top;
}

static vec3 offset_of_push(const convex_hull_part *part)
{
    const cell *offsets = &part->cell->pushes.offsets;
    double strength = part->exposure > 0 ? vec3_length(part->push) / part->exposure : 0;
    double distance = greater(BLAST_REACH * (1 - strength), 1e-9);
    double eye = part->cell->pushes.eye;
    if (strength > 0 && eye == 0)
        return vec3_scale(vec3_unit(part->push), distance);
    if (strength > 0)
        return tnt_push_offset(vec3_unit(part->push), greater(distance, eye), eye);
    return cell_holds_centre(offsets)
               ? VEC3_ZERO
               : tnt_cell_project(offsets, box_farthest(&offsets->box)).offset;
}

/* The design that is furthest in a direction. Its counts and places may be off their steps. */
static void furthest_design(search *s, size_t arc, vec3 direction, design *plan)
{
    const tnt_spec *spec = s->problem->gun->spec;
    convex_hull *h = &s->convex_hull;
    tnt_convex_hull_support(h, direction);
    tnt_region_design(&s->region, arc, plan);
    for (const convex_hull_part *part = h->parts; part < h->parts + h->part_count; part++) {
        plan->counts[part->stack] = part->fired;
        if (part->is_placed)
            continue;
        if (part->furthest) {
            plan->places[part->stack] = part->furthest->place;
            continue;
        }
        vec3 offset = offset_of_push(part);
        plan->places[part->stack] =
            spec->stacks[part->stack].by_position ? tnt_offset_to_feet(spec, offset) : offset;
    }
}

/* Cuts a variable between two values that the hull gives it, `share` of the way along. */
static void cut_between(branch *b, region *g, size_t index, const quantity *allowed, span values,
                        double share)
{
    span whole = *variable_of(g, index);
    double at = values.lo + share * (values.hi - values.lo);
    span halves[2] = {{whole.lo, tnt_quantity_at_most(allowed, at)},
                      {tnt_quantity_at_least(allowed, nextafter(at, INFINITY)), whole.hi}};
    if (!(at >= whole.lo && at < whole.hi))
        tnt_quantity_halve(allowed, whole, halves);
    b->can_cut = true;
    b->cut = index;
    b->halves[0] = halves[0];
    b->halves[1] = halves[1];
}

static double disagreement(const quantity *allowed, span values)
{
    return fabs(span_width(values)) + fabs(values.lo - tnt_quantity_nearest(allowed, values.lo));
}

/* Where the eye is above the feet, the hull goes beyond the design that stands for it. */
static void cut_widest_place(branch *b, region *g, const design *furthest)
{
    double most = 0;
    for (size_t i = 0; i < g->group->member_count; i++) {
        size_t k = g->group->stacks[i];
        for (size_t axis = 0; axis < AXES; axis++) {
            span whole = g->places[k][axis];
            if (span_width(whole) > THINNEST_CELL &&
                furthest->counts[k] * span_width(whole) > most) {
                most = furthest->counts[k] * span_width(whole);
                cut_between(b, g, SPANS_PER_STACK * i + 1 + axis,
                            &g->problem->stacks[k].place[axis], whole, 0.5);
            }
        }
    }
}

/* False unless the two ends share allowed counts. */
static bool choose_cut(longest_search *l, branch *b, double share)
{
    region *g = &l->search->region;
    const design *ends = l->ends;
    double most = 0;
    b->can_cut = false;
    for (size_t i = 0; i < g->group->member_count; i++) {
        size_t k = g->group->stacks[i];
        const stack_limits *limits = &g->problem->stacks[k];
        span counts = {ends[0].counts[k], ends[1].counts[k]};
        if (span_width(g->counts[k]) > 0 && disagreement(&limits->count, counts) > 0) {
            cut_between(b, g, SPANS_PER_STACK * i, &limits->count, counts, share);
            return false;
        }
        for (size_t axis = 0; axis < AXES; axis++) {
            span whole = g->places[k][axis];
            span values = {clamp(ends[0].places[k].axis[axis], whole.lo, whole.hi),
                           clamp(ends[1].places[k].axis[axis], whole.lo, whole.hi)};
            double apart = disagreement(&limits->place[axis], values);
            if (apart > THINNEST_CELL && counts.lo * apart > most) {
                most = counts.lo * apart;
                cut_between(b, g, SPANS_PER_STACK * i + 1 + axis, &limits->place[axis], values,
                            0.5);
            }
        }
    }
    if (!b->can_cut)
        cut_widest_place(b, g, &ends[0]);
    return true;
}

/* Makes the candidate the allowed design `share` of the way between the ends. */
static motion launch_between(longest_search *l, double share)
{
    search *s = l->search;
    const problem *p = s->problem;
    const convex_hull *h = &s->convex_hull;
    tnt_design_copy(&s->candidate, &l->ends[0], p->stack_count);
    for (const convex_hull_part *part = h->parts; part < h->parts + h->part_count; part++) {
        size_t k = part->stack;
        if (part->is_placed)
            continue;
        vec3 from = l->ends[0].places[k];
        vec3 place = vec3_add_scaled(from, share, vec3_sub(l->ends[1].places[k], from));
        vec3 offset = tnt_place_to_offset(p->gun->spec, &p->gun->spec->stacks[k], place);
        if (vec3_length(offset) > 0 || !cell_holds_centre(&part->cell->pushes.offsets))
            offset = tnt_cell_project(&part->cell->pushes.offsets, offset).offset;
        s->candidate.places[k] = s->candidate.counts[k] > 0
                                     ? tnt_places_snap(p, k, s->region.places[k], offset)
                                     : p->stacks[k].rest;
    }
    search_spend(s, 4 + 8 * h->part_count);
    return tnt_cannon_launch(p->gun, &s->candidate);
}

/* One end goes too high and the other too low, so some design between them ends at the height.
 * A grid makes the way jump, which GSL's root-finders do not allow for. */
static void try_between(longest_search *l, size_t arc, double lift)
{
    search *s = l->search;
    const arc_table *arcs = &s->problem->arcs;
    double shares[2] = {0, 1};
    double errors[2];
    errors[0] = launch_between(l, 0).velocity.y - lift;
    motion launch = launch_between(l, 1);
    errors[1] = launch.velocity.y - lift;
    for (int i = 0; i < ROOT_ITERATIONS && errors[0] * errors[1] <= 0 &&
                    fabs(errors[1]) * arcs->reach[arc] > 1e-10;
         i++) {
        double share = shares[1] + (shares[0] - shares[1]) * errors[1] / (errors[1] - errors[0]);
        launch = launch_between(l, share);
        double error = launch.velocity.y - lift;
        bool crossed = error * errors[1] < 0;
        shares[0] = crossed ? shares[1] : shares[0];
        errors[0] = crossed ? errors[1] : errors[0] / 2;
        shares[1] = share;
        errors[1] = error;
    }
    if (outside(launch.velocity.y, arcs->allowed_lift[arc].lo, arcs->allowed_lift[arc].hi) > 0)
        return;
    double range = level_distance(launch.position, arc_landing(arcs, arc, launch));
    tnt_shortlist_admit_miss(&s->shortlist, &s->candidate, l->far - range, 0);
    if (s->shortlist.best.count > 0)
        l->range = l->far - s->shortlist.best.entries[0].miss;
}

/* Bounds the region in hand, tries a design of it, and keeps it if it may hold a longer shot. */
static void examine(longest_search *l, branch b)
{
    search *s = l->search;
    convex_hull *h = &s->convex_hull;
    if (!tnt_region_balance(&s->region, s->problem->max_total) ||
        !tnt_convex_hull_build(h, &s->region))
        return;
    b.is_examined = true;
    goal wanted = search_goal(s, b.arc);
    vec3 bearing = vec3_of(cos(b.bearing), 0, sin(b.bearing));
    double own = vec3_dot(bearing, b.group->fixed_velocity);
    double cosine = cos(b.half_angle);
    double enough = greater(l->range + POLISHED, 0) * cosine / wanted.reach - own;
    hull_slice slice = tnt_convex_hull_slice(h, bearing, &wanted, enough);
    if (slice.along >= enough) {
        b.along = (slice.along + own) * wanted.reach;
        b.bound = lesser(b.bound, b.along / cosine);
        for (int end = 0; end < 2; end++)
            furthest_design(s, b.arc, slice.directions[end], &l->ends[end]);
        if (choose_cut(l, &b, slice.share) && b.along > l->range)
            try_between(l, b.arc, slice.lift + b.group->fixed_velocity.y);
        push_branch(l, &b);
    }
    search_spend(s, STEPS_PER_BRANCH + h->steps);
    h->steps = 0;
}

static void enter_branch(region *g, const branch *b)
{
    tnt_region_reset(g, b->group);
    for (size_t i = 0; i < SPANS_PER_STACK * b->group->member_count; i++)
        *variable_of(g, i) = b->spans[i];
}

/* Splits whichever leaves the bound further above the best shot: the wedge, or the region. False if
 * neither can be. */
static bool split_branch(longest_search *l, const branch *b)
{
    region *g = &l->search->region;
    double wedge_gap = b->along / cos(b->half_angle) - b->along;
    bool by_wedge =
        b->half_angle > WIDEST_WEDGE ||
        (b->half_angle > NARROWEST_WEDGE && (!b->can_cut || wedge_gap >= b->along - l->range));
    for (int half = 0; half < 2 && (by_wedge || b->can_cut); half++) {
        branch part = *b;
        enter_branch(g, b);
        if (by_wedge) {
            part.half_angle /= 2;
            part.bearing += half ? part.half_angle : -part.half_angle;
        } else {
            *variable_of(g, b->cut) = b->halves[half];
        }
        examine(l, part);
    }
    return by_wedge || b->can_cut;
}

static void push_root(longest_search *l, branch root, size_t arc)
{
    root.arc = arc;
    root.bound = root.speed * l->search->problem->arcs.reach[arc] + POLISHED;
    push_branch(l, &root);
}

static void plant_roots(longest_search *l, const stack_group *group)
{
    search *s = l->search;
    if (!search_whole_hull(s, group))
        return;
    for (int i = 0; i < (group->is_round ? 1 : FIRST_WEDGES); i++) {
        branch root = {.group = group,
                       .bearing = 2 * HALF_TURN * i / FIRST_WEDGES,
                       .half_angle = group->is_round ? 0 : HALF_TURN / FIRST_WEDGES};
        vec3 bearing = vec3_of(cos(root.bearing), 0, sin(root.bearing));
        vec3 launch =
            vec3_add(tnt_convex_hull_support(&s->convex_hull, bearing), group->fixed_velocity);
        root.speed = vec3_dot(bearing, launch) / cos(root.half_angle);
        if (root.speed >= 0)
            push_root(l, root, s->problem->arcs.count - 1);
    }
}

/* A root stands for the shorter arcs too, until it is examined. */
static void open_root(longest_search *l, const branch *root)
{
    enter_branch(&l->search->region, root);
    if (root->arc > 0)
        push_root(l, *root, root->arc - 1);
    examine(l, *root);
}

/* Returns whether no shot is longer than the best by the resolution. */
static bool search_branches(longest_search *l, uint64_t pass_limit)
{
    search *s = l->search;
    tnt_search_begin_pass(s, pass_limit);
    for (size_t i = 0; i < s->problem->group_count; i++)
        plant_roots(l, &s->problem->groups[i]);
    double unsettled = -INFINITY;
    uint64_t last_needed = s->budget.used;
    while (l->count > 0 && !s->budget.stopped && !s->region.out_of_memory) {
        double gap = l->heap[0]->bound - l->range;
        if (gap > RANGE_RESOLUTION)
            last_needed = s->budget.used;
        else if (gap <= POLISHED || s->budget.used > last_needed + POLISHING_STEPS)
            break;
        branch *b = pop_branch(l);
        if (!b->is_examined)
            open_root(l, b);
        else if (!split_branch(l, b))
            unsettled = greater(unsettled, b->bound);
        free(b);
    }
    if (l->count > 0)
        unsettled = greater(unsettled, l->heap[0]->bound);
    while (l->count > 0)
        free(l->heap[--l->count]);
    return unsettled <= l->range + RANGE_RESOLUTION;
}

tnt_status tnt_search_longest(search *s, double far, bool *proven, tnt_message *error)
{
    static const box3 NOWHERE = {0};
    longest_search l = {.search = s, .far = far, .range = -1};
    tnt_status status = tnt_design_init(&l.ends[0], s->problem->stack_count, error);
    if (status == TNT_OK)
        status = tnt_design_init(&l.ends[1], s->problem->stack_count, error);
    if (status == TNT_OK) {
        tnt_search_begin(s, &NOWHERE);
        /* With an eye above the feet the bounds are loose, and guesses find a shot far sooner. */
        if (s->problem->gun->physics.eye_height > 0) {
            s->convex_hull.guessing = true;
            search_branches(&l, s->budget.limit / 4);
            s->convex_hull.guessing = false;
        }
        *proven = search_branches(&l, s->budget.limit);
        status = s->region.out_of_memory ? OUT_OF_MEMORY(error) : TNT_OK;
    }
    free(l.heap);
    tnt_design_release(&l.ends[0]);
    tnt_design_release(&l.ends[1]);
    return status;
}
