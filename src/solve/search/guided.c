/* A mixed group with a figure to lower. With real counts, and without the gaps in stepped offsets,
 * each T is one smooth minimization. Its minimum says which whole values to try first, and when to
 * stop. It is only a local one, so this proves nothing: it gives the bounds a design to beat. */
#include "solve/search/methods.h"

enum { IDLE_STARTS = 8, CORNER_STARTS = 4 };

#define PRECISION 1e-6
/* Where one stack gives the most push for its wobble. */
#define STEADIEST_DISTANCE 4.5

/* Every stack faces the goal as well as it can, and they share the work. */
static void guess_afresh(search *s)
{
    const region *g = &s->region;
    const problem *p = s->problem;
    goal wanted = search_goal(s, (size_t)g->arcs.lo);
    box3 box = goal_within_lift(&wanted, wanted.aimed_lift);
    vec3 push = box_nearest(&box, VEC3_ZERO);
    vec3 facing = tnt_push_offset(vec3_unit(push), STEADIEST_DISTANCE, p->gun->physics.eye_height);
    double total = lesser(vec3_length(push) / push_strength(STEADIEST_DISTANCE), g->total.hi);
    for (size_t i = 0; i < g->group->member_count; i++) {
        size_t k = g->group->stacks[i];
        s->guess.places[k] = facing;
        s->guess.counts[k] = total / (double)g->group->member_count;
    }
}

/* A stack that must fire does nothing at all from out of reach, which no slope leads to. This puts
 * one there for each bit of `seed`, counting only those that can be. False if there are not that
 * many. */
static bool guess_idle(search *s, int seed)
{
    const region *g = &s->region;
    for (const size_t *k = g->group->stacks; k < g->group->stacks + g->group->member_count; k++) {
        cell offsets = tnt_places_cell(s->problem, *k, g->places[*k]);
        if (g->counts[*k].lo == 0 || cell_distances(&offsets).hi < BLAST_REACH)
            continue;
        /* Nudges lead further out from the upper corner. */
        vec3 far = vec3_length(offsets.box.hi) >= BLAST_REACH ? offsets.box.hi
                                                              : box_farthest(&offsets.box);
        s->guess.places[*k] = seed % 2 ? far : s->guess.places[*k];
        seed /= 2;
    }
    return seed == 0;
}

/* Each stack goes to a corner of its box, if that is within reach. Seeds come in opposite pairs. */
static void guess_corners(search *s, unsigned seed)
{
    const region *g = &s->region;
    for (size_t i = 0; i < g->group->member_count; i++) {
        size_t k = g->group->stacks[i];
        cell offsets = tnt_places_cell(s->problem, k, g->places[k]);
        unsigned bits = (seed / 2 * (3 + (unsigned)i)) ^ (seed % 2 * 7);
        vec3 corner = box_corner(&offsets.box,
                                 vec3_of(bits & 1 ? 1 : -1, bits & 2 ? 1 : -1, bits & 4 ? 1 : -1));
        if (vec3_length(corner) < BLAST_REACH)
            s->guess.places[k] = corner;
    }
}

static void guess_like_best(search *s)
{
    const tnt_spec *spec = s->problem->gun->spec;
    const design *best = &s->shortlist.best.entries[0].plan;
    for (size_t k = 0; k < spec->stack_count; k++) {
        s->guess.counts[k] = best->counts[k];
        if (best->counts[k] > 0)
            s->guess.places[k] = tnt_place_to_offset(spec, &spec->stacks[k], best->places[k]);
    }
}

static varied_stack varied_from_guess(const search *s, size_t k)
{
    const region *g = &s->region;
    const cannon *gun = s->problem->gun;
    varied_stack v = {.stack = k,
                      .offsets = tnt_places_cell(s->problem, k, g->places[k]),
                      .counts = g->counts[k],
                      .exposure = stack_exposure(&gun->spec->stacks[k]),
                      .count = clamp(s->guess.counts[k], g->counts[k].lo, g->counts[k].hi)};
    v.offset = tnt_cell_project(&v.offsets, s->guess.places[k]).offset;
    double strength = vec3_length(tnt_push(v.offset, gun->physics.eye_height));
    if (places_are_one(g->places[k]) && strength > 0)
        v.exposure = vec3_length(tnt_region_push(g, k)) / strength;
    return v;
}

/* Moves the guess to the region's minimum. Returns whether that could rank. */
static bool improve_guess(search *s)
{
    const region *g = &s->region;
    const problem *p = s->problem;
    size_t arc = (size_t)g->arcs.lo;
    goal wanted = goal_of(p, &s->aim, g->group->fixed_velocity, arc);
    lagrangian l = tnt_region_lagrangian(s, &wanted);
    l.most_charges = g->total.hi - g->group->fixed_total;
    for (const size_t *k = g->group->stacks; k < g->group->stacks + g->group->member_count; k++)
        if (g->counts[*k].hi > 0)
            l.stacks[l.stack_count++] = varied_from_guess(s, *k);
    bool hits = tnt_minimize(s->minimizer, &l, PRECISION);
    search_spend(s, l.steps);

    tnt_region_design(g, arc, &s->candidate);
    for (const varied_stack *v = l.stacks; v < l.stacks + l.stack_count; v++) {
        s->guess.counts[v->stack] = s->candidate.counts[v->stack] = v->count;
        s->guess.places[v->stack] = v->offset;
        s->candidate.places[v->stack] = p->gun->spec->stacks[v->stack].by_position
                                            ? tnt_offset_to_feet(p->gun->spec, v->offset)
                                            : v->offset;
    }
    /* Ties are left to the search in rank order. */
    prospect hope = tnt_region_prospect(g, arc);
    hope.total = p->max_total;
    cutoff most = tnt_shortlist_cutoff(&s->shortlist, &hope);
    return hits && most.miss >= 0 &&
           tnt_figure(p->gun, p->minimize, &s->candidate, wanted.reach) < most.figure;
}

