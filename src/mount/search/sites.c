/* Moving a mount by whole cells moves its landing by as much. So a range of sites only widens the
 * target, and each proposal is given a site from which it hits. */
#include "mount/search/pass.h"

/* No mount reaches further than this from its site. */
#define MOUNT_RADIUS 12.0

/* A large prime, which scatters the numbers in a row over any smaller count. */
#define SCATTER UINT64_C(2654435761)

void tnt_mount_stand_at(mount_problem *p, vec3 cell)
{
    p->site.cell = cell;
    p->site.world = box_moved(&p->world, vec3_scale(cell, -1));
    box3 around = box_grown(&(box3){cell, cell}, 2 * MOUNT_RADIUS);
    p->site.is_near_terrain =
        has_blocks(&p->site.terrain) && boxes_overlap(&p->site.terrain.cells, &around);
}

box3 tnt_mount_landings(const mount_search *s)
{
    return (box3){vec3_sub(s->target->lo, s->moves.hi), vec3_sub(s->target->hi, s->moves.lo)};
}

/* Where there is no height to choose this only saves work, and the replay decides close cases. */
static bool keep_within_heights(const mount_search *s, motion launch, int ticks, box3 *moves)
{
    if (isinf(s->heights.lo) && isinf(s->heights.hi))
        return true;
    double slack = s->moves.lo.y == s->moves.hi.y ? HEIGHT_SLACK + s->window : HEIGHT_SLACK;
    span flown = tnt_flight_heights(&s->problem->gun->law, launch, ticks);
    moves->lo.y = greater(moves->lo.y, ceil(s->heights.lo - slack - flown.lo));
    moves->hi.y = lesser(moves->hi.y, floor(s->heights.hi + slack - flown.hi));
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

static vec3 lowest_move(vec3 move, const box3 *exact, box3 moves, double window)
{
    move.y = moves.hi.y = moves_along(AXIS_Y, move, exact, &moves, window).lo;
    return shortest_move(move, exact, &moves, window);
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
    chosen[0] = moves.lo;
    if (!has_range(s))
        return 1;
    vec3 truest = chosen[0] = truest_move(&exact, &moves);
    if (box_distance(&exact, truest) > s->window || s->takes_misses)
        return s->takes_misses;
    if (s->minimize == MINIMIZE_APEX)
        chosen[0] = lowest_move(truest, &exact, moves, s->window);
    else if (s->minimize != MINIMIZE_MISS)
        chosen[0] = shortest_move(truest, &exact, &moves, s->window);
    if (!may_be_cramped(s, chosen[0]))
        return 1;
    chosen[1] = scattered_move(truest, &exact, &moves, s->window, s->work);
    return vec3_equal(chosen[0], chosen[1]) ? 1 : 2;
}

/* Half as far from `anchor` on every side. */
static box3 halved_towards(const box3 *moves, const box3 *anchor)
{
    vec3 below = vec3_floor(vec3_scale(vec3_sub(anchor->lo, moves->lo), 0.5));
    vec3 above = vec3_floor(vec3_scale(vec3_sub(moves->hi, anchor->hi), 0.5));
    return (box3){vec3_sub(anchor->lo, below), vec3_add(anchor->hi, above)};
}

/* The column of sites that is nearest the target. */
static box3 nearest_column(const mount_search *s)
{
    vec3 move = vec3_floor(vec3_sub(box_nearest(s->target, s->home), s->home));
    move = box_nearest(&s->moves, move);
    return (box3){vec3_of(move.x, s->moves.lo.y, move.z), vec3_of(move.x, s->moves.hi.y, move.z)};
}

static bool search_until(mount_search *s, box3 moves, uint64_t work_limit)
{
    s->moves = moves;
    s->work_limit = work_limit;
    bool is_whole = tnt_search_mounts(s);
    s->ran_out |= s->work >= work_limit;
    return is_whole;
}

/* Each part may take half of the work that is left. */
static void close_in(mount_search *s, box3 moves, const box3 *anchor, uint64_t work_limit)
{
    for (; !(vec3_equal(moves.lo, anchor->lo) && vec3_equal(moves.hi, anchor->hi)) &&
           s->work < work_limit && !s->cancelled;
         moves = halved_towards(&moves, anchor))
        search_until(s, moves, s->work + (work_limit - s->work + 1) / 2);
}

/* A wide range is only sampled, so ever smaller parts of it are searched again: towards the target,
 * where the fewest charges are, and towards home, which wins ties. A full ranking cuts these short.
 * Home itself gets all the work that it would get alone. A column that has been swept to the end
 * needs none of that, unless blocks are in the way at some of its sites. */
void tnt_search_sites(mount_search *s)
{
    const box3 range = s->moves;
    const box3 home = {VEC3_ZERO, VEC3_ZERO};
    box3 column = nearest_column(s);
    uint64_t allowance = s->work_limit - s->work;
    bool is_swept = is_one_column(s) && tnt_suits_sweep(s);
    if (has_range(s) && search_until(s, range, s->work + (allowance + 1) / 2) && is_swept &&
        !has_blocks(&s->problem->site.terrain))
        return;
    if (!(is_swept && has_figure(s->minimize) && s->best->count > 0)) {
        uint64_t for_parts = s->work + allowance / 4;
        close_in(s, halved_towards(&range, &home), &home, for_parts);
        close_in(s, halved_towards(&range, &column), &column, for_parts);
    }
    search_until(s, home, s->work + allowance);
    s->moves = range;
}
