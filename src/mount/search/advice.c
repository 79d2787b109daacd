/* How far a site would have to move for a mount to hit. */
#include "mount/search/search.h"

/* A site may sink to the bottom of the world, but goes only a few cells any other way. */
#define FEW_CELLS 4.0

/* Building higher or lower is the simplest advice, so it is worth this many more cells. */
#define VERTICAL_BONUS 1.0

enum { TRIAL_SHARE = 16 };

/* The moves allowed, and those up to `by` cells beyond them that are within `reach`. Only the spec
 * may put a site under the ground. */
static box3 moves_beyond(const mount_search *asked, const box3 *reach, double by)
{
    const mount_problem *p = asked->problem;
    box3 room = box_moved(&p->world, vec3_scale(asked->home, -1));
    room.lo.y = clamp(ceil(p->gun->spec->ground) - asked->home.y, room.lo.y, asked->moves.lo.y);
    vec3 lo = vec3_add(asked->moves.lo, box_nearest(reach, vec3_of(-by, -by, -by)));
    vec3 hi = vec3_add(asked->moves.hi, box_nearest(reach, vec3_of(by, by, by)));
    return (box3){box_nearest(&room, lo), box_nearest(&room, hi)};
}

static void search_once(mount_search *s)
{
    tnt_search_mounts(s);
}

static bool hits(mount_search trial, ranking *found)
{
    trial.best = found;
    trial.minimize = trial.minimize == MINIMIZE_MISS || has_figure(trial.minimize)
                         ? MINIMIZE_CHARGES
                         : trial.minimize;
    found->count = 0;
    if (trial.puts_off_trials)
        tnt_search_mounts(&trial);
    else
        tnt_search_then_try(&trial, search_once);
    return found->count > 0;
}

/* Searches a site as if it alone had been given, which is what makes the advice true. */
static bool hits_from(const mount_search *asked, vec3 site, ranking *found, site_advice *advice)
{
    mount_search alone = *asked;
    alone.home = site;
    alone.moves = (box3){VEC3_ZERO, VEC3_ZERO};
    if (!hits(alone, found))
        return false;
    vec3 move = vec3_sub(site, asked->home);
    *advice = (site_advice){site, vec3_sub(move, box_nearest(&asked->moves, move)),
                            found->entries[0].plan.counts[0]};
    return true;
}

static bool hits_within(const mount_search *asked, box3 moves, ranking *found, site_advice *advice)
{
    mount_search ranged = *asked;
    ranged.moves = moves;
    ranged.puts_off_trials = true;
    ranged.work_limit /= TRIAL_SHARE;
    if (!hits(ranged, found))
        return false;
    vec3 move = ((const ranked_mount *)found->entries[0].detail)->shot.move;
    return hits_from(asked, vec3_add(asked->home, move), found, advice);
}

static double cells_moved(const site_advice *advice)
{
    vec3 by = vec3_abs(advice->by);
    return greater(by.y, greater(by.x, by.z));
}

/* Bisects for the least move within `reach` of up to `most` cells. */
static bool find_least_move(const mount_search *asked, box3 reach, double most, ranking *found,
                            site_advice *advice)
{
    if (most < 1 || !hits_within(asked, moves_beyond(asked, &reach, most), found, advice))
        return false;
    for (double too_few = 0; too_few + 1 < cells_moved(advice);) {
        double by = floor((too_few + cells_moved(advice)) / 2);
        if (!hits_within(asked, moves_beyond(asked, &reach, by), found, advice))
            too_few = by;
    }
    return true;
}

/* `most` is negative to sink. The bisection's brief trials overlook the last sites that hit, which
 * take many charges, so those are searched one by one. */
static bool find_least_vertical_move(const mount_search *asked, double most, ranking *found,
                                     site_advice *advice)
{
    box3 reach = {vec3_of(0, lesser(most, 0), 0), vec3_of(0, greater(most, 0), 0)};
    vec3 step = vec3_of(0, copysign(1, most), 0);
    if (!find_least_move(asked, reach, fabs(most), found, advice))
        return false;
    while (cells_moved(advice) > 1)
        if (!hits_from(asked, vec3_sub(advice->site, step), found, advice))
            break;
    return true;
}

static bool find_site(const mount_search *asked, ranking *found, site_advice *advice)
{
    const mount_problem *p = asked->problem;
    double depth = p->world.hi.y - p->world.lo.y;
    bool has_advice = find_least_vertical_move(asked, -depth, found, advice);
    double most = has_advice ? greater(cells_moved(advice) - 1, 0) : depth;
    has_advice |=
        find_least_vertical_move(asked, lesser(most, FEW_CELLS + VERTICAL_BONUS), found, advice);
    box3 around = {vec3_of(-FEW_CELLS, -depth, -FEW_CELLS),
                   vec3_of(FEW_CELLS, FEW_CELLS, FEW_CELLS)};
    most = has_advice ? lesser(cells_moved(advice) - 1 - VERTICAL_BONUS, FEW_CELLS) : depth;
    return find_least_move(asked, around, most, found, advice) || has_advice;
}

/* Of wired cannons, only the one at the site to be named is tried, unless that fails. */
bool tnt_advise_site(const mount_search *asked, ranking *found, site_advice *advice)
{
    mount_search untried = *asked;
    untried.puts_off_trials = true;
    if (asked->problem->is_tuning || !find_site(&untried, found, advice))
        return false;
    return !asked->problem->site.is_wired || hits_from(asked, advice->site, found, advice) ||
           find_site(asked, found, advice);
}
