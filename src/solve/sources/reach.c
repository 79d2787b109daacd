/* The longest shot that ends at a height.
 *
 * The upward launch velocity alone decides the height at T, so each arc's lift is kept to a band.
 * The design nearest to a far point is then the longest that way, and its distance from that point
 * shows that nothing longer lies within some angle. Such steps go once around the compass. Stacks
 * with a choice of places have a quicker search of their own, which goes first. */
#include "solve/sources/sources.h"

#include "replay/firing.h"
#include "solve/search/search.h"

#include <stdlib.h>

#define FULL_TURN 6.2831854

enum {
    STEPS_PER_BEARING = 100,
    FIRST_BEARINGS = 8,
    CLIMBING_ROUNDS = 16,
    /* The share of the work limit in all, a thorough look's share of that, and a quick one's. */
    WORK_SHARE = 4,
    QUICK_SHARE = 128,
    LOOSE_SHARE = 16,
};

typedef struct {
    source base;
    const cannon *gun;
    const tnt_options *options;
    const box3 *level;
    ranking ranks; /* Only the longest. */
    double range;  /* Negative if no design was found. */
    search_outcome found;
} reach_source;

typedef struct {
    problem problem;
    search search;
    double far; /* Four times as far as any shot goes. */
    uint64_t work_limit;
    reach_source *best;
    vec3 best_bearing;
} bearing_search;

/* The design nearest to a far point. */
typedef struct {
    double range;  /* Negative if there is none. */
    vec3 bearing;  /* Of its landing. */
    double cosine; /* Of the angle on either side within which nothing is longer than the best. */
} nearest_design;

static span narrowed(span lift, double middle, double by)
{
    return (span){greater(lift.lo, middle - by), lesser(lift.hi, middle + by)};
}

static void end_arcs_at(arc_table *arcs, double climb, double tolerance, bool exactly)
{
    size_t kept = 0;
    for (size_t i = 0; i < arcs->count; i++) {
        double lift = arcs->rise[i] + climb * arcs->inverse[i];
        span allowed = narrowed(arcs->allowed_lift[i], lift, tolerance * arcs->inverse[i]);
        double leeway = exactly ? 0 : (tolerance - MIN_TOLERANCE / 2) * arcs->inverse[i];
        span aimed = narrowed(arcs->aimed_lift[i], lift, leeway);
        if (allowed.lo > allowed.hi)
            continue;
        arcs->ticks[kept] = arcs->ticks[i];
        arcs->reach[kept] = arcs->reach[i];
        arcs->inverse[kept] = arcs->inverse[i];
        arcs->rise[kept] = arcs->rise[i];
        arcs->allowed_lift[kept] = allowed;
        arcs->aimed_lift[kept++] = aimed.lo <= aimed.hi ? aimed : allowed;
    }
    arcs->count = kept;
}

static void count_work(bearing_search *c)
{
    search_outcome *found = &c->best->found;
    found->work += c->search.budget.used + STEPS_PER_BEARING;
    found->cancelled |= c->search.budget.cancelled;
    /* Most looks are too brief to ask the caller themselves. */
    const tnt_options *options = c->best->options;
    tnt_progress progress = {found->work, options->work_limit, INFINITY};
    if (options->progress && c->best->range >= 0 && !found->cancelled)
        found->cancelled = !options->progress(&progress, options->progress_context);
    found->ran_out |= found->cancelled || found->work >= c->work_limit;
}

/* Keeps the shortlist's first design if it is the longest yet, and sets its range and bearing. */
static void keep_if_longest(bearing_search *c, nearest_design *seen)
{
    const cannon *gun = c->problem.gun;
    reach_source *best = c->best;
    vec3 start = spec_start(gun->spec);
    const design *plan = &c->search.shortlist.best.entries[0].plan;
    vec3 landing = tnt_flight_after(&gun->law, tnt_cannon_launch(gun, plan), plan->ticks).position;
    seen->range = level_distance(start, landing);
    if (seen->range > 0)
        seen->bearing = vec3_unit(vec3_of(landing.x - start.x, 0, landing.z - start.z));
    if (seen->range > best->range + MISS_RESOLUTION) {
        best->range = seen->range;
        c->best_bearing = seen->bearing;
        best->ranks.count = 0;
        tnt_ranking_keep(&best->ranks, &(rank_key){0}, 0, plan);
    }
}