/* A variable that is not yet down to one of its separate values, and the guess at it. */
typedef struct {
    span *variable;
    const quantity *allowed;
    double guess;
} choice;

/* Stepped offsets go first, and then small counts, because the rest can make up for rounding them.
 */
static bool find_choice(search *s, choice *next)
{
    region *g = &s->region;
    const tnt_spec *spec = s->problem->gun->spec;
    *next = (choice){.guess = INFINITY};
    for (const size_t *k = g->group->stacks; k < g->group->stacks + g->group->member_count; k++) {
        const stack_limits *limits = &s->problem->stacks[*k];
        vec3 place = s->guess.places[*k];
        place = spec->stacks[*k].by_position ? tnt_offset_to_feet(spec, place) : place;
        for (int axis = 0; axis < AXES && g->counts[*k].hi > 0; axis++) {
            if (span_width(g->places[*k][axis]) > 0 &&
                !quantity_is_continuous(&limits->place[axis])) {
                *next = (choice){&g->places[*k][axis], &limits->place[axis], place.axis[axis]};
                return true;
            }
        }
        if (span_width(g->counts[*k]) > 0 && s->guess.counts[*k] < next->guess)
            *next = (choice){&g->counts[*k], &limits->count, s->guess.counts[*k]};
    }
    return next->variable;
}

static void offer_guess(search *s)
{
    push_system system = tnt_region_system(s);
    for (mover *m = system.movers; m < system.movers + system.mover_count; m++)
        m->offset = tnt_cell_project(&m->offsets, s->guess.places[m->stack]).offset;
    tnt_offer_system(s, &system);
    tnt_lower_figure(s, &system);
    search_spend(s, system.steps);
}

static void explore_choices(search *s, void *context)
{
    choice next;
    if (!find_choice(s, &next)) {
        offer_guess(s);
        return;
    }
    if (!improve_guess(s) || !find_choice(s, &next))
        return;
    span all = *next.variable;
    double nearest = tnt_quantity_nearest(next.allowed, clamp(next.guess, all.lo, all.hi));
    double step = next.allowed->step > 0 ? next.allowed->step / 2 : 1e-9 + 1e-15 * fabs(nearest);
    span below = {all.lo, tnt_quantity_at_most(next.allowed, nearest - step)};
    span above = {tnt_quantity_at_least(next.allowed, nearest + step), all.hi};
    const span parts[] = {{nearest, nearest},
                          next.guess < nearest ? below : above,
                          next.guess < nearest ? above : below};
    for (size_t i = 0; i < (s->guidance == EVERY_GUESS ? 3 : 1); i++)
        if (parts[i].lo <= parts[i].hi)
            tnt_descend(s, next.variable, parts[i], IN_ORDER, explore_choices, context);
}

static void try_other_starts(search *s)
{
    for (int seed = 1; seed < IDLE_STARTS && !s->budget.stopped; seed++) {
        guess_afresh(s);
        if (guess_idle(s, seed))
            explore_choices(s, NULL);
    }
    for (unsigned seed = 0; seed < CORNER_STARTS && !s->budget.stopped; seed++) {
        guess_afresh(s);
        guess_corners(s, seed);
        explore_choices(s, NULL);
    }
}

/* Short flights go first, since they tend to be the flatter and the steadier. */
static void explore_arcs(search *s, void *context)
{
    if (span_width(s->region.arcs) > 0) {
        split cut = tnt_split(&s->region.arcs, NULL, IN_ORDER);
        tnt_branch(s, &cut, explore_arcs, context);
        return;
    }
    if (s->guidance == OTHER_STARTS) {
        try_other_starts(s);
        return;
    }
    guess_afresh(s);
    if (s->guidance == EVERY_GUESS && shortlist_has_hit(&s->shortlist))
        guess_like_best(s);
    explore_choices(s, context);
}

void tnt_search_guided(search *s)
{
    const ranking *best = &s->shortlist.best;
    span all = s->region.arcs;
    double first =
        best->count > 0 ? (double)tnt_arcs_find(&s->problem->arcs, best->entries[0].plan.ticks) : 0;
    const span parts[] = {{first, first}, {all.lo, first - 1}, {first + 1, all.hi}};
    for (size_t i = 0; i < sizeof parts / sizeof *parts; i++)
        if (parts[i].lo <= parts[i].hi)
            tnt_descend(s, &s->region.arcs, parts[i], IN_ORDER, explore_arcs, NULL);
}
