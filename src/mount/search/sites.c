/* Moving a mount by whole cells moves its landing by as much. So a range of sites only widens the
 * target, and each proposal is given a site from which it hits. */
#include "mount/search/search.h"

/* No mount reaches further than this from its site. */
#define MOUNT_RADIUS 12.0

/* A large prime, which scatters the numbers in a row over any smaller count. */
#define SCATTER UINT64_C(2654435761)

void tnt_mount_stand_at(mount_problem *p, vec3 cell)
{
    p->site.cell = cell;
    p->site.world = box_moved(&p->world, vec3_scale(cell, -1));
}

box3 tnt_mount_landings(const mount_search *s)
{
    return (box3){vec3_sub(s->target->lo, s->moves.hi), vec3_sub(s->target->hi, s->moves.lo)};
}

static bool keep_within_heights(const mount_search *s, motion launch, int ticks, box3 *moves)
{
    if (s->moves.lo.y == s->moves.hi.y || (isinf(s->heights.lo) && isinf(s->heights.hi)))
        return true;
    span flown = tnt_flight_heights(&s->problem->gun->law, launch, ticks);
    moves->lo.y = greater(moves->lo.y, ceil(s->heights.lo - HEIGHT_SLACK - flown.lo));
    moves->hi.y = lesser(moves->hi.y, floor(s->heights.hi + HEIGHT_SLACK - flown.hi));
    return moves->lo.y <= moves->hi.y;
}

/* `exact` are the moves, whole or not, that would leave no miss. */
static vec3 truest_move(const box3 *exact, const box3 *moves)
{
    vec3 move = vec3_floor(box_nearest(exact, VEC3_ZERO));
    for (int axis = 0; axis < AXES; axis++) {
        double below = move.axis[axis];
        move.axis[axis] += outside(below + 1, exact->lo.axis[axis], exact->hi.axis[axis]) <
                           outside(below, exact->lo.axis[axis], exact->hi.axis[axis]);
    }
    return box_nearest(moves, move);
}

/* The whole moves along one axis that keep the miss within the window, with the others as they
 * are. */
static span moves_along(int axis, vec3 move, const box3 *exact, const box3 *moves, double window)
{
    vec3 gap = vec3_sub(move, box_nearest(exact, move));
    gap.axis[axis] = 0;
    double slack = sqrt(greater(square(window) - vec3_dot(gap, gap), 0));
    span along = {greater(ceil(exact->lo.axis[axis] - slack), moves->lo.axis[axis]),
                  lesser(floor(exact->hi.axis[axis] + slack), moves->hi.axis[axis])};
    return span_including(along, move.axis[axis]);
}

static vec3 shortest_move(vec3 move, const box3 *exact, const box3 *moves, double window)
{
    for (int axis = 0; axis < AXES; axis++) {
        span along = moves_along(axis, move, exact, moves, window);
        move.axis[axis] = clamp(0, along.lo, along.hi);
    }
    return move;
}

static vec3 scattered_move(vec3 move, const box3 *exact, const box3 *moves, double window,
                           uint64_t turn)
{
    uint64_t digits = (uint32_t)(turn * SCATTER) >> 4;
    for (int axis = 0; axis < AXES; axis++) {
        span along = moves_along(axis, move, exact, moves, window);
        uint64_t count = (uint64_t)(along.hi - along.lo) + 1;
        move.axis[axis] = along.lo + (double)(digits % count);
        digits /= count;
    }
    return move;
}

static bool may_be_cramped(const mount_search *s, vec3 move)
{
    box3 inland = box_grown(&s->problem->world, -MOUNT_RADIUS);
    return spec_has_terrain(s->problem->gun->spec) || s->problem->gun->spec->mount.is_wired ||
           box_distance(&inland, vec3_add(s->home, move)) > 0;
}

size_t tnt_choose_moves(const mount_search *s, motion launch, int ticks, vec3 landing,
                        vec3 chosen[MOST_MOVES])
{
    box3 moves = s->moves;
    box3 exact = box_moved(s->target, vec3_scale(landing, -1));
    if (!keep_within_heights(s, launch, ticks, &moves))
        return 0;
    vec3 truest = chosen[0] = truest_move(&exact, &moves);
    if (box_distance(&exact, truest) > s->window || s->takes_misses)
        return s->takes_misses;
    if (s->minimize != MINIMIZE_MISS)
        chosen[0] = shortest_move(truest, &exact, &moves, s->window);
    if (!may_be_cramped(s, chosen[0]))
        return 1;
    chosen[1] = scattered_move(truest, &exact, &moves, s->window, s->work);
    return vec3_equal(chosen[0], chosen[1]) ? 1 : 2;
}

static vec3 halved(vec3 move)
{
    return vec3_of(trunc(move.x / 2), trunc(move.y / 2), trunc(move.z / 2));
}

/* A wide range is only sampled, so the parts of it ever nearer home are searched again. Once the
 * ranking is full, they stop at its cost. */
void tnt_search_sites(mount_search *s)
{
    box3 range = s->moves;
    uint64_t limit = s->work_limit;
    for (; has_range(s) && !s->cancelled;
         s->moves = (box3){halved(s->moves.lo), halved(s->moves.hi)}) {
        s->work_limit = s->work + (s->work < limit ? (limit - s->work) / 2 : 0);
        tnt_search_mounts(s);
        s->ran_out |= s->work >= s->work_limit;
    }
    s->work_limit = limit;
    tnt_search_mounts(s);
    s->ran_out |= s->work >= limit;
    s->moves = range;
}
