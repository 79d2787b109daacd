/* After the last blast the formulas hold again until the projectile meets something. They skip the
 * flights that cannot come near, and the replay plays the rest. */
#include "solve/staged/parts.h"

#include "shot/changes.h"

#include <limits.h>

/* A slide on the ground covers less than this many times the move that began it. */
#define SLIDE_LENGTH 3.2

enum { NEVER = INT_MAX, STEPS_PER_LOOK = 6, SLIDE_TICKS = 10 };

typedef struct {
    const prospect *hope;
    double limit;
    double nearest; /* Of the landings seen, by the formulas or the replay. */
    int nearest_ticks;
} outlook;

static void note_landing(const staged_search *s, outlook *seen, double miss, int ticks)
{
    if (miss >= seen->nearest)
        return;
    prospect timed = *seen->hope;
    timed.ticks = ticks;
    timed.change_cost += move_cost(ticks_now(s->problem.gun), ticks);
    bool ticks_cost =
        s->problem.minimize == MINIMIZE_TICKS || s->problem.minimize == MINIMIZE_CHANGES;
    if (ticks_cost && tnt_staged_cutoff(s, &timed) < 0)
        return;
    seen->nearest = miss;
    seen->nearest_ticks = ticks;
}

/* Whether a box of places has one within `limit` of the target. */
static bool comes_within(const box3 *places, const box3 *target, double limit)
{
    vec3 gap;
    for (int axis = 0; axis < AXES; axis++)
        gap.axis[axis] = gap_on_axis(places, target, axis);
    return vec3_dot(gap, gap) <= square(limit);
}

static box3 box_between(vec3 a, vec3 b)
{
    box3 box = {a, a};
    box_include(&box, b);
    return box;
}

/* Blocks and water only take speed away, so whatever is in the way the projectile stays in this. */
static box3 room_left(const flight_law *law, const entity *e, double ground)
{
    box3 room =
        box_between(e->position, vec3_add_scaled(e->position, law->full_reach, e->velocity));
    room.lo.y = e->position.y >= ground ? ground : -INFINITY;
    return room;
}

/* How many times the move that meets the ground it covers, from the start of that move. */
static double moves_after_impact(tnt_projectile type)
{
    return type == TNT_PRIMED_TNT ? SLIDE_LENGTH : is_thrown(type) ? 0 : 1;
}

/* Wherever a shot ends that comes down on the ground in this move. */
static box3 landing_room(tnt_projectile type, vec3 from, vec3 move, double ground)
{
    if (is_thrown(type))
        return (box3){from, from};
    vec3 end = vec3_add_scaled(from, moves_after_impact(type), move);
    vec3 touch = vec3_add(from, move);
    end.y = touch.y = ground;
    return box_between(touch, end);
}

/* Until it meets a wall the projectile keeps its heading. Whether a box is over `limit` to one
 * side. */
static bool passes_by(const entity *e, const box3 *box, double limit)
{
    vec3 side = vec3_of(-e->velocity.z, 0, e->velocity.x);
    vec3 left = vec3_sub(box_corner(box, side), e->position);
    vec3 right = vec3_sub(box_corner(box, vec3_scale(side, -1)), e->position);
    double width = limit * vec3_length(side);
    return left.x * side.x + left.z * side.z < -width ||
           right.x * side.x + right.z * side.z > width;
}

/* A flight's height is concave, so the ends of a leap are its lowest points. */
int tnt_staged_leap(const staged_search *s, motion *flight, double way, int most_ticks)
{
    const flight_law *law = &s->problem.gun->law;
    const world *w = &s->firing.world;
    double lowest = w->ground + formula_error(flight->position);
    double speed = level_distance(flight->velocity, VEC3_ZERO);
    if (has_blocks(w->blocks)) {
        box3 blocks = box_grown(&w->blocks->cells, BLOCK_REACH);
        way = lesser(way, level_gap(&blocks, flight->position));
    }
    int ticks = 0;
    for (int i = LEAP_COUNT; i-- > 0 && flight->position.y >= lowest;) {
        flight_terms leap = s->leaps[i];
        if (ticks + (1 << i) > most_ticks || speed * leap.reach >= way ||
            flight->position.y + flight->velocity.y * leap.reach + leap.drop < lowest)
            continue;
        flight->position = vec3_add_scaled(flight->position, leap.reach, flight->velocity);
        flight->position.y += leap.drop;
        flight->velocity = vec3_scale(flight->velocity, leap.decay);
        flight->velocity.y -= law->terminal * (1 - leap.decay);
        way -= speed * leap.reach;
        speed *= leap.decay;
        ticks += 1 << i;
    }
    return ticks;
}

