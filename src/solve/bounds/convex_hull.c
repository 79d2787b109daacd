#include "solve/bounds/bounds.h"

#include <stdlib.h>

enum {
    STEPS_PER_ITERATION = 8,
    STEPS_PER_CELL = 20,
    PLACES_PER_STEP = 6,
    MAX_ITERATIONS = 48,
    /* Once the convex hull is known to be near enough, its distance only orders the search. */
    ORDERING_ITERATIONS = 12,
};

#define ROUNDING 4e-15
/* Covers the rounding of a position at the edge of the world. */
#define DISTANCE_MARGIN 1e-7

tnt_status tnt_convex_hull_init(convex_hull *h, size_t stack_count, tnt_message *error)
{
    size_t most = stack_count < MAX_SEARCHED_STACKS ? stack_count + 1 : MAX_SEARCHED_STACKS;
    *h = (convex_hull){.parts = malloc(most * sizeof *h->parts),
                       .cells = calloc(most, sizeof *h->cells)};
    return h->parts && h->cells ? TNT_OK : OUT_OF_MEMORY(error);
}

void tnt_convex_hull_release(convex_hull *h)
{
    free(h->parts);
    free(h->cells);
}

void tnt_convex_hull_forget(convex_hull *h, size_t member_count)
{
    for (size_t i = 0; i < member_count; i++)
        h->cells[i].is_set = false;
}

static bool cells_equal(const cell *a, const cell *b)
{
    return vec3_equal(a->box.lo, b->box.lo) && vec3_equal(a->box.hi, b->box.hi) &&
           a->distance.lo == b->distance.lo && a->distance.hi == b->distance.hi &&
           a->has_centre == b->has_centre;
}

static bool gather_places(cell_memory *memory, const cell *offsets)
{
    const stack_limits *limits = memory->limits;
    memory->scanned_count = 0;
    if (!limits->listed || limits->listed_count > MOST_SCANNED_PLACES)
        return true;
    double nearest = greater(offsets->distance.lo - DISTANCE_MARGIN, 0);
    for (const listed_place *at = limits->listed; at < limits->listed + limits->listed_count;
         at++) {
        memory->scanned[memory->scanned_count] = at;
        memory->scanned_count += box_holds(&offsets->box, at->offset) &&
                                 vec3_dot(at->offset, at->offset) >= square(nearest);
    }
    return memory->scanned_count > 0;
}

bool tnt_remember_cell(cell_memory *memory, const stack_limits *limits, const cell *offsets,
                       double eye)
{
    if (!memory->is_set || memory->limits != limits ||
        !cells_equal(&memory->pushes.offsets, offsets)) {
        memory->limits = limits;
        memory->is_set =
            tnt_push_set_init(&memory->pushes, offsets, eye) && gather_places(memory, offsets);
        memory->found_count = 0;
    }
    return memory->is_set;
}

bool tnt_convex_hull_build(convex_hull *h, const region *g)
{
    const problem *p = g->problem;
    double least = g->group->fixed_total;
    h->part_count = 0;
    h->has_furthest = false;
    for (size_t i = 0; i < g->group->member_count; i++) {
        size_t k = g->group->stacks[i];
        if (g->counts[k].hi == 0)
            continue;
        convex_hull_part *part = &h->parts[h->part_count++];
        part->stack = k;
        part->furthest = NULL;
        part->count = g->counts[k];
        part->is_placed = places_are_one(g->places[k]);
        part->exposure = stack_exposure(&p->gun->spec->stacks[k]);
        least += part->count.lo;
        if (part->is_placed) {
            part->push = tnt_region_push(g, k);
            if (!tnt_place_keeps_distance(p, k, lowest_place(g->places[k])))
                return false;
        } else {
            cell offsets = tnt_places_cell(p, k, g->places[k]);
            part->cell = &h->cells[i];
            if (!tnt_remember_cell(part->cell, &p->stacks[k], &offsets, p->gun->physics.eye_height))
                return false;
        }
    }
    h->spare = (span){g->total.lo - least, g->total.hi - least};
    h->steps += 2 * h->part_count;
    return true;
}

