#include "solve/search/lattice.h"

/* Above this many points in reach, bounding the counts is quicker than listing them. */
#define MOST_POINTS 400.0
/* A push closer than this angle to the span of the others is treated as within it. */
#define INDEPENDENT 1e-6

enum { STEPS_PER_ARC = 4, STEPS_PER_POINT = 2, STEPS_PER_OFFER = 10 };

static vec3 part_outside_frame(const lattice *l, size_t frame_size, vec3 v)
{
    /* Twice, so that a nearly dependent vector still comes out at right angles. */
    for (int pass = 0; pass < 2; pass++)
        for (size_t i = 0; i < frame_size; i++)
            v = vec3_add_scaled(v, -vec3_dot(v, l->frame[i]), l->frame[i]);
    return v;
}

/* The stack whose range of counts opens up the most new push space. */
static bool extend_basis(lattice *l, const search *s)
{
    const region *g = &s->region;
    double best = 0;
    vec3 best_part = VEC3_ZERO;
    for (size_t i = 0; i < g->group->member_count; i++) {
        size_t k = g->group->stacks[i];
        vec3 push = tnt_region_push(g, k);
        vec3 part = part_outside_frame(l, l->rank, vec3_mul(push, s->aim.aimed));
        double size = vec3_dot(part, part);
        double score = size * square(square(span_width(s->problem->stacks[k].counts)));
        if (score > best && span_width(g->counts[k]) > 0 &&
            size > square(INDEPENDENT) * vec3_dot(push, push)) {
            best = score;
            best_part = part;
            l->basis[l->rank] = k;
            l->pushes[l->rank] = push;
        }
    }
    if (best > 0)
        l->frame[l->rank++] = vec3_unit(best_part);
    return best > 0;
}

static void complete_frame(lattice *l, vec3 aimed)
{
    for (size_t size = l->rank; size < l->dimensions; size++) {
        vec3 best = VEC3_ZERO;
        for (int axis = 0; axis < AXES; axis++) {
            vec3 part = VEC3_ZERO;
            part.axis[axis] = aimed.axis[axis];
            part = part_outside_frame(l, size, part);
            best = vec3_dot(part, part) > vec3_dot(best, best) ? part : best;
        }
        l->frame[size] = vec3_unit(best);
        l->planes[size] = (plane_family){l->frame[size], 1};
    }
}

/* Count i is the dot product of the push with row i of inverse(upper) * frame. */
static void find_planes(lattice *l)
{
    vec3 duals[AXES];
    for (size_t i = l->rank; i-- > 0;) {
        vec3 dual = l->frame[i];
        for (size_t j = i + 1; j < l->rank; j++)
            dual = vec3_add_scaled(dual, -l->upper[i][j], duals[j]);
        duals[i] = vec3_scale(dual, 1 / l->upper[i][i]);
        double spacing = 1 / vec3_length(duals[i]);
        l->planes[i] = (plane_family){vec3_scale(duals[i], spacing), spacing};
    }
}

void tnt_lattice_init(lattice *l, const search *s)
{
    l->aimed = s->aim.aimed;
    l->rank = 0;
    l->dimensions = (size_t)vec3_dot(s->aim.aimed, s->aim.aimed);
    while (l->rank < l->dimensions && extend_basis(l, s))
        continue;
    complete_frame(l, s->aim.aimed);
    for (size_t i = 0; i < l->dimensions; i++)
        for (size_t j = 0; j < l->rank; j++)
            l->upper[i][j] = vec3_dot(l->frame[i], l->pushes[j]);
    find_planes(l);
}

coset tnt_lattice_coset(const lattice *l, const search *s)
{
    const region *g = &s->region;
    coset c = {l, g->group->fixed_velocity, g->group->fixed_total, 0};
    for (size_t i = 0; i < g->group->member_count; i++) {
        size_t k = g->group->stacks[i];
        bool in_basis = false;
        for (size_t j = 0; j < l->rank; j++)
            in_basis |= l->basis[j] == k;
        if (!in_basis) {
            c.fixed_velocity =
                vec3_add_scaled(c.fixed_velocity, g->counts[k].lo, tnt_region_push(g, k));
            c.fixed_total += g->counts[k].lo;
        }
    }
    c.size = g->total.hi + vec3_length(s->problem->gun->spec->velocity) + 1;
    return c;
}

/* One family of planes, as a ruler: an arc's goal is at moved * inverse + lifted * rise - fixed. */
typedef struct {
    double moved, lifted, fixed;
    span counts;
    double spacing;
    double leeway; /* In blocks: the target's half width across the planes, and rounding. */
} ruler;

