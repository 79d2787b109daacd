/* Which way each objective goes through the offsets: count by count, by a sweep, or by both. */
#include "mount/search/pass.h"

enum {
    FEW_COUNTS = 1000,
    /* Most targets are hit with the first few counts. One that is not may need any of the rest. */
    WORK_BEFORE_SWEEP = 2000000,
    FIRST_HALVINGS = 6,
};

static bool try_counts_of_all_ticks(pass *p, uint64_t pause_at)
{
    const mount_search *s = p->search;
    push_aim *aims = s->problem->aims;
    size_t aim_count = 0;
    for (int ticks = 1; ticks <= SEATING_TIME; ticks++)
        if (tnt_mount_allows_ticks(s, ticks))
            aim_count += tnt_list_aims(s, ticks, aims + aim_count);
    return tnt_try_counts(p, aims, aim_count, pause_at);
}

static void try_counts_of(pass *p, int ticks)
{
    push_aim *aims = p->search->problem->aims;
    if (tnt_mount_allows_ticks(p->search, ticks))
        tnt_try_counts(p, aims, tnt_list_aims(p->search, ticks, aims), UINT64_MAX);
}

/* The smaller the target looks, the fewer offsets point at it, and the sooner a sweep pays. */
static uint64_t work_before_sweep(const pass *p, double width)
{
    const mount_search *s = p->search;
    const double near = s->problem->gun->spec->mount.all_blocks ? 600 : 150;
    const double loose = 0.1;
    double size = width + 4 * (s->moves.hi.y - s->moves.lo.y);
    double share =
        lesser(near / level_distance(p->centre, VEC3_ZERO), 1) * clamp(s->window / loose, 0.05, 1);
    return (uint64_t)(WORK_BEFORE_SWEEP * share *
                      (width > SUITABLE_WIDTH ? size / SUITABLE_WIDTH : 1));
}

/* A near target has far too many mounts of each count to look through them all for the simplest. */
static bool sweep_for_fewest_charges(pass *p)
{
    mount_search *s = p->search;
    p->is_in_order = false;
    tnt_pass_renew(p);
    if (tnt_sweep(p, 1, SEATING_TIME))
        return true;
    s->skips_ties = true;
    tnt_pass_renew(p);
    tnt_sweep(p, 1, SEATING_TIME);
    s->skips_ties = false;
    return false;
}

static bool seek_fewest_charges(pass *p)
{
    double width = tnt_sweep_width(p->search);
    uint64_t pause_at =
        isfinite(width) ? p->search->work + work_before_sweep(p, width) : UINT64_MAX;
    return try_counts_of_all_ticks(p, pause_at) && sweep_for_fewest_charges(p);
}

/* Each sweep takes one more count from an offset. */
static bool sweep_until_full(pass *p, int ticks)
{
    const mount_search *s = p->search;
    for (;;) {
        size_t ranked = s->best->count;
        bool is_whole = tnt_sweep(p, ticks, ticks);
        if (s->best->count == ranked || s->best->count == s->best->top)
            return is_whole;
    }
}

static bool seek_fewest_ticks(pass *p, bool sweeps)
{
    const mount_search *s = p->search;
    bool is_whole = sweeps;
    for (int ticks = 1; ticks <= SEATING_TIME && !tnt_is_full_below(s, ticks); ticks++) {
        tnt_pass_renew(p);
        if (sweeps)
            is_whole &= sweep_until_full(p, ticks);
        else
            try_counts_of(p, ticks);
    }
    return is_whole;
}

/* Near misses are few, so the window starts small. */
static bool sweep_for_least_miss(pass *p)
{
    mount_search *s = p->search;
    const ranking *best = s->best;
    const double tolerance = s->window;
    bool is_whole = true;
    for (int halvings = FIRST_HALVINGS; halvings >= 0; halvings--) {
        s->window = ldexp(tolerance, -halvings);
        is_whole = tnt_sweep(p, 1, SEATING_TIME);
        if (best->count == best->top && best->entries[best->top - 1].miss <= s->window)
            break;
    }
    s->window = tolerance;
    return is_whole;
}

/* Short flights are the flattest, but among very many counts they are slow to hit. */
static bool seek_least_figure(pass *p, bool sweeps)
{
    const mount_search *s = p->search;
    if (sweeps)
        return tnt_sweep(p, 1, SEATING_TIME);
    if (s->minimize == MINIMIZE_APEX && s->counts.max <= FEW_COUNTS)
        for (int ticks = 1; ticks <= SEATING_TIME; ticks++)
            try_counts_of(p, ticks);
    else
        try_counts_of_all_ticks(p, UINT64_MAX);
    return false;
}

bool tnt_search_mounts(mount_search *s)
{
    pass p;
    tnt_pass_begin(&p, s);
    bool sweeps = tnt_suits_sweep(s);
    if (s->takes_misses || s->minimize == MINIMIZE_CHANGES ||
        (s->minimize == MINIMIZE_MISS && !sweeps)) {
        try_counts_of_all_ticks(&p, UINT64_MAX);
        return false;
    }
    return s->minimize == MINIMIZE_CHARGES ? seek_fewest_charges(&p)
           : s->minimize == MINIMIZE_TICKS ? seek_fewest_ticks(&p, sweeps)
           : s->minimize == MINIMIZE_MISS  ? sweep_for_least_miss(&p)
                                           : seek_least_figure(&p, sweeps);
}
