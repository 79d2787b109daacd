/* Names the limit that stands between a search and a hit. */
#include "shot/offers.h"
#include "solve/sources/stacks.h"

/* Each trial with a limit lifted gets a share of the work limit, and a larger one if it finds a hit
 * but cannot tell whether fewer charges would do. */
enum { TRIAL_SHARE = 64, THOROUGH_SHARE = 4, LEAST_TRIAL_WORK = 100000 };

typedef struct {
    stack_source *source;
    search *search;
    const problem *problem;
    const tnt_spec *spec;
    design hit; /* From the last trial that found one. */
    double hit_total;
    tnt_status status;
    tnt_message *reason;
    tnt_message *error;
} miss_analysis;

typedef enum { NO_HIT, HURRIED_HIT, SETTLED_HIT } trial_outcome;

static trial_outcome try_without(miss_analysis *q, unsigned relaxed, const box3 *target,
                                 uint64_t share)
{
    uint64_t work_limit = q->search->budget.limit / share + LEAST_TRIAL_WORK;
    stack_source *trial = NULL;
    tnt_status status = tnt_stacks_trial(q->source, relaxed, work_limit, &trial, q->error);
    if (status == TNT_OK)
        status = tnt_stacks_run(trial, target, true, q->error);
    if (status == TNT_ERR_SYSTEM)
        q->status = status;
    if (status != TNT_OK || !shortlist_has_hit(&trial->search.shortlist))
        return NO_HIT;
    const shortlist *r = &trial->search.shortlist;
    tnt_design_copy(&q->hit, &r->best.entries[0].plan, q->problem->stack_count);
    q->hit_total = r->best.entries[0].key.total;
    bool fewer_may_hit =
        r->has_unsettled && !r->unsettled.key.missed && r->unsettled.key.total < q->hit_total;
    bool was_hurried = trial->search.budget.used > work_limit / TRIAL_SHARE;
    return fewer_may_hit && was_hurried ? HURRIED_HIT : SETTLED_HIT;
}

static bool hits_without(miss_analysis *q, unsigned relaxed)
{
    return try_without(q, relaxed, q->search->shortlist.target, TRIAL_SHARE) != NO_HIT;
}

/* The same, for a reason that says how many charges are needed. */
static bool fewest_hit_without(miss_analysis *q, unsigned relaxed)
{
    const box3 *target = q->search->shortlist.target;
    trial_outcome outcome = try_without(q, relaxed, target, TRIAL_SHARE);
    if (outcome == HURRIED_HIT)
        try_without(q, relaxed, target, THOROUGH_SHARE);
    return outcome != NO_HIT;
}

/* What the whole of each group's convex hull says of the target. */
typedef struct {
    double carry;   /* No shot goes further towards it, unless this is as far as it lies. */
    double charges; /* The most that are allowed. */
    bool can_face;  /* Some charge pushes towards it. */
} extent;

static void extend_by_group(search *s, const stack_group *fired, vec3 way, extent *found)
{
    const problem *p = s->problem;
    const vec3 towards = vec3_unit(way);
    const double distance = vec3_length(way);
    if (!search_whole_hull(s, fired))
        return;
    vec3 push = tnt_convex_hull_support(&s->convex_hull, towards);
    found->charges = greater(found->charges, s->region.total.hi);
    found->can_face |= s->region.total.hi == 0 || vec3_dot(towards, fired->fixed_velocity) > 0;
    for (size_t i = 0; i < s->convex_hull.part_count; i++)
        found->can_face |= s->convex_hull.parts[i].along > 0;
    for (size_t arc = 0; arc < p->arcs.count && found->carry < distance; arc++) {
        vec3 level = vec3_add(push, fired->fixed_velocity);
        level.y -= p->arcs.rise[arc];
        found->carry = greater(found->carry, vec3_dot(towards, level) * p->arcs.reach[arc]);
    }
}

/* Whether only the gaps between allowed values can be in the way. A slide can end outside it. */
static bool is_in_convex_hull(const miss_analysis *q)
{
    const problem *p = q->problem;
    search *s = q->search;
    bool is_within = q->source->terrain;
    for (size_t i = 0; i < p->group_count && p->arcs.count > 0 && !is_within; i++) {
        size_t arcs = search_whole_hull(s, &p->groups[i]) ? p->arcs.count : 0;
        for (size_t arc = 0; arc < arcs && !is_within; arc++) {
            goal wanted = search_goal(s, arc);
            is_within = isfinite(
                tnt_convex_hull_miss(&s->convex_hull, &s->aim, &wanted, s->shortlist.tolerance));
        }
    }
    s->convex_hull.steps = 0;
    return is_within;
}

