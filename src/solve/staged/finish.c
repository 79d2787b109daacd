/* After the last blast the formulas hold again until the projectile meets something. They skip the
 * flights that cannot come near, and the replay plays the rest. */
#include "solve/staged/parts.h"

#include "shot/changes.h"

#include <limits.h>

/* The game drops tiny moves, and far from the origin it rounds coarsely. */
#define FORMULA_ERROR 0.005
#define RELATIVE_ERROR 1e-10
/* A slide on the ground covers less than this many times the move that began it. */
#define SLIDE_LENGTH 3.2
/* No block is touched by an entity whose feet are further than this from its cell's corner. */
#define BLOCK_REACH 2.5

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
        gap.axis[axis] = greater(greater(target->lo.axis[axis] - places->hi.axis[axis],
                                         places->lo.axis[axis] - target->hi.axis[axis]),
                                 0);
    return vec3_dot(gap, gap) <= square(limit);
}

static box3 box_between(vec3 a, vec3 b)
{
    box3 box = {a, a};
    box_include(&box, b);
    return box;
}

static bool holds(const box3 *box, vec3 at)
{
    return at.x >= box->lo.x && at.x <= box->hi.x && at.z >= box->lo.z && at.z <= box->hi.z &&
           at.y >= box->lo.y && at.y <= box->hi.y;
}

/* Blocks and water only take speed away, so whatever is in the way the projectile stays in this. */
static box3 room_left(const flight_law *law, const entity *e, double ground)
{
    box3 room =
        box_between(e->position, vec3_add_scaled(e->position, law->full_reach, e->velocity));
    room.lo.y = e->position.y >= ground ? ground : -INFINITY;
    return room;
}

/* Without walls the projectile keeps its heading. Whether the target is over `limit` to one side.
 */
static bool passes_by(const entity *e, const box3 *target, double limit)
{
    vec3 side = vec3_of(-e->velocity.z, 0, e->velocity.x);
    vec3 left = vec3_sub(box_corner(target, side), e->position);
    vec3 right = vec3_sub(box_corner(target, vec3_scale(side, -1)), e->position);
    double width = limit * vec3_length(side);
    return left.x * side.x + left.z * side.z < -width ||
           right.x * side.x + right.z * side.z > width;
}

/* How many times the move that meets the ground it covers, from the start of that move. */
static double moves_after_impact(tnt_projectile type)
{
    return type == TNT_PRIMED_TNT ? SLIDE_LENGTH : is_thrown(type) ? 0 : 1;
}

/* Wherever a shot ends that comes down on the ground in this move. */
static box3 landing_room(vec3 from, vec3 move, double ground)
{
    vec3 end = vec3_add_scaled(from, SLIDE_LENGTH, move);
    end.y = ground;
    return box_between(from, end);
}

/* The first tick in which the projectile may be within `limit` of the target, or touch a block. */
static int next_tick_in_doubt(staged_search *s, size_t arc, outlook *seen)
{
    const cannon *gun = s->problem.gun;
    const arc_table *arcs = &s->problem.arcs;
    const box3 *target = s->search.shortlist.target;
    world *w = &s->firing.world;
    vec3 at = w->watched->position;
    double error = FORMULA_ERROR + RELATIVE_ERROR * (fabs(at.x) + fabs(at.y) + fabs(at.z));
    box3 room = room_left(&gun->law, w->watched, w->ground);
    w->steps += STEPS_PER_LOOK;
    double limit = seen->limit + error;
    double widest = greater(limit, seen->nearest);
    bool meets_blocks = has_blocks(w->blocks);
    if (!comes_within(&room, target, widest) ||
        (!meets_blocks && passes_by(w->watched, target, widest)))
        return NEVER;

    bool ends_in_air = !ends_on_impact(gun->spec);
    box3 blocks = box_grown(&w->blocks->cells, BLOCK_REACH);
    box3 near = box_grown(target, widest);
    span heights = {s->problem.heights.lo - error, s->problem.heights.hi + error};
    vec3 move = vec3_scale(w->watched->velocity, s->one_tick.reach);
    move.y += s->one_tick.drop;
    double pull = gun->law.sink * (1 - gun->law.drag);
    double lowest = at.y == w->ground ? w->ground : w->ground + error;
    for (int tick = w->tick + 1; arc < arcs->count; tick++) {
        vec3 to = vec3_add(at, move);
        w->steps += tick % 2 != 0;
        if (meets_blocks) {
            box3 swept = box_between(at, to);
            if (boxes_overlap(&swept, &blocks))
                return tick;
        }
        if (to.y < w->ground + error && at.y > w->ground - error) {
            box3 slide = landing_room(at, move, w->ground);
            if (at.y < lowest || to.y > w->ground - error || comes_within(&slide, target, limit))
                return tick;
            box3 around = box_grown(&slide, error);
            if (meets_blocks && boxes_overlap(&around, &blocks))
                return tick;
            vec3 end = vec3_add_scaled(at, moves_after_impact(w->watched->type), move);
            end.y = w->ground;
            note_landing(
                s, seen, box_distance(target, end),
                (int)arcs->ticks[tnt_arcs_find(arcs, ends_in_air ? tick + SLIDE_TICKS : tick)]);
            return NEVER;
        }
        if (to.y < heights.lo || to.y > heights.hi)
            break;
        bool is_allowed = tick == (int)arcs->ticks[arc];
        arc += is_allowed;
        if (is_allowed && ends_in_air && holds(&near, to)) {
            double miss = box_distance(target, to);
            if (miss <= limit)
                return tick;
            note_landing(s, seen, miss, tick);
        }
        /* It is falling, and below the target already. */
        if (to.y < near.lo.y && move.y < 0)
            break;
        at = to;
        move = vec3_scale(move, gun->law.drag);
        move.y -= pull;
        lowest = w->ground + error;
    }
    return NEVER;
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
                trusted_to = next_tick_in_doubt(s, arc, &seen);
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
            tnt_shortlist_admit(list, &s->plan, projectile->position, figure_of(s, heights, miss));
            w->steps += STEPS_PER_LOOK;
        }
        /* Its later T rank behind, unless one of them is the T as built. */
        if (projectile->count == 0 && !(ticks < ticks_now(p->gun)))
            break;
    }
    s->plan.ticks = seen.nearest_ticks;
    return seen.nearest;
}