/* Spare charges go to the stacks that push furthest: a knapsack whose items all weigh the same. */
static vec3 share_charges(convex_hull *h, vec3 direction)
{
    convex_hull_part *open[MAX_SEARCHED_STACKS];
    size_t open_count = 0;
    vec3 sum = VEC3_ZERO;
    for (size_t i = 0; i < h->part_count; i++) {
        convex_hull_part *part = &h->parts[i];
        part->along = vec3_dot(direction, part->push);
        part->fired = part->count.lo;
        sum = vec3_add_scaled(sum, part->count.lo, part->push);
        if (span_width(part->count) == 0)
            continue;
        size_t at = open_count++;
        for (; at > 0 && open[at - 1]->along < part->along; at--)
            open[at] = open[at - 1];
        open[at] = part;
    }
    double given = 0;
    for (size_t i = 0; i < open_count; i++) {
        double wanted = (open[i]->along > 0 ? h->spare.hi : h->spare.lo) - given;
        double extra = clamp(wanted, 0, span_width(open[i]->count));
        sum = vec3_add_scaled(sum, extra, open[i]->push);
        open[i]->fired += extra;
        given += extra;
    }
    h->steps += STEPS_PER_ITERATION + h->part_count + open_count * open_count / 16;
    h->direction = direction;
    return sum;
}

/* Whether the part's furthest push can be had without a bound, and then sets it. */
static bool has_exact_push(convex_hull *h, convex_hull_part *part, vec3 direction)
{
    if (part->is_placed || part->cell->scanned_count == 0)
        return part->is_placed;
    const cell_memory *memory = part->cell;
    size_t best = 0;
    double furthest = -INFINITY;
    for (size_t i = 0; i < memory->scanned_count; i++) {
        double along = vec3_dot(direction, memory->scanned[i]->push);
        best = along > furthest ? i : best;
        furthest = greater(furthest, along);
    }
    part->furthest = memory->scanned[best];
    part->push = part->furthest->push;
    h->steps += 1 + memory->scanned_count / PLACES_PER_STEP;
    return true;
}

vec3 tnt_convex_hull_support(convex_hull *h, vec3 direction)
{
    for (convex_hull_part *part = h->parts; part < h->parts + h->part_count; part++) {
        if (has_exact_push(h, part, direction))
            continue;
        cell_memory *memory = part->cell;
        vec3 push = h->guessing ? tnt_push_set_guess(&memory->pushes, direction)
                                : tnt_push_set_support(&memory->pushes, direction);
        memory->found[memory->found_count++ % REMEMBERED_PUSHES] = push;
        part->push = vec3_scale(push, part->exposure);
        h->steps += STEPS_PER_CELL;
    }
    h->furthest = share_charges(h, direction);
    h->has_furthest = true;
    return h->furthest;
}

/* Finds a point of the convex hull that lies beyond `level` in a direction, using only remembered
 * pushes. No plane that way can then separate, so the exact support is not needed. */
static bool recall_beyond(convex_hull *h, vec3 direction, double level, vec3 *point)
{
    for (convex_hull_part *part = h->parts; part < h->parts + h->part_count; part++) {
        if (has_exact_push(h, part, direction))
            continue;
        const cell_memory *memory = part->cell;
        if (memory->found_count == 0)
            return false;
        unsigned best = 0;
        double furthest = -INFINITY;
        for (unsigned i = 0; i < memory->found_count && i < REMEMBERED_PUSHES; i++) {
            double along = vec3_dot(direction, memory->found[i]);
            best = along > furthest ? i : best;
            furthest = greater(furthest, along);
        }
        part->push = vec3_scale(memory->found[best], part->exposure);
    }
    *point = share_charges(h, direction);
    h->has_furthest = false;
    return vec3_dot(direction, *point) > level;
}

/* The points within `radius` of a box whose y is within `lift`, ignoring the axes not `aimed`. */
typedef struct {
    box3 box;
    double radius;
    span lift;
    vec3 aimed;
} zone;