/* The first stack whose count in the trial's hit is not allowed. */
static size_t stack_off_its_counts(const miss_analysis *q)
{
    for (size_t k = 0; k < q->problem->stack_count; k++) {
        double count = q->hit.counts[k];
        bool idles = count == 0 && q->spec->mode_count > 0;
        if (!idles && tnt_quantity_at_least(&q->problem->stacks[k].count, count) != count)
            return k;
    }
    return 0;
}

static void offer_charges(const miss_analysis *q)
{
    size_t k = stack_off_its_counts(q);
    double count = q->hit.counts[k];
    bool is_off = tnt_quantity_at_least(&q->problem->stacks[k].count, count) != count &&
                  !(count == 0 && q->spec->mode_count > 0);
    double most = 0;
    for (size_t i = 0; is_off && i < q->problem->stack_count; i++)
        most = greater(most, greater(q->hit.counts[i], 1));
    tnt_offer_charges(q->reason, q->spec, q->hit_total, most);
}

/* The least distance, if every stack's place is searched and they share it; else 0. */
static double common_least_distance(const problem *p)
{
    for (size_t k = 0; k < p->stack_count; k++)
        if (places_are_one(p->stacks[k].places) ||
            p->stacks[k].distance.lo != p->stacks[0].distance.lo)
            return 0;
    return p->stacks[0].distance.lo;
}

/* Whether the closest design has as many charges as it may, in all or in some stack. */
static bool closest_is_at_its_limit(const miss_analysis *q, const extent *found)
{
    const ranked_design *closest = &q->search->shortlist.best.entries[0];
    bool at_limit = closest->key.total == found->charges;
    for (size_t k = 0; k < q->problem->stack_count; k++)
        at_limit |= closest->plan.counts[k] > 0 &&
                    closest->plan.counts[k] == q->problem->stacks[k].counts.hi;
    return at_limit;
}

static bool blame_ticks(miss_analysis *q)
{
    if (!hits_without(q, RELAX_TICKS))
        return false;
    SAY(q->reason, ticks_in_the_way, "ticks", EXACT(q->hit.ticks));
    tnt_offer(q->reason, "ticks", EXACT(q->hit.ticks));
    return true;
}

static bool blame_range(miss_analysis *q, const extent *found, double distance)
{
    bool needs_known =
        fewest_hit_without(q, RELAX_COUNTS | RELAX_MAX_CHARGES) && q->hit_total > found->charges;
    key_path path = {"max_charges"};
    if (found->charges < q->problem->max_total)
        path = tnt_stack_path(needs_known ? stack_off_its_counts(q) : 0, "count");
    number_text carry = tnt_number_brief(found->carry < 100 ? found->carry : floor(found->carry));
    double nearest = common_least_distance(q->problem);

    if (needs_known && nearest > 0.001)
        SAY(q->reason, too_few_charges_at_distance, path.text, BRIEF(nearest),
            BRIEF(found->charges), carry.text, BRIEF(q->hit_total));
    else if (needs_known)
        SAY(q->reason, too_few_charges, path.text, BRIEF(found->charges), carry.text,
            BRIEF(q->hit_total));
    else if (!found->can_face)
        SAY(q->reason, wrong_direction, place_path(q->spec, 0).text, NULL);
    else if (!closest_is_at_its_limit(q, found))
        return false;
    else if (!blame_ticks(q))
        SAY(q->reason, out_of_reach, path.text, BRIEF(found->charges), carry.text, BRIEF(distance));
    if (needs_known)
        offer_charges(q);
    return true;
}

/* A position that was meant as an offset leaves the charges far out of reach. */
static bool blame_idle_stacks(const miss_analysis *q)
{
    double nearest = INFINITY;
    for (size_t k = 0; k < q->problem->stack_count; k++) {
        cell offsets = tnt_places_cell(q->problem, k, q->problem->stacks[k].places);
        if (stack_exposure(&q->problem->gun->spec->stacks[k]) > 0)
            nearest = lesser(nearest, cell_distances(&offsets).lo + DISTANCE_SLACK);
    }
    if (isinf(nearest))
        SAY(q->reason, no_exposure, tnt_stack_path(0, "exposure").text, NULL);
    else if (nearest >= BLAST_REACH)
        SAY(q->reason, charges_too_far, place_path(q->spec, 0).text, BRIEF(nearest));
    return nearest >= BLAST_REACH;
}