static tnt_status look_towards(bearing_search *c, vec3 bearing, uint64_t share,
                               nearest_design *seen, tnt_message *error)
{
    const cannon *gun = c->problem.gun;
    const shortlist *r = &c->search.shortlist;
    reach_source *best = c->best;
    vec3 start = spec_start(gun->spec);
    vec3 point = vec3_add_scaled(start, c->far, bearing);
    box3 target = {vec3_of(point.x, -INFINITY, point.z), vec3_of(point.x, INFINITY, point.z)};
    c->search.budget.limit = c->work_limit / share;
    TRY(tnt_search_run(&c->search, &target, false, error));
    count_work(c);
    *seen = (nearest_design){-1, bearing, 0.5};
    if (r->best.count == 0)
        return TNT_OK;

    keep_if_longest(c, seen);
    double longer = best->range + RANGE_RESOLUTION;
    double miss = r->best.entries[0].miss - MISS_RESOLUTION;
    seen->cosine =
        greater((square(longer) + (c->far - miss) * (c->far + miss)) / (2 * longer * c->far), 0.5);
    return TNT_OK;
}

/* Looks the way that the last design went, for as long as that finds a longer one. */
static tnt_status climb_from(bearing_search *c, vec3 bearing, uint64_t share, tnt_message *error)
{
    nearest_design seen = {.range = -1, .bearing = bearing};
    for (int i = 0; i < CLIMBING_ROUNDS && !c->best->found.ran_out; i++) {
        double before = greater(seen.range, share == QUICK_SHARE ? -1 : c->best->range);
        TRY(look_towards(c, seen.bearing, share, &seen, error));
        if (seen.range <= before + MISS_RESOLUTION)
            break;
    }
    return TNT_OK;
}

static vec3 turned(vec3 bearing, double cosine, double sine)
{
    return vec3_unit(
        vec3_of(bearing.x * cosine - bearing.z * sine, 0, bearing.x * sine + bearing.z * cosine));
}

/* A long shot found early makes the steps wide, and is the answer if the work runs out. */
static tnt_status climb_from_all_sides(bearing_search *c, tnt_message *error)
{
    vec3 bearing = vec3_of(1, 0, 0);
    for (int i = 0; i < FIRST_BEARINGS; i++) {
        TRY(climb_from(c, bearing, QUICK_SHARE, error));
        bearing = turned(bearing, sqrt(0.5), sqrt(0.5));
    }
    return climb_from(c, c->best->range < 0 ? bearing : c->best_bearing, WORK_SHARE, error);
}

static bool is_round(const problem *p)
{
    for (size_t i = 0; i < p->group_count; i++)
        if (!p->groups[i].is_round)
            return false;
    return true;
}

static tnt_status go_round(bearing_search *c, tnt_message *error)
{
    reach_source *best = c->best;
    vec3 bearing = vec3_of(1, 0, 0);
    double covered = 0;
    while (covered < FULL_TURN && best->range >= 0 && !best->found.ran_out) {
        nearest_design seen;
        TRY(look_towards(c, bearing, WORK_SHARE, &seen, error));
        if (!tnt_shortlist_is_proven(&c->search.shortlist))
            break;
        double sine = sqrt(greater((1 - seen.cosine) * (1 + seen.cosine), 0));
        bearing = turned(bearing, seen.cosine, sine);
        covered += is_round(&c->problem) ? FULL_TURN : sine;
    }
    best->found.proven = covered >= FULL_TURN;
    return TNT_OK;
}

static tnt_status search_places(bearing_search *c, tnt_message *error)
{
    /* With an eye above the feet the bounds close slowly, and a proof comes soon or never. */
    bool is_loose = c->problem.gun->physics.eye_height > 0;
    c->search.budget.limit = c->work_limit / (is_loose ? LOOSE_SHARE : WORK_SHARE);
    TRY(tnt_search_longest(&c->search, c->far, &c->best->found.proven, error));
    count_work(c);
    if (c->search.shortlist.best.count > 0)
        keep_if_longest(c, &(nearest_design){.bearing = vec3_of(1, 0, 0)});
    return TNT_OK;
}

static bool has_continuous_group(const problem *p)
{
    for (size_t i = 0; i < p->group_count; i++)
        if (p->groups[i].kind != GROUP_DISCRETE)
            return true;
    return false;
}

/* One free stack has a closed form, and fixed ones a lattice. */
static bool has_places_to_choose(const problem *p)
{
    for (const stack_group *g = p->groups; g < p->groups + p->group_count; g++)
        for (size_t i = 0; g->kind != GROUP_FREE_STACK && i < g->member_count; i++)
            if (!places_are_one(p->stacks[g->stacks[i]].places))
                return true;
    return false;
}

