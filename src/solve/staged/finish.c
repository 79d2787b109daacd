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

enum { NEVER = INT_MAX, STEPS_PER_LOOK = 6 };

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

/* Blocks and water only take speed away, so whatever is in the way the projectile stays in this. */
static box3 room_left(const flight_law *law, const entity *e, double ground)
{
    box3 room =
        box_between(e->position, vec3_add_scaled(e->position, law->full_reach, e->velocity));
    room.lo.y = e->position.y >= ground ? ground : -INFINITY;
    return room;
}

/* Wherever a shot ends that comes down on the ground in this move. */
static box3 landing_room(vec3 from, vec3 move, double ground)
{
    vec3 end = vec3_add_scaled(from, SLIDE_LENGTH, move);
    end.y = ground;
    return box_between(from, end);
}

/* The first tick in which the projectile may be within `limit` of the target, or touch a block. */
static int next_tick_in_doubt(staged_search *s, size_t arc, double limit)
{
    const cannon *gun = s->problem.gun;
    const arc_table *arcs = &s->problem.arcs;
    const box3 *target = s->search.shortlist.target;
    world *w = &s->firing.world;
    vec3 at = w->watched->position;
    double error = FORMULA_ERROR + RELATIVE_ERROR * (fabs(at.x) + fabs(at.y) + fabs(at.z));
    box3 room = room_left(&gun->law, w->watched, w->ground);
    w->steps += STEPS_PER_LOOK;
    limit += error;
    if (!comes_within(&room, target, limit))
        return NEVER;

    bool meets_blocks = has_blocks(w->blocks);
    bool ends_in_air = !ends_on_impact(gun->spec);
    box3 blocks = box_grown(&w->blocks->cells, BLOCK_REACH);
    box3 near = box_grown(target, limit);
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
            return meets_blocks && boxes_overlap(&around, &blocks) ? tick : NEVER;
        }
        if (tick == (int)arcs->ticks[arc]) {
            if (ends_in_air && to.x >= near.lo.x && to.x <= near.hi.x &&
                box_distance(target, to) <= limit)
                return tick;
            arc++;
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

static prospect at_ticks(const staged_search *s, prospect hope, int ticks)
{
    hope.ticks = ticks;
    hope.change_cost += move_cost(ticks_now(s->problem.gun), ticks);
    return hope;
}

double tnt_staged_finish(staged_search *s, span heights, const prospect *hope, double limit)
{
    const problem *p = &s->problem;
    const arc_table *arcs = &p->arcs;
    shortlist *list = &s->search.shortlist;
    world *w = &s->firing.world;
    const entity *projectile = w->watched;
    int last_blast = w->tick + 1;
    int trusted_to = w->tick;
    int best_ticks = 0;
    double least = INFINITY;
    for (size_t arc = tnt_arcs_find(arcs, last_blast); arc < arcs->count; arc++) {
        int ticks = (int)arcs->ticks[arc];
        while (w->tick < ticks && projectile->count > 0 && trusted_to != NEVER) {
            if (w->tick >= trusted_to)
                trusted_to = next_tick_in_doubt(s, arc, limit);
            if (trusted_to != NEVER)
                tnt_firing_tick(&s->firing, &heights);
        }
        if (trusted_to == NEVER || ticks < last_blast || !problem_allows_heights(p, heights))
            break;
        double miss = box_distance(list->target, projectile->position);
        if (miss <= limit && has_landing(s, ticks)) {
            prospect timed = at_ticks(s, *hope, ticks);
            if (miss < least && tnt_staged_cutoff(s, &timed) >= 0) {
                least = miss;
                best_ticks = ticks;
            }
            s->plan.ticks = ticks;
            tnt_shortlist_admit(list, &s->plan, projectile->position);
            w->steps += STEPS_PER_LOOK;
        }
        /* Its later T rank behind, unless one of them is the T as built. */
        if (projectile->count == 0 && !(ticks < ticks_now(p->gun)))
            break;
    }
    s->plan.ticks = best_ticks;
    return least;
}
