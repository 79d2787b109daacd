/* The inverse of the push: which places of one stack meet a goal. */
#include "solve/search/grid.h"

#include <string.h>

enum { STEPS_PER_INVERSE = 10, STEPS_PER_PLACE = 4, STEPS_PER_OFFER = 15 };

/* No more places than this are quicker to try than to narrow down. */
#define FEW_PLACES 48.0
#define FEW_PLACES_ON_A_LINE 4.0
/* Covers the rounding of a push, and that of a position at the edge of the world. */
#define PUSH_MARGIN 1e-9
#define PLACE_MARGIN 1e-7

last_stack tnt_last_stack(grid_search *grid, size_t stack)
{
    const problem *p = grid->search->problem;
    const region *g = &grid->search->region;
    cell offsets = tnt_places_cell(p, stack, g->places[stack]);
    span distance = cell_distances(&offsets);
    return (last_stack){
        .grid = grid,
        .stack = stack,
        .limits = &p->stacks[stack],
        .weight = g->counts[stack].lo * stack_exposure(&p->gun->spec->stacks[stack]),
        .offsets = offsets.box,
        .distance = {greater(distance.lo - PLACE_MARGIN, 0), distance.hi + PLACE_MARGIN},
    };
}

static void update_allowed(last_stack *last)
{
    const search *s = last->grid->search;
    last->allowed = search_allowed_miss(s, (size_t)s->region.arcs.lo);
}

static void try_places(last_stack *last, const span places[AXES])
{
    search *s = last->grid->search;
    const goal *g = &last->goal;
    double count = s->region.counts[last->stack].lo;
    vec3 place = lowest_place(places);
    do {
        vec3 push = vec3_scale(tnt_cannon_push(s->problem->gun, last->stack, place), count);
        double slack = s->aim.slack + 1e-14 * s->region.total.hi * g->reach;
        search_spend(s, STEPS_PER_PLACE);
        if (box_distance(&g->box, push) * g->reach > last->allowed + slack ||
            outside(push.y, g->allowed_lift.lo, g->allowed_lift.hi) > slack)
            continue;
        tnt_region_design(&s->region, (size_t)s->region.arcs.lo, &s->candidate);
        s->candidate.places[last->stack] = place;
        tnt_shortlist_offer(&s->shortlist, &s->candidate);
        search_spend(s, STEPS_PER_OFFER);
        update_allowed(last);
    } while (last->allowed >= 0 && next_place(last->limits, places, &place));
}

/* The lengths of the line from the blast to the eye, as in tnt_push_offset, but over ranges of the
 * distance and of the direction's y. Nearer than the eye is high, the line has two lengths. */
static inline span lengths_to_eye(span distance, span up, double eye)
{
    double least = square(distance.lo) - square(eye) * (1 - square(outside(0, up.lo, up.hi)));
    double most = square(distance.hi) - square(eye) * (1 - greater(square(up.lo), square(up.hi)));
    double longest = sqrt(greater(most, 0));
    double shortest = sqrt(greater(least, 0));
    shortest = distance.lo >= eye ? shortest : -longest;
    return (span){greater(eye * up.lo + shortest, 0), eye * up.hi + longest};
}

static inline span along_axis(double direction, double turn, span length, double drop)
{
    double lo = direction - turn;
    double hi = direction + turn;
    return (span){lesser(lo * length.lo, lo * length.hi) - drop - PLACE_MARGIN,
                  greater(hi * length.lo, hi * length.hi) - drop + PLACE_MARGIN};
}

typedef struct {
    span distance; /* Empty, lo > hi, if there are none. */
    span x, y, z;
} preimage;

/* Encloses the offsets, at a distance within `limits`, whose push is within `radius` of `centre`.
 * The radius must be less than the centre's length, since no push at all has no direction. */
static inline preimage preimage_of(vec3 centre, double radius, span limits, double eye)
{
    double strength = vec3_length(centre);
    span distance = {greater(BLAST_REACH * (1 - strength - radius), limits.lo),
                     lesser(BLAST_REACH * (1 - strength + radius), limits.hi)};
    /* Dunkl and Williams: unit vectors differ by at most 2|a - b|/(|a| + |b|). */
    double turn = 2 * radius / (2 * strength - radius);
    vec3 direction = vec3_scale(centre, 1 / strength);
    span up = {greater(direction.y - turn, -1), lesser(direction.y + turn, 1)};
    span length = lengths_to_eye(distance, up, eye);
    return (preimage){distance, along_axis(direction.x, turn, length, 0),
                      along_axis(direction.y, turn, length, eye),
                      along_axis(direction.z, turn, length, 0)};
}