static bool blame_fuse(miss_analysis *q)
{
    const problem *p = q->problem;
    bool has_no_other_ticks = p->arcs.count > 0 && problem_outlasts_fuse(p, p->arcs.ticks[0]);
    if (!has_no_other_ticks && !(p->fuse_cuts_ticks && hits_without(q, RELAX_FUSE) &&
                                 problem_outlasts_fuse(p, q->hit.ticks)))
        return false;
    SAY(q->reason, fuse_in_the_way, "ticks",
        EXACT(has_no_other_ticks ? p->arcs.ticks[0] : q->hit.ticks), EXACT(FUSE_TICKS));
    if (hits_without(q, RELAX_TICKS) && !problem_outlasts_fuse(p, q->hit.ticks))
        tnt_offer(q->reason, "ticks", EXACT(q->hit.ticks));
    return true;
}

/* Where the trial's hit is at its T, and its heights on the way. */
static vec3 fly_hit(const miss_analysis *q, span *heights)
{
    const cannon *gun = q->source->gun;
    *heights = (span){INFINITY, -INFINITY};
    if (q->source->terrain)
        return tnt_firing_fly(tnt_terrain_firing(q->source->terrain), &q->hit, heights).position;
    motion launch = tnt_cannon_launch(gun, &q->hit);
    *heights = tnt_flight_heights(&gun->law, launch, q->hit.ticks);
    return tnt_flight_after(&gun->law, launch, q->hit.ticks).position;
}

static bool blame_heights(miss_analysis *q)
{
    const tnt_spec *spec = q->spec;
    if (isfinite(spec->floor) && hits_without(q, RELAX_FLOOR)) {
        SAY(q->reason, floor_in_the_way, "floor", EXACT(spec->floor));
        tnt_offer(q->reason, "floor", "none");
    } else if (isfinite(spec->ceiling) && hits_without(q, RELAX_CEILING)) {
        span heights;
        fly_hit(q, &heights);
        SAY(q->reason, ceiling_in_the_way, "ceiling", EXACT(spec->ceiling), BRIEF(heights.hi),
            BRIEF(q->hit_total));
        tnt_offer(q->reason, "ceiling", "none");
    } else if (isfinite(spec->floor) && isfinite(spec->ceiling) &&
               hits_without(q, RELAX_CEILING | RELAX_FLOOR)) {
        SAY(q->reason, heights_in_the_way, "ceiling", EXACT(spec->floor), EXACT(spec->ceiling),
            BRIEF(q->hit_total));
        tnt_offer_any_height(q->reason, spec);
    } else {
        return false;
    }
    return true;
}

static bool blame_counts(miss_analysis *q)
{
    if (isfinite(q->spec->max_charges) && fewest_hit_without(q, RELAX_MAX_CHARGES)) {
        SAY(q->reason, max_charges_in_the_way, "max_charges", BRIEF(q->spec->max_charges),
            BRIEF(q->hit_total));
        offer_charges(q);
        return true;
    }
    if (!hits_without(q, RELAX_COUNTS | RELAX_MAX_CHARGES))
        return false;
    size_t k = stack_off_its_counts(q);
    SAY(q->reason, count_in_the_way, tnt_stack_path(k, "count").text, q->spec->stacks[k].name,
        BRIEF(q->hit.counts[k]), BRIEF(q->hit_total));
    offer_charges(q);
    return true;
}

static bool blame_distance(miss_analysis *q)
{
    bool can_move = false;
    for (size_t k = 0; k < q->problem->stack_count; k++)
        can_move |= !places_are_one(q->problem->stacks[k].places);
    if (!can_move || !hits_without(q, RELAX_DISTANCE))
        return false;
    for (size_t k = 0; k < q->problem->stack_count; k++) {
        const stack_spec *stack = &q->spec->stacks[k];
        span limits = q->problem->stacks[k].distance;
        if (q->hit.counts[k] == 0 || tnt_place_keeps_distance(q->problem, k, q->hit.places[k]))
            continue;
        SAY(q->reason, distance_in_the_way, tnt_stack_path(k, "distance").text, stack->name,
            BRIEF(limits.lo), BRIEF(limits.hi));
        return true;
    }
    return false;
}

/* Whether sand or a pearl can pass through the target, with nothing there to stop it. */
static bool blame_open_air(miss_analysis *q)
{
    const shortlist *r = &q->search->shortlist;
    span heights;
    if (!ends_on_impact(q->spec) || !hits_without(q, RELAX_TERRAIN) ||
        box_distance(r->target, fly_hit(q, &heights)) > r->tolerance ||
        tnt_terrain_firing(q->source->terrain)->world.watched->count == 0)
        return false;
    SAY(q->reason, flies_on, "target", BRIEF(q->hit_total), EXACT(q->hit.ticks));
    return true;
}

