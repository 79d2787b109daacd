#include "mount/search/bounds.h"

#include "model/push.h"
#include "mount/search/aims.h"

/* Far more than the formulas differ from a replay by. */
#define SLACK 1e-4

/* An apex that is this near to the lowest landing that hits is not worth beating. */
#define NEGLIGIBLE_HEIGHT 1e-3

/* A sensitivity is measured by a nudge, and so is a little off the derivative. */
#define NUDGE_MARGIN 0.99

/* Where the sensitivity of a flight of a given length is least: 8 / (1 + the cube root of 1/2). */
#define STEADIEST_DISTANCE 4.46

/* The entry that any shot of this T has to beat, or NULL. */
static const ranked_design *last_to_beat(const mount_search *s, int ticks)
{
    const ranking *best = s->best;
    if (best->counts_are_fixed)
        return tnt_mount_rival(best, &(proposal){.count = s->counts.min, .ticks = ticks});
    return best->count == best->top ? &best->entries[best->top - 1] : NULL;
}

/* INFINITY unless this is what is minimized. */
static double cost_to_beat(const arc_bounds *b, const mount_search *s, objective which)
{
    const ranked_design *last = last_to_beat(s, b->ticks);
    return s->minimize == which && last && !last->key.missed ? last->key.cost : INFINITY;
}

static double most_charges_of(const arc_bounds *b, const mount_search *s)
{
    const ranking *best = s->best;
    double most = cost_to_beat(b, s, MINIMIZE_CHARGES);
    for (size_t i = best->count; s->skips_ties && i-- > 0 && best->entries[i].key.cost == most;)
        most--;
    return lesser(most, s->counts.max);
}

static double figure_to_beat(const arc_bounds *b, const mount_search *s, objective which)
{
    return cost_to_beat(b, s, which) * FIGURE_RESOLUTION + HEIGHT_SLACK;
}

static double window_of(const arc_bounds *b, const mount_search *s)
{
    if (s->takes_misses)
        return lesser(s->best->count > 0 ? s->best->entries[0].miss : s->longest_miss, s->window);
    return lesser((cost_to_beat(b, s, MINIMIZE_MISS) + 1) * MISS_RESOLUTION, s->window);
}

/* ---- Heights ---- */

/* A flight that ends no lower than `landing` and stays under `top` must start this steeply, since a
 * flatter one would have to start higher. */
static double least_lift_under(const arc_bounds *b, const flight_law *law, double landing,
                               double top)
{
    double lift = 0;
    for (int tick = 1; tick < b->ticks; tick++) {
        flight_terms then = tnt_flight_terms(law, tick);
        lift = greater(lift,
                       (landing - b->terms.drop + then.drop - top) / (b->terms.reach - then.reach));
    }
    return lift;
}

/* An apex to beat is a ceiling. */
static void bound_climbs(arc_bounds *b, const mount_search *s)
{
    const cannon *gun = s->problem->gun;
    double reach = b->terms.reach;
    double top = lesser(s->heights.hi, figure_to_beat(b, s, MINIMIZE_APEX)) + SLACK;
    b->headroom = top - s->target->lo.y;
    b->height = clamp(b->headroom, 0, s->target->hi.y - s->target->lo.y);
    b->goal.hi.y =
        clamp(top, s->target->lo.y, s->target->hi.y) - s->moves.lo.y - s->home.y - b->terms.drop;
    double lowest = greater(s->target->lo.y, gun->spec->ground - 1);
    span landings = {lowest - s->moves.hi.y - s->home.y - b->terms.drop - b->window,
                     b->goal.hi.y + lesser(b->window, greater(top - s->target->hi.y, 0))};
    double from_lowest_site = greater(landings.lo + s->moves.hi.y - s->moves.lo.y, 0);
    landings.hi = lesser(landings.hi, from_lowest_site + 2 * b->window + 1 +
                                          (LEAST_LIFT + MOST_FREE_LIFT) * reach);
    double least = isinf(top) ? 0 : least_lift_under(b, &gun->law, lowest - b->window, top);
    for (int level = LOWEST_LEVEL; level <= STEPS_PER_CELL; level++) {
        double start = (double)(level % STEPS_PER_CELL) / STEPS_PER_CELL;
        double room = top - (s->home.y + s->moves.lo.y + start);
        double most = isinf(top) ? INFINITY : tnt_flight_lift_under(&gun->law, room, b->ticks);
        b->climbs[level] =
            common_span((span){landings.lo - start, landings.hi - start},
                        (span){greater(least, TNT_GRAVITY - SLACK) * reach, most * reach});
    }
    double short_by = greater(-b->headroom, 0);
    b->level_window = sqrt(greater(square(b->window) - square(short_by), 0));
}

