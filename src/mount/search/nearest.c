/* When nothing hits: the mount that comes nearest. */
#include "mount/search/pass.h"

/* The push of each charge at about the nearest that two seats can be. */
#define BEST_EFFICIENCY 0.8
#define LIFT_STEP 0.04
#define WIDENINGS 14

enum { NEAREST_SHARE = 16, WIDENING_SHARE = 128, WIRED_WIDENINGS = 3 };

/* Whether it has found the nearest miss, which it does unless that is wide. */
static bool sweep_for_nearest(mount_search *s)
{
    const double widest = 0.1 * box_distance(s->target, s->home);
    pass p;
    s->work_limit = s->work + s->options->work_limit / NEAREST_SHARE;
    while (s->window < widest && isfinite(tnt_sweep_width(s)) && s->work < s->work_limit &&
           !s->cancelled) {
        s->window *= 1.5;
        tnt_pass_begin(&p, s);
        tnt_sweep(&p, 1, SEATING_TIME);
        if (s->best->count > 0 && s->best->entries[0].miss <= s->window)
            return true;
    }
    return false;
}

static void widen(mount_search *s)
{
    const uint64_t least_work = 1000000;
    const uint64_t effort = s->problem->site.is_wired ? 4 : 1; /* It has more seats and feeds. */
    double distance = box_distance(s->target, s->home);
    s->takes_misses = true;
    double first_window = s->window = greater(s->window, 0.25);
    if (sweep_for_nearest(s))
        return;
    s->window = first_window;
    for (int i = 0; i < WIDENINGS && !s->cancelled; i++) {
        if (s->best->count > 0 && s->best->entries[0].miss <= s->window)
            break;
        s->least_lift = LEAST_LIFT + LIFT_STEP * (i + 1);
        double efficiency = BEST_EFFICIENCY * (1 - (double)i / WIDENINGS);
        s->longest_push = efficiency * s->counts.max;
        s->window = lesser(4 * s->window, 2 + 0.02 * lesser(distance, 36 * s->longest_push));
        s->work_limit = s->work + effort * (s->options->work_limit / WIDENING_SHARE + least_work);
        tnt_search_mounts(s);
    }
}

/* Wiring each nearer miss in turn would use the work up. So if the nearest mount makes no cannon,
 * only those that are about as near are wired. */
void tnt_search_nearest_mounts(mount_search *s)
{
    const mount_search asked = *s;
    s->puts_off_trials = true;
    widen(s);
    double nearest = s->best->count > 0 ? s->best->entries[0].miss : INFINITY;
    if (tnt_try_ranked_cannons(s))
        return;
    for (int doubling = 0; doubling < WIRED_WIDENINGS && !s->cancelled; doubling++) {
        uint64_t work = s->work;
        *s = asked;
        s->work = work;
        s->longest_miss = nearest + ldexp(1 + nearest / 32, 2 * doubling);
        widen(s);
        if (s->best->count > 0 && s->best->entries[0].miss <= s->longest_miss)
            return;
    }
}
