/* How far a site would have to move for a mount to hit. */
#include "mount/search/search.h"

/* A site may sink to the bottom of the world, but goes only a few cells any other way. */
#define FEW_CELLS 4.0

enum { TRIAL_SHARE = 16 };

/* The moves allowed, and those up to `by` cells beyond them. Only the spec may put a site under the
 * ground. */
static box3 moves_beyond(const mount_search *asked, double by, double most_sideways)
{
    const mount_problem *p = asked->problem;
    double side = lesser(by, most_sideways);
    box3 room = box_moved(&p->world, vec3_scale(asked->home, -1));
    room.lo.y = clamp(ceil(p->gun->spec->ground) - asked->home.y, room.lo.y, asked->moves.lo.y);
    return (box3){box_nearest(&room, vec3_sub(asked->moves.lo, vec3_of(side, by, side))),
                  box_nearest(&room, vec3_add(asked->moves.hi, vec3_of(side, side, side)))};
}

static bool hits(mount_search *trial)
{
    trial->best->count = 0;
    tnt_search_mounts(trial);
    return trial->best->count > 0;
}

/* Searches these moves, and then the site found as if it alone had been given, which is what makes
 * the advice true. */
static bool hits_within(const mount_search *asked, box3 moves, ranking *found, site_advice *advice)
{
    mount_search alone = *asked;
    alone.best = found;
    alone.minimize = asked->minimize == MINIMIZE_MISS ? MINIMIZE_CHARGES : asked->minimize;
    mount_search ranged = alone;
    ranged.moves = moves;
    ranged.work_limit /= TRIAL_SHARE;
    if (!hits(&ranged))
        return false;
    vec3 move = ((const ranked_mount *)found->entries[0].detail)->shot.move;
    alone.home = vec3_add(asked->home, move);
    alone.moves = (box3){VEC3_ZERO, VEC3_ZERO};
    if (!hits(&alone))
        return false;
    *advice = (site_advice){alone.home, vec3_sub(move, box_nearest(&asked->moves, move)),
                            found->entries[0].plan.counts[0]};
    return true;
}

static double cells_moved(const site_advice *advice)
{
    vec3 by = vec3_abs(advice->by);
    return greater(by.y, greater(by.x, by.z));
}

/* Bisects for the least move of up to `most` cells. */
static bool find_least_move(const mount_search *asked, double most, double most_sideways,
                            ranking *found, site_advice *advice)
{
    if (most < 1 || !hits_within(asked, moves_beyond(asked, most, most_sideways), found, advice))
        return false;
    for (double too_few = 0; too_few + 1 < cells_moved(advice);) {
        double by = floor((too_few + cells_moved(advice)) / 2);
        if (!hits_within(asked, moves_beyond(asked, by, most_sideways), found, advice))
            too_few = by;
    }
    return true;
}

bool tnt_advise_site(const mount_search *asked, ranking *found, site_advice *advice)
{
    const mount_problem *p = asked->problem;
    double depth = p->world.hi.y - p->world.lo.y;
    if (p->is_tuning)
        return false;
    bool can_sink = find_least_move(asked, depth, 0, found, advice);
    double most = can_sink ? lesser(cells_moved(advice) - 1, FEW_CELLS) : depth;
    return find_least_move(asked, most, FEW_CELLS, found, advice) || can_sink;
}
