#include "solve/search/methods.h"

enum { STEPS_PER_NODE = 6, STEPS_PER_FIGURE = 15, MAX_DEPTH = 4000 };

/* Offsets closer than this are not worth telling apart. */
#define THINNEST_CELL 1e-10

/* What the convex hull said of a region, good until the shortlist next changes. */
typedef struct {
    bool is_made;
    unsigned revision;
    double miss; /* At `first_arc`; INFINITY if the region is ruled out. */
    double first_arc;
} estimate;

split tnt_split(span *variable, const quantity *allowed, branch_order order)
{
    split cut = {.variable = variable, .order = order};
    if (allowed) {
        tnt_quantity_halve(allowed, *variable, cut.halves);
    } else {
        double middle = floor((variable->lo + variable->hi) / 2);
        cut.halves[0] = (span){variable->lo, middle};
        cut.halves[1] = (span){middle + 1, variable->hi};
    }
    return cut;
}

void tnt_give_up(search *s, double least_miss)
{
    prospect hope = tnt_region_prospect(&s->region, (size_t)s->region.arcs.lo);
    tnt_leave_unsettled(&s->shortlist, &hope, least_miss);
}

static bool limit_by_planes(search *s, double allowed)
{
    region *g = &s->region;
    if (s->planes.count == 0 || span_width(g->arcs) > 0 || isinf(allowed))
        return true;
    goal wanted = search_goal(s, (size_t)g->arcs.lo);
    box3 box = goal_within_lift(&wanted, wanted.allowed_lift);
    bool alive = tnt_planes_limit(&s->planes, g, &box, (allowed + s->aim.slack) / wanted.reach);
    search_spend(s, s->planes.steps);
    s->planes.steps = 0;
    return alive;
}

/* Draws the consequences of a narrowing. False if nothing is left that could rank. */
static bool tighten(search *s)
{
    region *g = &s->region;
    search_spend(s, STEPS_PER_NODE + g->group->member_count + s->symmetries.count);
    if (g->out_of_memory || !tnt_symmetries_limit(&s->symmetries, g, s->shortlist.best.top) ||
        !tnt_region_balance(g, s->problem->max_total))
        return false;
    prospect hope = tnt_region_prospect(g, (size_t)g->arcs.lo);
    cutoff most = tnt_shortlist_cutoff(&s->shortlist, &hope);
    double spare = most.change_cost - hope.change_cost;
    if (most.miss < 0 ||
        (g->has_change_set && isfinite(spare) && !tnt_region_limit_moves(g, spare)))
        return false;
    return (most.total >= g->total.hi || tnt_region_balance(g, most.total)) &&
           limit_by_planes(s, most.miss);
}

/* As tnt_convex_hull_miss. Later arcs reach further and so allow less wobble: what is trimmed from
 * the hull stays so, and `has_places` turns false once nothing is left. */
static double miss_within_figure(search *s, const goal *wanted, cutoff most, bool *has_places)
{
    convex_hull *h = &s->convex_hull;
    h->steps += STEPS_PER_FIGURE;
    if (s->problem->minimize == MINIMIZE_SENSITIVITY) {
        double wobble = square(most.figure / wanted->reach);
        double radius = (most.miss + s->aim.slack) / wanted->reach;
        *has_places = tnt_convex_hull_limit_wobble(h, &s->region, wobble);
        if (!*has_places ||
            !tnt_convex_hull_is_steady_enough(h, &s->region, &wanted->box, radius, wobble))
            return INFINITY;
    }
    return span_width(wanted->allowed_lift) < 0
               ? INFINITY
               : tnt_convex_hull_miss(h, &s->aim, wanted, most.miss);
}

/* Finds the first arc whose goal the convex hull comes near enough to. */
static estimate bound(search *s)
{
    const region *g = &s->region;
    estimate found = {true, s->shortlist.best.revision, INFINITY, g->arcs.lo};
    bool has_places = tnt_convex_hull_build(&s->convex_hull, g);
    for (size_t arc = (size_t)g->arcs.lo; has_places && arc <= (size_t)g->arcs.hi; arc++) {
        cutoff most = search_cutoff(s, arc);
        if (most.miss < 0)
            break;
        goal wanted = search_goal(s, arc);
        found.first_arc = (double)arc;
        found.miss = isinf(most.figure)
                         ? tnt_convex_hull_miss(&s->convex_hull, &s->aim, &wanted, most.miss)
                         : miss_within_figure(s, &wanted, most, &has_places);
        s->convex_hull.steps += 2;
        if (isfinite(found.miss))
            break;
    }
    /* A plane found among split cells says little about the whole ones. */
    if (has_places && isinf(found.miss) && s->cells_examined == 0)
        tnt_planes_learn(&s->planes, &s->whole_hull, s->convex_hull.direction);
    search_spend(s, s->convex_hull.steps + s->whole_hull.steps);
    s->convex_hull.steps = s->whole_hull.steps = 0;
    return found;
}