/* The zone's least point along a unit direction. */
static vec3 zone_nearest(const zone *z, vec3 direction)
{
    vec3 corner = box_corner(&z->box, vec3_scale(direction, -1));
    if (z->radius == 0)
        return corner;
    vec3 point = vec3_add_scaled(corner, -z->radius, direction);
    double y = clamp(point.y, z->lift.lo, z->lift.hi);
    if (y == point.y)
        return point;
    double room = square(z->radius) - square(outside(y, z->box.lo.y, z->box.hi.y));
    double level = sqrt(square(direction.x) + square(direction.z));
    double scale = level > 0 ? sqrt(greater(room, 0)) / level : 0;
    return vec3_of(corner.x - scale * direction.x, y, corner.z - scale * direction.z);
}

/* A lower bound on the distance between the convex hull and a zone, which is all that the caller
 * needs as soon as it passes `enough`. Any direction gives a true bound; the iteration only picks
 * them. */
static double separation(convex_hull *h, const zone *z, double enough)
{
    vec3 direction = vec3_mul(h->direction, z->aimed);
    if (!vec3_equal(direction, h->direction)) {
        direction = vec3_length(direction) > 0 ? vec3_unit(direction) : vec3_unit(z->aimed);
        h->has_furthest = false;
    }
    double bound = 0;
    double nearest_yet = INFINITY;
    h->nearest.count = 0;
    for (int i = 0; i < MAX_ITERATIONS; i++) {
        vec3 to = zone_nearest(z, direction);
        vec3 from = h->furthest;
        bool is_known = (i == 0 && h->has_furthest) ||
                        (h->recalls && bound <= 0 && i < ORDERING_ITERATIONS &&
                         recall_beyond(h, direction, vec3_dot(direction, to), &from));
        if (!is_known)
            from = tnt_convex_hull_support(h, direction);
        vec3 gap = vec3_mul(vec3_sub(to, from), z->aimed);
        double size = vec3_dot(vec3_abs(direction), vec3_add(vec3_abs(from), vec3_abs(to)));
        bound = greater(bound, vec3_dot(direction, gap) - ROUNDING * size);
        if (bound > enough)
            break;

        vec3 nearest = tnt_simplex_add(&h->nearest, gap, direction);
        double distance = vec3_length(nearest);
        bool stalled = distance >= nearest_yet || distance <= ROUNDING * size;
        bool settled = i >= ORDERING_ITERATIONS || distance - bound <= 1e-6 * distance;
        if (stalled || (distance <= enough && settled))
            break;
        nearest_yet = distance;
        direction = vec3_scale(nearest, 1 / distance);
    }
    return bound;
}

double tnt_convex_hull_miss(convex_hull *h, const aim *at, const goal *g, double allowed)
{
    double radius = (allowed + at->slack) / g->reach;
    double lift_gap = goal_lift_gap(g, g->allowed_lift);
    h->steps++;
    if (lift_gap > radius)
        return INFINITY;
    bool limited = goal_limits_lift(g);
    zone z = {goal_within_lift(g, g->allowed_lift), 0, g->allowed_lift, at->aimed};
    z.aimed.y = limited ? 1 : z.aimed.y;
    double enough = sqrt(square(radius) - square(lift_gap));
    double distance = separation(h, &z, enough);
    if (distance > enough)
        return INFINITY;

    /* A push may fall short of the target's height, but not of the floor's. */
    if (limited && (distance > 0 || lift_gap > 0)) {
        simplex nearest = h->nearest;
        if (isinf(radius)) {
            z.aimed = vec3_of(0, 1, 0);
            z.box.lo.y = greater(z.lift.lo, -1e15);
            z.box.hi.y = lesser(z.lift.hi, 1e15);
        } else {
            z = (zone){g->box, radius, z.lift, z.aimed};
        }
        if (separation(h, &z, 0) > 0)
            return INFINITY;
        h->nearest = nearest;
    }
    return greater(sqrt(square(distance) + square(lift_gap)) * g->reach - at->slack, 0);
}
