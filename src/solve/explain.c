#include "solve/explain.h"

#include "solve/places.h"

/* Each trial with a limit lifted gets this share of the work limit. */
enum { TRIAL_SHARE = 64, LEAST_TRIAL_WORK = 100000 };

typedef struct {
    search *search;
    const problem *problem;
    const tnt_spec *spec;
    design hit; /* From the last trial that found one. */
    double hit_total;
    tnt_status status;
    tnt_message *reason;
    tnt_message *error;
} inquiry;

/* Whether lifting these limits gives a hit. */
static bool hits_without(inquiry *q, unsigned relaxed)
{
    tnt_options options = TNT_OPTIONS_DEFAULT;
    options.top = 1;
    options.work_limit = q->search->budget.limit / TRIAL_SHARE + LEAST_TRIAL_WORK;
    problem p;
    search trial = {0};
    tnt_status status = tnt_problem_init(&p, q->problem->gun, relaxed, q->error);
    if (status == TNT_OK)
        status = tnt_search_init(&trial, &p, &options, q->error);
    if (status == TNT_OK)
        status = tnt_search_run(&trial, &q->search->ranker.target, true, q->error);
    bool hit = status == TNT_OK && ranker_has_hit(&trial.ranker);
    if (hit) {
        tnt_design_copy(&q->hit, &trial.ranker.entries[0].plan, p.stack_count);
        q->hit_total = trial.ranker.entries[0].key.total;
    }
    tnt_search_release(&trial);
    tnt_problem_release(&p);
    if (status == TNT_ERR_SYSTEM)
        q->status = status;
    return hit;
}

/* What the whole of each salvo's hull says of the target. */
typedef struct {
    double carry;    /* No shot goes further towards it. */
    double charges;  /* The most that are allowed. */
    bool can_face;   /* Some charge pushes towards it. */
    bool is_in_hull; /* Only the gaps between allowed values can be in the way. */
} survey;

static void survey_salvo(search *s, const salvo *firing, vec3 towards, survey *found)
{
    const problem *p = s->problem;
    region *g = &s->region;
    tnt_region_reset(g, firing);
    if (!tnt_region_balance(g, p->max_total) || !tnt_hull_build(&s->hull, g))
        return;
    vec3 push = tnt_hull_support(&s->hull, towards);
    found->charges = greater(found->charges, g->total.hi);
    found->can_face |= g->total.hi == 0 || vec3_dot(towards, firing->fixed_velocity) > 0;
    for (size_t i = 0; i < s->hull.part_count; i++)
        found->can_face |= s->hull.parts[i].along > 0;
    for (size_t arc = 0; arc < p->arcs.count; arc++) {
        vec3 level = vec3_add(push, firing->fixed_velocity);
        level.y -= p->arcs.rise[arc];
        found->carry = greater(found->carry, vec3_dot(towards, level) * p->arcs.reach[arc]);
        goal wanted = search_goal(s, arc);
        if (!found->is_in_hull)
            found->is_in_hull =
                isfinite(tnt_hull_miss(&s->hull, &s->aim, &wanted, s->ranker.tolerance));
    }
}