static ruler ruler_of(const coset *c, const search *s, size_t family, double longest_reach)
{
    const lattice *l = c->lattice;
    const plane_family *planes = &l->planes[family];
    vec3 dual = vec3_scale(planes->normal, 1 / planes->spacing);
    vec3 centre = box_centre(&s->aim.box);
    return (ruler){
        .moved = vec3_dot(dual, centre),
        .lifted = dual.y,
        .fixed = vec3_dot(dual, c->fixed_velocity),
        .counts = family < l->rank ? s->region.counts[l->basis[family]] : (span){0, 0},
        .spacing = planes->spacing,
        .leeway = vec3_dot(vec3_abs(planes->normal), vec3_sub(s->aim.box.hi, centre)) +
                  s->aim.slack + 1e-9 * c->size * longest_reach,
    };
}

/* Inverse and rise are monotonic, so the first and last arcs bound those between. */
static double least_miss_beyond_counts(const ruler *r, const arc_table *arcs, size_t first,
                                       size_t last)
{
    span moved = {r->moved * arcs->inverse[first], r->moved * arcs->inverse[last]};
    span lifted = {r->lifted * arcs->rise[first], r->lifted * arcs->rise[last]};
    double least = lesser(moved.lo, moved.hi) + lesser(lifted.lo, lifted.hi) - r->fixed;
    double most = greater(moved.lo, moved.hi) + greater(lifted.lo, lifted.hi) - r->fixed;
    double beyond = greater(least - r->counts.hi, r->counts.lo - most);
    return beyond * r->spacing * arcs->reach[first] - r->leeway;
}

/* No branches, so this runs in vector instructions, and it gives the same bits at any width. */
static void raise_to_nearest_plane(ruler r, const arc_table *arcs, size_t first, size_t count,
                                   double *restrict misses)
{
    const double whole = 0x1.8p52; /* Adding this rounds to a whole number. */
    const double *restrict reach = arcs->reach + first;
    const double *restrict inverse = arcs->inverse + first;
    const double *restrict rise = arcs->rise + first;
    for (size_t i = 0; i < count; i++) {
        double wanted = r.moved * inverse[i] + r.lifted * rise[i] - r.fixed;
        double nearest = (clamp(wanted, r.counts.lo, r.counts.hi) + whole) - whole;
        misses[i] = greater(misses[i], fabs(wanted - nearest) * r.spacing * reach[i] - r.leeway);
    }
}

/* A goal is no nearer to the lattice than to the nearest plane of each family. */
bool tnt_coset_screen(const coset *c, const search *s, size_t first, size_t count, double allowed,
                      double *misses)
{
    const arc_table *arcs = &s->problem->arcs;
    size_t families = c->lattice->dimensions;
    size_t last = first + count - 1;
    ruler rulers[AXES];
    for (size_t j = 0; j < families; j++) {
        rulers[j] = ruler_of(c, s, j, arcs->reach[last]);
        if (least_miss_beyond_counts(&rulers[j], arcs, first, last) > allowed)
            return false;
    }
    for (size_t i = 0; i < count; i++)
        misses[i] = 0;
    for (size_t j = 0; j < families; j++)
        raise_to_nearest_plane(rulers[j], arcs, first, count, misses);
    return true;
}

/* One arc's goal in the lattice's frame, and the counts chosen so far, from the last to the first.
 */
typedef struct {
    const coset *coset;
    search *search;
    size_t arc;
    goal goal;
    double centre[AXES];
    double half[AXES];
    double counts[AXES];
    double slack; /* In blocks. */
    double radius;
    double max_total;
} walk;

static void update_opening(walk *w)
{
    prospect hope = tnt_region_prospect(&w->search->region, w->arc);
    cutoff most = tnt_shortlist_cutoff(&w->search->shortlist, &hope);
    w->radius = most.miss < 0 ? -1 : (most.miss + w->slack) / w->goal.reach;
    w->max_total = most.total;
}

static void begin_walk(walk *w, const coset *c, search *s, size_t arc)
{
    const lattice *l = c->lattice;
    *w = (walk){.coset = c,
                .search = s,
                .arc = arc,
                .goal = goal_of(s->problem, &s->aim, c->fixed_velocity, arc)};
    vec3 centre = box_centre(&w->goal.box);
    vec3 half = vec3_sub(w->goal.box.hi, centre);
    double size = c->size;
    for (size_t i = 0; i < l->dimensions; i++) {
        w->centre[i] = vec3_dot(l->frame[i], centre);
        w->half[i] = vec3_dot(vec3_abs(l->frame[i]), half);
        size += fabs(w->centre[i]) + w->half[i];
    }
    w->slack = s->aim.slack + 2e-15 * size * w->goal.reach;
    search_spend(s, STEPS_PER_ARC);
}

/* What is left for stack `level` to do along its own axis of the frame. */
static double remainder_at(const walk *w, size_t level)
{
    const lattice *l = w->coset->lattice;
    double left = w->centre[level];
    for (size_t j = level + 1; j < l->rank; j++)
        left -= l->upper[level][j] * w->counts[j];
    return left;
}