static void blame_what_is_left(const miss_analysis *q)
{
    const shortlist *r = &q->search->shortlist;
    if (q->source->terrain)
        SAY(q->reason, terrain_in_the_way, has_blocks(&q->spec->blocks) ? "blocks" : "ground",
            BRIEF(r->tolerance), BRIEF(r->best.entries[0].miss));
    else if (is_in_convex_hull(q))
        SAY(q->reason, tolerance_in_the_way, "tolerance", BRIEF(r->tolerance),
            BRIEF(r->best.entries[0].miss));
    else
        SAY(q->reason, offsets_in_the_way, place_path(q->spec, 0).text, BRIEF(r->tolerance),
            BRIEF(r->best.entries[0].miss));
}

static void explain_no_design(miss_analysis *q)
{
    const arc_table *arcs = &q->problem->arcs;
    box3 anywhere = box_grown(q->search->shortlist.target, INFINITY);
    bool has_heights = isfinite(q->spec->floor) || isfinite(q->spec->ceiling);
    if (!ends_on_impact(q->spec) ||
        (has_heights &&
         try_without(q, RELAX_FLOOR | RELAX_CEILING, &anywhere, TRIAL_SHARE) != NO_HIT)) {
        SAY(q->reason, no_allowed_flight, isfinite(q->spec->floor) ? "floor" : "ceiling", NULL);
        if (hits_without(q, RELAX_FLOOR | RELAX_CEILING))
            tnt_offer_any_height(q->reason, q->spec);
    } else if (!blame_ticks(q) && !blame_open_air(q)) {
        SAY(q->reason, no_shot_ends, "ticks", EXACT(arcs->ticks[arcs->count - 1]));
    }
}

/* The ground holds a shot up, so over it the formulas bound only the level part of the way. */
static vec3 way_to_target(const miss_analysis *q)
{
    vec3 start = spec_start(q->spec);
    vec3 way = vec3_sub(box_nearest(q->search->shortlist.target, start), start);
    way.y = q->source->terrain ? 0 : way.y;
    return way;
}

static extent extent_along(miss_analysis *q, vec3 way)
{
    const problem *p = q->problem;
    const shortlist *r = &q->search->shortlist;
    extent found = {0};
    for (size_t i = 0; p->arcs.count > 0 && i < p->group_count; i++)
        extend_by_group(q->search, &p->groups[i], way, &found);
    q->search->convex_hull.steps = 0;
    /* Charges that push one another can carry beyond the convex hull. */
    if (q->source->terrain && r->best.count > 0) {
        span heights;
        tnt_design_copy(&q->hit, &r->best.entries[0].plan, p->stack_count);
        vec3 move = vec3_sub(fly_hit(q, &heights), spec_start(q->spec));
        found.carry = greater(found.carry, vec3_dot(vec3_unit(way), move));
    }
    return found;
}

static void find_reason(miss_analysis *q)
{
    const search *s = q->search;
    const shortlist *r = &s->shortlist;
    vec3 way = way_to_target(q);
    extent found = extent_along(q, way);
    bool falls_short = q->problem->arcs.count > 0 && found.carry < vec3_length(way) - r->tolerance;
    bool might_hit =
        r->has_unsettled && !r->unsettled.key.missed && !falls_short && is_in_convex_hull(q);
    if (blame_fuse(q))
        return;
    if (s->budget.stopped && (might_hit || (r->best.count == 0 && r->has_unsettled)))
        SAY(q->reason, search_stopped, "target", BRIEF(s->budget.used));
    else if (r->best.count == 0)
        explain_no_design(q);
    else if (!blame_idle_stacks(q) && !blame_heights(q) &&
             !(falls_short && blame_range(q, &found, vec3_length(way))) && !blame_counts(q) &&
             !blame_ticks(q) && !blame_distance(q) && !blame_open_air(q))
        blame_what_is_left(q);
}

tnt_status tnt_stacks_explain(source *base, tnt_message *reason, tnt_message *error)
{
    stack_source *s = (stack_source *)base;
    miss_analysis q = {.source = s,
                       .search = &s->search,
                       .problem = &s->problem,
                       .spec = s->gun->spec,
                       .reason = reason,
                       .error = error};
    q.status = tnt_design_init(&q.hit, s->problem.stack_count, error);
    if (q.status == TNT_OK)
        find_reason(&q);
    if (s->terrain)
        tnt_terrain_firing(s->terrain)->world.steps = 0;
    tnt_design_release(&q.hit);
    return q.status;
}