/* What a flight is checked against, with the formulas' error allowed for. */
typedef struct {
    double error;
    double limit;
    bool meets_blocks;
    box3 blocks;
} margins;

/* For the move that reaches the ground. True if the replay has to play it; otherwise
 * notes about where it ends. */
static bool landing_is_in_doubt(staged_search *s, outlook *seen, const margins *m, motion last,
                                int tick)
{
    const world *w = &s->firing.world;
    const arc_table *arcs = &s->problem.arcs;
    const box3 *target = s->search.shortlist.target;
    box3 slide = landing_room(w->watched->type, last.position, last.velocity, w->ground);
    box3 around = box_grown(&slide, m->error);
    if (last.position.y + last.velocity.y > w->ground - m->error ||
        comes_within(&slide, target, m->limit) ||
        (m->meets_blocks && boxes_overlap(&around, &m->blocks)))
        return true;
    vec3 end = vec3_add_scaled(last.position, moves_after_impact(w->watched->type), last.velocity);
    end.y = w->ground;
    int rests = ends_on_impact(s->problem.gun->spec) ? tick : tick + SLIDE_TICKS;
    note_landing(s, seen, box_distance(target, end), (int)arcs->ticks[tnt_arcs_find(arcs, rests)]);
    return false;
}

/* The first tick in which the projectile may be within `limit` of the target, or touch a block. */
static int next_tick_in_doubt(staged_search *s, outlook *seen)
{
    const cannon *gun = s->problem.gun;
    const arc_table *arcs = &s->problem.arcs;
    const box3 *target = s->search.shortlist.target;
    world *w = &s->firing.world;
    vec3 at = w->watched->position;
    double error = formula_error(at);
    box3 room = room_left(&gun->law, w->watched, w->ground);
    w->steps += STEPS_PER_LOOK;
    margins m = {.error = error, .limit = seen->limit + error};
    double widest = greater(m.limit, seen->nearest);
    m.blocks = box_grown(&w->blocks->cells, BLOCK_REACH);
    /* A move goes one axis at a time, which takes it aside by up to half its length. */
    m.meets_blocks = has_blocks(w->blocks) &&
                     !passes_by(w->watched, &m.blocks,
                                level_distance(w->watched->velocity, VEC3_ZERO) / 2 + error);
    if (!comes_within(&room, target, widest) ||
        (!m.meets_blocks && passes_by(w->watched, target, widest)))
        return NEVER;

    bool ends_in_air = !ends_on_impact(gun->spec);
    box3 near = box_grown(target, widest);
    span heights = {s->problem.heights.lo - error, s->problem.heights.hi + error};
    motion flight = {at, w->watched->velocity};
    int next = w->tick + 1 + tnt_staged_leap(s, &flight, level_gap(target, at) - widest, MAX_TICKS);
    w->steps += STEPS_PER_LOOK;
    size_t arc = tnt_arcs_find(arcs, next);
    arc += arcs->ticks[arc] < next;
    at = flight.position;
    vec3 move = vec3_scale(flight.velocity, s->leaps[0].reach);
    move.y += s->leaps[0].drop;
    double pull = gun->law.sink * (1 - gun->law.drag);
    double lowest = at.y == w->ground ? w->ground : w->ground + error;
    for (int tick = next; arc < arcs->count; tick++) {
        vec3 to = vec3_add(at, move);
        w->steps += tick % 2 != 0;
        if (m.meets_blocks) {
            box3 swept = box_between(at, to);
            if (boxes_overlap(&swept, &m.blocks))
                return tick;
        }
        if (to.y < w->ground + error && at.y > w->ground - error)
            return at.y < lowest || landing_is_in_doubt(s, seen, &m, (motion){at, move}, tick)
                       ? tick
                       : NEVER;
        if (to.y < heights.lo || to.y > heights.hi)
            break;
        bool is_allowed = tick == (int)arcs->ticks[arc];
        arc += is_allowed;
        if (is_allowed && (ends_in_air || s->aims_at_blocks) && box_holds(&near, to)) {
            double miss = box_distance(target, to);
            w->steps += tick % 2 == 0;
            if (miss <= m.limit && ends_in_air)
                return tick;
            note_landing(s, seen, miss, tick);
        }
        if (has_gone_by(&near, to, move))
            break;
        at = to;
        move = vec3_scale(move, gun->law.drag);
        move.y -= pull;
        lowest = w->ground + error;
    }
    return NEVER;
}