/* Narrows `places` to the preimage's. Returns false if there are none. */
static bool invert(const last_stack *last, vec3 centre, double radius, span places[AXES])
{
    const cannon *gun = last->grid->search->problem->gun;
    if (vec3_length(centre) <= radius)
        return true;
    preimage offsets = preimage_of(centre, radius, last->distance, gun->physics.eye_height);
    if (offsets.distance.lo > offsets.distance.hi)
        return false;
    box3 box = {vec3_of(offsets.x.lo, offsets.y.lo, offsets.z.lo),
                vec3_of(offsets.x.hi, offsets.y.hi, offsets.z.hi)};
    if (gun->spec->stacks[last->stack].by_position)
        box = (box3){tnt_offset_to_feet(gun->spec, box.hi), tnt_offset_to_feet(gun->spec, box.lo)};
    for (int axis = 0; axis < AXES; axis++) {
        const quantity *allowed = &last->limits->place[axis];
        double hi = lesser(places[axis].hi, box.hi.axis[axis]);
        places[axis].lo =
            tnt_quantity_at_least(allowed, greater(places[axis].lo, box.lo.axis[axis]));
        if (places[axis].lo > hi)
            return false;
        places[axis].hi = tnt_quantity_at_most(allowed, hi);
    }
    return true;
}

static double allowed_radius(const last_stack *last)
{
    double slack = last->grid->search->aim.slack;
    return ((last->allowed + slack) / last->goal.reach) / last->weight + PUSH_MARGIN;
}

/* One component of the offsets: evenly spaced values, or else any, within a span. */
typedef struct {
    span within;
    double per_step; /* 0 for a list. */
} ruler;

static ruler ruler_of(const last_stack *last, int axis)
{
    const quantity *allowed = &last->limits->place[axis];
    return (ruler){{last->offsets.lo.axis[axis], last->offsets.hi.axis[axis]},
                   allowed->form == QUANTITY_RANGE && allowed->step > 0 ? 1 / allowed->step : 0};
}

/* Negative only if no mark of the ruler is within the span. */
static inline double room_for_mark(ruler r, span wanted)
{
    const double whole = 0x1.8p52;  /* Adding this rounds to a whole number. */
    const double short_step = 1e-5; /* A range's last step may fall a little short. */
    double lo = greater(wanted.lo, r.within.lo) - r.within.lo;
    double hi = lesser(wanted.hi, r.within.hi) - r.within.lo;
    double middle = (lo + hi) / 2 * r.per_step;
    double off = fabs(middle - ((middle + whole) - whole));
    return lesser(hi - lo, (hi - lo) / 2 * r.per_step + short_step - off);
}

/* No branches, so this runs in vector instructions. */
void tnt_last_stack_screen(const last_stack *last, const push_list *others, double *restrict room)
{
    box3 goal_box = goal_within_lift(&last->goal, last->goal.allowed_lift);
    vec3 centre = box_centre(&goal_box);
    double per_weight = 1 / last->weight;
    double radius = allowed_radius(last) + vec3_length(vec3_sub(goal_box.hi, centre)) * per_weight;
    double eye = last->grid->search->problem->gun->physics.eye_height;
    span limits = last->distance;
    ruler x = ruler_of(last, 0);
    ruler y = ruler_of(last, 1);
    ruler z = ruler_of(last, 2);
    for (size_t i = 0, count = others->count; i < count; i++) {
        vec3 left =
            vec3_of((centre.x - others->x[i]) * per_weight, (centre.y - others->y[i]) * per_weight,
                    (centre.z - others->z[i]) * per_weight);
        preimage offsets = preimage_of(left, radius, limits, eye);
        double least = lesser(lesser(room_for_mark(x, offsets.x), room_for_mark(y, offsets.y)),
                              lesser(room_for_mark(z, offsets.z), span_width(offsets.distance)));
        room[i] = vec3_length(left) <= radius ? 0 : least;
    }
}