/* How far it has to fly along a level axis, whichever way, from anywhere in the site. */
static span level_flight(const arc_bounds *b, int axis)
{
    double lo = b->goal.lo.axis[axis] - b->level_window - 1;
    double hi = b->goal.hi.axis[axis] + b->level_window;
    return (span){outside(0, lo, hi), greater(-lo, hi)};
}

static void find_ways_out(arc_bounds *b, const allowed_pieces *allowed, int side)
{
    int axis = side / 2;
    span flight = level_flight(b, axis);
    bool may_be_faster = flight.hi >= level_flight(b, AXIS_Z - axis).lo;
    double speed = copysign(flight.lo / b->terms.reach, b->goal.hi.axis[axis]);
    for (int face = 0; face < STEPS_PER_CELL; face++) {
        seat_coordinate wall = {0, (int8_t)(side % 2 ? 1 : -1), (int8_t)face};
        b->leaving[side][face] = 0;
        for (level_set left = may_be_faster ? allowed->walled[side][face] : 0; left;
             left &= left - 1) {
            int level = __builtin_ctzll(left);
            seat_coordinate height = {.step = (int8_t)level};
            double least = b->terms.reach * tnt_least_lift(allowed, height, axis, wall, speed);
            span climb = common_span(b->climbs[level], (span){least, INFINITY});
            if (!is_empty_span(climb)) {
                b->leaving[side][face] |= (level_set)1 << level;
                b->climb = span_of_both(b->climb, climb);
            }
        }
    }
}

static bool bound_heights(arc_bounds *b, mount_search *s)
{
    s->work += 500;
    if (figure_to_beat(b, s, MINIMIZE_APEX) < s->target->lo.y - b->window + NEGLIGIBLE_HEIGHT)
        return false;
    bound_climbs(b, s);
    b->climb = NO_SPAN;
    for (int side = 0; side < SIDES; side++)
        if (side / 2 != AXIS_Y)
            find_ways_out(b, &s->problem->site.allowed, side);
    return !is_empty_span(b->climb);
}

/* ---- Distances ---- */

/* For each block of flight. The push turns as 1 / R, and weakens as 1 / (8 - R). */
static double sensitivity_at(double distance)
{
    return NUDGE_MARGIN * TNT_OFFSET_NUDGE *
           sqrt(2 / square(distance) + 1 / square(BLAST_REACH - distance));
}

/* The distance towards `end` beyond which it is more than `most`. */
static double last_steady_distance(double end, double most)
{
    double within = STEADIEST_DISTANCE;
    for (int halving = 0; halving < 12; halving++) {
        double middle = (within + end) / 2;
        *(sensitivity_at(middle) <= most ? &within : &end) = middle;
    }
    return end;
}

static bool bound_distances(arc_bounds *b, const mount_search *s)
{
    span x = level_flight(b, AXIS_X);
    span z = level_flight(b, AXIS_Z);
    span flight = {vec3_length(vec3_of(x.lo, b->climb.lo, z.lo)),
                   vec3_length(vec3_of(x.hi, b->climb.hi, z.hi))};
    b->most_charges = most_charges_of(b, s);
    b->most_sensitivity = figure_to_beat(b, s, MINIMIZE_SENSITIVITY);
    double strongest = b->terms.reach * b->most_charges;
    b->distances =
        common_span(s->problem->distance, (span){SLACK, BLAST_REACH * (1 - flight.lo / strongest)});
    if (isfinite(b->most_sensitivity) && b->depth == 0) {
        double most = b->most_sensitivity / flight.lo;
        if (sensitivity_at(STEADIEST_DISTANCE) > most)
            return false;
        b->distances = common_span(b->distances, (span){last_steady_distance(0, most),
                                                        last_steady_distance(BLAST_REACH, most)});
    }
    /* A charge is at least a block away, and pushes by less than 1. */
    b->scales = (span){flight.lo / b->distances.hi, lesser(flight.hi / b->distances.lo, strongest)};
    return !is_empty_span(b->distances) && !is_empty_span(b->scales);
}

bool tnt_arc_bounds_init(arc_bounds *b, mount_search *s, int ticks)
{
    box3 landings = tnt_mount_landings(s);
    b->ticks = ticks;
    b->terms = tnt_flight_terms(&s->problem->gun->law, ticks);
    b->goal = box_moved(&landings, vec3_sub(vec3_of(0, -b->terms.drop, 0), s->home));
    b->window = window_of(b, s);
    b->depth = tnt_deepest_landing(s);
    return bound_heights(b, s) && bound_distances(b, s);
}

bool tnt_arc_bounds_tighten(arc_bounds *b, mount_search *s)
{
    s->work += 20;
    b->window = window_of(b, s);
    b->level_window = lesser(b->level_window, b->window);
    return (s->minimize != MINIMIZE_APEX || bound_heights(b, s)) && bound_distances(b, s);
}