bool tnt_staged_may_end_within(staged_search *s, double miss)
{
    outlook seen = {.hope = &(prospect){0}, .limit = miss};
    return next_tick_in_doubt(s, &seen) != NEVER;
}

/* Whether the projectile's place now can be the landing of a design with this T. */
static bool has_landing(const staged_search *s, int ticks)
{
    const entity *e = s->firing.world.watched;
    return tnt_firing_has_arrived(&s->firing) &&
           (e->ending != TNT_EXPIRED || e->ending_tick == ticks);
}

static double figure_of(staged_search *s, span heights, double miss)
{
    const cannon *gun = s->firing.gun;
    if (s->problem.minimize != MINIMIZE_SENSITIVITY || miss > s->search.shortlist.tolerance)
        return greater(heights.hi - spec_start(gun->spec).y, 0);
    double sensitivity = tnt_sensitivity(gun, &s->nudged, &s->plan, NULL);
    s->firing.world.steps += s->nudged.world.steps;
    s->nudged.world.steps = 0;
    return sensitivity;
}

static void offer(staged_search *s, prospect hope, span heights, double miss)
{
    world *w = &s->firing.world;
    double figure = figure_of(s, heights, miss);
    hope.ticks = s->plan.ticks;
    /* A nudge may bring charges into reach, so the same shot with more of them may be steadier. */
    hope.figure = s->problem.minimize == MINIMIZE_APEX ? figure : 0;
    s->near_shots += miss <= tnt_shortlist_cutoff(&s->search.shortlist, &hope).miss;
    tnt_shortlist_admit(&s->search.shortlist, &s->plan, w->watched->position, figure);
    w->steps += STEPS_PER_LOOK;
}

double tnt_staged_finish(staged_search *s, span heights, const prospect *hope, double limit,
                         double start_limit)
{
    const problem *p = &s->problem;
    const arc_table *arcs = &p->arcs;
    shortlist *list = &s->search.shortlist;
    world *w = &s->firing.world;
    const entity *projectile = w->watched;
    int last_blast = w->tick + 1;
    int trusted_to = w->tick;
    outlook seen = {.hope = hope, .limit = limit, .nearest = start_limit};
    for (size_t arc = tnt_arcs_find(arcs, last_blast); arc < arcs->count; arc++) {
        int ticks = (int)arcs->ticks[arc];
        while (w->tick < ticks && projectile->count > 0 && trusted_to != NEVER) {
            if (w->tick >= trusted_to)
                trusted_to = next_tick_in_doubt(s, &seen);
            if (trusted_to != NEVER)
                tnt_firing_tick(&s->firing, &heights);
        }
        if (trusted_to == NEVER || ticks < last_blast || !problem_allows_heights(p, heights))
            break;
        double miss = box_distance(list->target, projectile->position);
        if (has_landing(s, ticks))
            note_landing(s, &seen, miss, ticks);
        if (miss <= limit && has_landing(s, ticks)) {
            s->plan.ticks = ticks;
            offer(s, *hope, heights, miss);
        }
        /* Its later T rank behind, unless one of them is the T as built. */
        if (projectile->count == 0 && !(ticks < ticks_now(p->gun)))
            break;
    }
    s->plan.ticks = seen.nearest_ticks;
    return seen.nearest;
}