/* Tries the corners of the grid's cell that holds the offset for a push. */
static void round_inverse(last_stack *last, vec3 push)
{
    const search *s = last->grid->search;
    const tnt_spec *spec = s->problem->gun->spec;
    double distance =
        clamp(BLAST_REACH * (1 - vec3_length(push)), last->distance.lo, last->distance.hi);
    vec3 place = tnt_push_offset(vec3_unit(push), distance, s->problem->gun->physics.eye_height);
    if (spec->stacks[last->stack].by_position)
        place = tnt_offset_to_feet(spec, place);
    span corners[AXES];
    for (int axis = 0; axis < AXES; axis++) {
        span within = s->region.places[last->stack][axis];
        double value = clamp(place.axis[axis], within.lo, within.hi);
        corners[axis] = (span){tnt_quantity_at_most(&last->limits->place[axis], value),
                               tnt_quantity_at_least(&last->limits->place[axis], value)};
    }
    try_places(last, corners);
}

/* Where the miss to beat spans many places, as when the goal is out of reach, the convex hull tells
 * them apart better than the inverse. */
static void split_places(search *s, void *context)
{
    last_stack *last = context;
    const span *places = s->region.places[last->stack];
    split cut;
    size_t stack = 0;
    if (grid_gives_up(last->grid))
        return;
    if (count_places_within(last->limits, places) > FEW_PLACES &&
        tnt_split_widest_place(s, &cut, &stack)) {
        cut.order = STRICTLY_NEAREST_FIRST;
        tnt_branch(s, &cut, split_places, last);
    } else {
        try_places(last, places);
    }
}

static void search_by_hull(last_stack *last, const span places[AXES])
{
    search *s = last->grid->search;
    region *g = &s->region;
    size_t mark = g->trail_length;
    for (int axis = 0; axis < AXES; axis++)
        tnt_region_set(g, &g->places[last->stack][axis], places[axis]);
    tnt_descend(s, &g->arcs, g->arcs, IN_ORDER, split_places, last);
    tnt_region_undo(g, mark);
}

/* `wanted` is a part of the goal, for one charge. A long or wide one is inverted piece by piece. */
static void search_near(last_stack *last, box3 wanted, const span within[AXES], bool is_rounded)
{
    if (last->allowed < 0 || grid_gives_up(last->grid))
        return;
    search_spend(last->grid->search, STEPS_PER_INVERSE);
    vec3 centre = box_centre(&wanted);
    vec3 half = vec3_sub(wanted.hi, centre);
    double extent = vec3_length(half);
    double radius = allowed_radius(last);
    span places[AXES];
    memcpy(places, within, sizeof places);
    if (!invert(last, centre, extent + radius, places))
        return;

    bool is_divisible = extent > radius && box_distance(&wanted, VEC3_ZERO) > radius;
    if (count_places_within(last->limits, places) <=
        (is_divisible ? FEW_PLACES_ON_A_LINE : FEW_PLACES)) {
        try_places(last, places);
    } else if (!is_rounded) {
        round_inverse(last, box_nearest(&wanted, last->grid->likely_push));
        if (!last->grid->is_seeding)
            search_near(last, wanted, places, true);
    } else if (is_divisible) {
        int axis = half.x >= greater(half.y, half.z) ? 0 : half.y >= half.z ? 1 : 2;
        box3 upper = wanted;
        wanted.hi.axis[axis] = upper.lo.axis[axis] = centre.axis[axis];
        search_near(last, wanted, places, true);
        search_near(last, upper, places, true);
    } else {
        search_by_hull(last, places);
    }
}

void tnt_last_stack_place(last_stack *last)
{
    static const box3 ALL_PUSHES = {{.axis = {-1, -1, -1}}, {.axis = {1, 1, 1}}};
    box3 wanted = goal_within_lift(&last->goal, last->goal.allowed_lift);
    wanted.lo = box_nearest(&ALL_PUSHES, vec3_scale(wanted.lo, 1 / last->weight));
    wanted.hi = box_nearest(&ALL_PUSHES, vec3_scale(wanted.hi, 1 / last->weight));
    search_near(last, wanted, last->grid->search->region.places[last->stack], false);
}