static void visit(search *s, const split *cut, int half, estimate known, explorer explore,
                  void *context)
{
    region *g = &s->region;
    if (known.is_made && isinf(known.miss))
        return;
    size_t mark = g->trail_length;
    tnt_region_set(g, cut->variable, cut->halves[half]);
    bool alive = tighten(s);
    s->least_miss = 0;
    if (alive && (s->budget.stopped || s->depth >= MAX_DEPTH)) {
        tnt_give_up(s, 0);
        alive = false;
    }
    if (alive && cut->order != UNBOUNDED) {
        if (!known.is_made || known.revision != s->shortlist.best.revision)
            known = bound(s);
        tnt_region_set(g, &g->arcs, (span){greater(known.first_arc, g->arcs.lo), g->arcs.hi});
        s->least_miss = known.miss;
        alive = isfinite(known.miss);
    }
    if (alive) {
        s->depth++;
        explore(s, context);
        s->depth--;
    }
    tnt_region_undo(g, mark);
}

static estimate look_ahead(search *s, const split *cut, int half)
{
    size_t mark = s->region.trail_length;
    tnt_region_set(&s->region, cut->variable, cut->halves[half]);
    estimate found = tighten(s) ? bound(s) : (estimate){.is_made = true, .miss = INFINITY};
    tnt_region_undo(&s->region, mark);
    return found;
}

static double change_cost_of(search *s, const split *cut, int half)
{
    span whole = *cut->variable;
    *cut->variable = cut->halves[half];
    double cost = tnt_region_prospect(&s->region, (size_t)s->region.arcs.lo).change_cost;
    *cut->variable = whole;
    return cost;
}

void tnt_branch(search *s, const split *cut, explorer explore, void *context)
{
    estimate estimates[2] = {{0}};
    int first = s->region.has_change_set && change_cost_of(s, cut, 1) < change_cost_of(s, cut, 0);
    bool is_strict = cut->order == STRICTLY_NEAREST_FIRST;
    if ((cut->order == NEAREST_FIRST || is_strict) && !s->budget.stopped) {
        bool any_hit_will_do = s->region.has_change_set || (!s->problem->has_mixed_group &&
                                                            s->problem->minimize != MINIMIZE_MISS);
        double near_enough =
            any_hit_will_do && !is_strict ? s->shortlist.tolerance : MISS_RESOLUTION / 2;
        estimates[first] = look_ahead(s, cut, first);
        if (estimates[first].miss > near_enough) {
            estimates[!first] = look_ahead(s, cut, !first);
            first ^= estimates[!first].miss < estimates[first].miss * (1 - 1e-5);
        }
    }
    visit(s, cut, first, estimates[first], explore, context);
    visit(s, cut, !first, estimates[!first], explore, context);
}

void tnt_descend(search *s, span *variable, span value, branch_order order, explorer explore,
                 void *context)
{
    split cut = {variable, {value}, order};
    visit(s, &cut, 0, (estimate){0}, explore, context);
}

bool tnt_split_widest_count(search *s, const size_t *except, size_t except_count, split *cut)
{
    region *g = &s->region;
    double widest = 0;
    size_t chosen = 0;
    for (size_t i = 0; i < g->group->member_count; i++) {
        size_t k = g->group->stacks[i];
        double width = span_width(g->counts[k]);
        for (size_t j = 0; j < except_count; j++)
            width = except[j] == k ? 0 : width;
        if (width > widest) {
            widest = width;
            chosen = k;
        }
    }
    if (widest > 0)
        *cut = tnt_split(&g->counts[chosen], &s->problem->stacks[chosen].count, NEAREST_FIRST);
    return widest > 0;
}

bool tnt_split_widest_place(search *s, split *cut, size_t *stack)
{
    region *g = &s->region;
    double widest = 0;
    int chosen_axis = 0;
    for (size_t i = 0; i < g->group->member_count; i++) {
        size_t k = g->group->stacks[i];
        for (int axis = 0; axis < AXES; axis++) {
            span values = g->places[k][axis];
            double width = span_width(values);
            /* Splitting a list or a grid also removes the gaps between its values. */
            if (!quantity_is_continuous(&s->problem->stacks[k].place[axis]))
                width *= 4;
            else if (width < THINNEST_CELL + 1e-15 * fabs(values.lo))
                continue;
            if (width * g->counts[k].hi > widest) {
                widest = width * g->counts[k].hi;
                *stack = k;
                chosen_axis = axis;
            }
        }
    }
    if (widest > 0)
        *cut = tnt_split(&g->places[*stack][chosen_axis],
                         &s->problem->stacks[*stack].place[chosen_axis], NEAREST_FIRST);
    return widest > 0;
}