static void offer_if_open(walk *w)
{
    search *s = w->search;
    const lattice *l = w->coset->lattice;
    prospect hope = {.total = w->coset->fixed_total,
                     .ticks = s->problem->arcs.ticks[w->arc],
                     .change_cost = s->region.settled_cost};
    vec3 push = VEC3_ZERO;
    for (size_t j = 0; j < l->rank; j++) {
        push = vec3_add_scaled(push, w->counts[j], l->pushes[j]);
        hope.total += w->counts[j];
    }
    double miss = box_distance(&w->goal.box, push) * w->goal.reach;
    double breach = outside(push.y, w->goal.allowed_lift.lo, w->goal.allowed_lift.hi);
    double allowed = tnt_shortlist_cutoff(&s->shortlist, &hope).miss;
    if (allowed < 0 || miss > allowed + w->slack || breach > w->slack)
        return;

    tnt_region_design(&s->region, w->arc, &s->candidate);
    for (size_t j = 0; j < l->rank; j++)
        s->candidate.counts[l->basis[j]] = w->counts[j];
    tnt_shortlist_offer(&s->shortlist, &s->candidate);
    search_spend(s, STEPS_PER_OFFER + s->problem->stack_count);
    update_opening(w);
}

void tnt_coset_round(const coset *c, search *s, size_t arc)
{
    const lattice *l = c->lattice;
    walk w;
    begin_walk(&w, c, s, arc);
    for (size_t level = l->rank; level-- > 0;) {
        span counts = s->region.counts[l->basis[level]];
        double wanted = remainder_at(&w, level) / l->upper[level][level];
        w.counts[level] = tnt_quantity_nearest(&s->problem->stacks[l->basis[level]].count,
                                               clamp(wanted, counts.lo, counts.hi));
    }
    offer_if_open(&w);
}

/* The counts of stack `level` with which the stacks still open could keep to the allowed lift. */
static span counts_within_lift(const walk *w, size_t level)
{
    const lattice *l = w->coset->lattice;
    const span *counts = w->search->region.counts;
    span own = counts[l->basis[level]];
    double step = l->pushes[level].y;
    if (!goal_limits_lift(&w->goal) || step == 0)
        return own;
    double margin = w->slack + 1e-12 * w->coset->size;
    span left = {w->goal.allowed_lift.lo - margin, w->goal.allowed_lift.hi + margin};
    for (size_t j = 0; j < l->rank; j++) {
        if (j == level)
            continue;
        span open = j > level ? (span){w->counts[j], w->counts[j]} : counts[l->basis[j]];
        left.lo -= greater(open.lo * l->pushes[j].y, open.hi * l->pushes[j].y);
        left.hi -= lesser(open.lo * l->pushes[j].y, open.hi * l->pushes[j].y);
    }
    return (span){greater(own.lo, (step > 0 ? left.lo : left.hi) / step),
                  lesser(own.hi, (step > 0 ? left.hi : left.lo) / step)};
}

/* Fincke and Pohst's enumeration: `spent` is the squared miss along the axes already decided. */
static void enumerate(walk *w, size_t levels_left, double spent, double total)
{
    if (w->radius < 0 || spent > square(w->radius))
        return;
    if (levels_left == 0) {
        offer_if_open(w);
        return;
    }
    const lattice *l = w->coset->lattice;
    size_t level = levels_left - 1;
    const quantity *allowed = &w->search->problem->stacks[l->basis[level]].count;
    span counts = counts_within_lift(w, level);
    double step = l->upper[level][level];
    double left = remainder_at(w, level);
    double leeway = w->half[level] + sqrt(square(w->radius) - spent);
    double last = lesser(counts.hi, (left + leeway) / step);
    double count = tnt_quantity_at_least(allowed, greater(counts.lo, (left - leeway) / step));
    while (count <= last && total + count <= w->max_total) {
        double off = greater(fabs(left - count * step) - w->half[level], 0);
        w->counts[level] = count;
        search_spend(w->search, STEPS_PER_POINT);
        enumerate(w, level, spent + square(off), total + count);
        count = count + 1 <= last ? tnt_quantity_at_least(allowed, count + 1) : INFINITY;
    }
}

bool tnt_coset_enumerate(const coset *c, search *s, size_t arc)
{
    const lattice *l = c->lattice;
    walk w;
    begin_walk(&w, c, s, arc);
    update_opening(&w);
    double spent = 0;
    for (size_t i = l->rank; i < l->dimensions; i++)
        spent += square(greater(fabs(w.centre[i]) - w.half[i], 0));
    if (w.radius < 0 || spent > square(w.radius))
        return true;

    double room = sqrt(square(w.radius) - spent);
    double points = 1;
    for (size_t j = 0; j < l->rank && j < AXES; j++)
        points *= 1 + lesser(span_width(s->region.counts[l->basis[j]]),
                             2 * (w.half[j] + room) / l->upper[j][j]);
    if (points > MOST_POINTS)
        return false;
    enumerate(&w, l->rank, spent, c->fixed_total);
    return true;
}