/* The first stack whose count in the trial's hit is not allowed. */
static size_t stack_off_its_counts(const inquiry *q)
{
    for (size_t k = 0; k < q->problem->stack_count; k++) {
        double count = q->hit.counts[k];
        bool idles = count == 0 && q->spec->mode_count > 0;
        if (!idles && tnt_quantity_at_least(&q->problem->stacks[k].count, count) != count)
            return k;
    }
    return 0;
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
static bool closest_is_at_its_limit(const inquiry *q, const survey *found)
{
    const ranked_design *closest = &q->search->ranker.entries[0];
    bool at_limit = closest->key.total == found->charges;
    for (size_t k = 0; k < q->problem->stack_count; k++)
        at_limit |= closest->plan.counts[k] > 0 &&
                    closest->plan.counts[k] == q->problem->stacks[k].counts.hi;
    return at_limit;
}

static bool blame_range(inquiry *q, const survey *found, double distance)
{
    bool needs_known =
        hits_without(q, RELAX_COUNTS | RELAX_MAX_CHARGES) && q->hit_total > found->charges;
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
    else if (closest_is_at_its_limit(q, found))
        SAY(q->reason, out_of_reach, path.text, BRIEF(found->charges), carry.text, BRIEF(distance));
    else
        return false;
    return true;
}

/* A position that was meant as an offset leaves the charges far out of reach. */
static bool blame_idle_stacks(const inquiry *q)
{
    double nearest = INFINITY;
    for (size_t k = 0; k < q->problem->stack_count; k++) {
        cell offsets = tnt_places_cell(q->problem, k, q->problem->stacks[k].places);
        if (stack_exposure(&q->spec->stacks[k]) > 0)
            nearest = lesser(nearest, cell_distances(&offsets).lo + DISTANCE_SLACK);
    }
    if (isinf(nearest))
        SAY(q->reason, no_exposure, tnt_stack_path(0, "exposure").text, NULL);
    else if (nearest >= BLAST_REACH)
        SAY(q->reason, charges_too_far, place_path(q->spec, 0).text, BRIEF(nearest));
    return nearest >= BLAST_REACH;
}

static bool blame_heights(inquiry *q)
{
    const cannon *gun = q->problem->gun;
    bool has_floor = isfinite(q->spec->floor);
    bool has_ceiling = isfinite(q->spec->ceiling);
    if (has_floor && hits_without(q, RELAX_FLOOR)) {
        SAY(q->reason, floor_in_the_way, "floor", EXACT(q->spec->floor));
        return true;
    }
    if (!has_ceiling || !(hits_without(q, RELAX_CEILING) ||
                          (has_floor && hits_without(q, RELAX_CEILING | RELAX_FLOOR))))
        return false;
    span heights = tnt_flight_heights(&gun->law, tnt_cannon_launch(gun, &q->hit), q->hit.ticks);
    SAY(q->reason, ceiling_in_the_way, "ceiling", EXACT(q->spec->ceiling), BRIEF(heights.hi),
        BRIEF(q->hit_total));
    return true;
}

static bool blame_counts(inquiry *q)
{
    if (isfinite(q->spec->max_charges) && hits_without(q, RELAX_MAX_CHARGES)) {
        SAY(q->reason, max_charges_in_the_way, "max_charges", BRIEF(q->spec->max_charges),
            BRIEF(q->hit_total));
        return true;
    }
    if (!hits_without(q, RELAX_COUNTS | RELAX_MAX_CHARGES))
        return false;
    size_t k = stack_off_its_counts(q);
    SAY(q->reason, count_in_the_way, tnt_stack_path(k, "count").text, q->spec->stacks[k].name,
        BRIEF(q->hit.counts[k]), BRIEF(q->hit_total));
    return true;
}

static bool blame_ticks(inquiry *q)
{
    if (!hits_without(q, RELAX_TICKS))
        return false;
    SAY(q->reason, ticks_in_the_way, "ticks", EXACT(q->hit.ticks));
    return true;
}

static bool blame_distance(inquiry *q)
{
    if (!hits_without(q, RELAX_DISTANCE))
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

static void blame_what_is_left(const inquiry *q, const survey *found)
{
    const ranker *r = &q->search->ranker;
    if (found->is_in_hull)
        SAY(q->reason, tolerance_in_the_way, "tolerance", BRIEF(r->tolerance),
            BRIEF(r->entries[0].miss));
    else
        SAY(q->reason, offsets_in_the_way, place_path(q->spec, 0).text, BRIEF(r->tolerance),
            BRIEF(r->entries[0].miss));
}

static void find_reason(inquiry *q)
{
    search *s = q->search;
    const problem *p = q->problem;
    vec3 start = spec_start(q->spec);
    vec3 way = vec3_sub(box_nearest(&s->ranker.target, start), start);
    survey found = {0};
    for (size_t i = 0; p->arcs.count > 0 && i < p->salvo_count; i++)
        survey_salvo(s, &p->salvos[i], vec3_unit(way), &found);
    s->hull.steps = 0;

    bool falls_short = p->arcs.count > 0 && found.carry < vec3_length(way) - s->ranker.tolerance;
    bool might_hit = s->ranker.has_doubt && !s->ranker.doubt.key.missed;
    bool cut_short = !falls_short && found.is_in_hull && might_hit && s->budget.stopped;
    if (cut_short || (s->ranker.count == 0 && s->ranker.has_doubt))
        SAY(q->reason, search_stopped, "target", BRIEF(s->budget.used));
    else if (s->ranker.count == 0)
        SAY(q->reason, no_allowed_flight, isfinite(q->spec->floor) ? "floor" : "ceiling", NULL);
    else if (!blame_idle_stacks(q) && !blame_heights(q) &&
             !(falls_short && blame_range(q, &found, vec3_length(way))) && !blame_counts(q) &&
             !blame_ticks(q) && !blame_distance(q))
        blame_what_is_left(q, &found);
}

tnt_status tnt_explain_miss(search *s, tnt_message *reason, tnt_message *error)
{
    inquiry q = {.search = s,
                 .problem = s->problem,
                 .spec = s->problem->gun->spec,
                 .reason = reason,
                 .error = error};
    q.status = tnt_design_init(&q.hit, s->problem->stack_count, error);
    if (q.status == TNT_OK)
        find_reason(&q);
    tnt_design_release(&q.hit);
    return q.status;
}