static tnt_status find_within(bearing_search *c, const cannon *gun, tnt_options options,
                              double height, bool exactly, tnt_message *error)
{
    const tnt_spec *spec = gun->spec;
    problem *p = &c->problem;
    TRY(tnt_problem_init(p, gun, RELAX_TERRAIN, error));
    p->minimize = MINIMIZE_MISS;
    if (exactly && !has_continuous_group(p))
        return TNT_OK;
    end_arcs_at(&p->arcs, height - spec_start(spec).y,
                exactly ? MIN_TOLERANCE : spec->info.tolerance, exactly);
    if (p->arcs.count == 0 || problem_outlasts_fuse(p, p->arcs.ticks[0]))
        return TNT_OK;
    p->flies_by_arcs = true;
    c->far = 4 * (p->strongest_push + vec3_length(spec->velocity) + 1) *
             p->arcs.reach[p->arcs.count - 1];
    options.top = 1;
    TRY(tnt_search_init(&c->search, p, &options, error));
    c->search.shortlist.tolerance = MIN_TOLERANCE;
    if (has_places_to_choose(p)) {
        TRY(search_places(c, error));
        if (c->best->found.proven)
            return TNT_OK;
    }
    if (c->best->range < 0) {
        TRY(climb_from_all_sides(c, error));
        return go_round(c, error);
    }
    TRY(climb_from(c, c->best_bearing, LOOSE_SHARE, error));
    return tnt_shortlist_is_proven(&c->search.shortlist) ? go_round(c, error) : TNT_OK;
}

static tnt_status find_longest(source *base, const box3 *level, search_outcome *found,
                               tnt_message *error)
{
    reach_source *best = (reach_source *)base;
    /* The formulas know the ground only as a floor, and blocks only by what they shield. */
    tnt_spec in_air = *best->gun->spec;
    in_air.floor = greater(in_air.floor, in_air.ground);
    cannon lent = *best->gun;
    lent.spec = &in_air;

    best->level = level;
    best->ranks.count = 0;
    best->range = -1;
    best->found = (search_outcome){.best = &best->ranks};
    tnt_status status = TNT_OK;
    /* An offset that can end the shot at the very height does not spend the tolerance. */
    for (int exactly = 1; exactly >= 0 && best->range < 0 && status == TNT_OK; exactly--) {
        best->found.proven = false;
        bearing_search c = {.work_limit = best->options->work_limit / WORK_SHARE, .best = best};
        status = find_within(&c, &lent, *best->options, level->lo.y, exactly, error);
        tnt_search_release(&c.search);
        tnt_problem_release(&c.problem);
    }
    *found = best->found;
    return status;
}

static tnt_status report_by_formulas(source *base, size_t rank, shot_report *report,
                                     warning_list *warnings, tnt_message *error)
{
    (void)error;
    reach_source *best = (reach_source *)base;
    const tnt_spec *spec = best->gun->spec;
    design *plan = &best->ranks.entries[rank].plan;
    if (best->options->sensitivity)
        tnt_report_sensitivity(report, best->gun, NULL, plan);
    tnt_report_fill(report, best->gun, plan, best->level);
    best->ranks.entries[rank].miss = report->shot.miss;
    if (warnings && spec_has_terrain(spec))
        SAY(tnt_warning_add(warnings), formulas_ignore_terrain,
            has_blocks(&spec->blocks) ? "blocks" : "ground", NULL);
    return TNT_OK;
}

/* The search keeps within the tolerance, so only rounding can take its shot outside. */
static tnt_status explain(source *base, tnt_message *reason, tnt_message *error)
{
    (void)error;
    const reach_source *best = (reach_source *)base;
    SAY(reason, tolerance_in_the_way, "tolerance", BRIEF(best->gun->spec->info.tolerance),
        BRIEF(best->ranks.entries[0].miss));
    return TNT_OK;
}

static void free_source(source *base)
{
    tnt_ranking_release(&((reach_source *)base)->ranks);
    free(base);
}

tnt_status tnt_reach_source(const cannon *gun, const tnt_options *options, source **made,
                            tnt_message *error)
{
    static const source_methods METHODS = {find_longest, report_by_formulas, explain, free_source};
    if (gun->spec->mount.is_searched)
        return FAIL(error, mount_not_searched, NULL, NULL);
    TRY(tnt_source_allocate(sizeof(reach_source), &METHODS, made, error));
    reach_source *best = (reach_source *)*made;
    best->gun = gun;
    best->options = options;
    return tnt_ranking_init(&best->ranks, 1, gun->spec->stack_count, false, 0, error);
}
