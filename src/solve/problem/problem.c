#include "solve/problem/problem.h"

#include "replay/firing.h"

#include <stdlib.h>

/* From 1.21.9 the game gives no push from nearer than this, so a search keeps out if it can. */
#define NEAREST_PUSH 1.1e-5

enum { LONGEST_RELAXED_FLIGHT = 1000 };

static span allowed_span(const quantity *q)
{
    return (span){tnt_quantity_at_least(q, q->min), tnt_quantity_at_most(q, q->max)};
}

static tnt_status hold(quantity *q, const char *path, tnt_message *error)
{
    if (!quantity_is_set(q))
        return FAIL(error, nothing_to_hold, path, NULL);
    *q = quantity_fixed(quantity_value(q));
    return TNT_OK;
}

static bool sieve_has_gaps(const switch_bank *bank, const quantity *count)
{
    for (int64_t n = (int64_t)count->min; n <= (int64_t)count->max; n++)
        if (!tnt_switch_bank_makes(bank, n))
            return true;
    return false;
}

static tnt_status limit_count(problem *p, size_t k, unsigned relaxed, tnt_message *error)
{
    const tnt_spec *spec = p->gun->spec;
    const switch_bank *bank = &p->gun->banks[k];
    stack_limits *limits = &p->stacks[k];
    quantity *count = &limits->count;
    *count = spec->stacks[k].count;
    if (spec->held & VARY_COUNT)
        TRY(hold(count, tnt_stack_path(k, "count").text, error));
    span asked = {count->min, count->max};
    if (relaxed & RELAX_COUNTS) {
        *count = quantity_range(0, MAX_COUNT, 1);
    } else if (bank->count > 0) {
        count->max = tnt_quantity_at_most(count, (double)bank->largest);
        if (count->min <= count->max && sieve_has_gaps(bank, count))
            count->sieve = bank->sums;
    }
    if (count->min > count->max || isinf(tnt_quantity_at_least(count, count->min)))
        return FAIL(error, no_switch_sum, tnt_stack_path(k, "switches").text, EXACT(asked.lo),
                    EXACT(asked.hi));
    limits->counts = allowed_span(count);
    return TNT_OK;
}

static tnt_status limit_tick(problem *p, size_t k, unsigned relaxed, tnt_message *error)
{
    const tnt_spec *spec = p->gun->spec;
    quantity *tick = &p->stacks[k].tick;
    *tick = spec->stacks[k].tick;
    if (spec->held & VARY_STAGES)
        TRY(hold(tick, tnt_stack_path(k, "tick").text, error));
    if (relaxed & RELAX_STAGES)
        *tick = quantity_range(1, greater(tick->max, tnt_default_stage().max), 1);
    return TNT_OK;
}

/* A stack that does not fire should cost no changes that it can avoid. */
static void rest_as_built(problem *p, size_t k, vec3 wanted)
{
    static const unsigned FEWEST_AXES_FIRST[] = {0, 1, 2, 4, 3, 5, 6};
    stack_limits *limits = &p->stacks[k];
    for (size_t i = 0; i < sizeof FEWEST_AXES_FIRST / sizeof *FEWEST_AXES_FIRST; i++) {
        span places[AXES];
        vec3 place;
        for (int axis = 0; axis < AXES; axis++) {
            double now = p->gun->now.places[k].axis[axis];
            bool is_kept = !(FEWEST_AXES_FIRST[i] >> axis & 1) &&
                           tnt_quantity_at_least(&limits->place[axis], now) == now;
            places[axis] = is_kept ? (span){now, now} : limits->places[axis];
        }
        if (tnt_places_find(p, k, places, wanted, &place)) {
            limits->rest = place;
            return;
        }
    }
}

static tnt_status choose_rest(problem *p, size_t k, tnt_message *error)
{
    const tnt_spec *spec = p->gun->spec;
    const stack_spec *stack = &spec->stacks[k];
    stack_limits *limits = &p->stacks[k];
    cell offsets = tnt_places_cell(p, k, limits->places);
    vec3 wanted = box_centre(&offsets.box);
    vec3 now;
    if (tnt_stack_place_now(stack, &now))
        wanted = tnt_place_to_offset(spec, stack, now);
    span range = limits->distance;
    if (range.lo > range.hi && isnan(stack->distance.lo))
        return FAIL(error, default_min_above_max, tnt_stack_path(k, "distance").text,
                    EXACT(range.lo), EXACT(range.hi));
    if (range.lo > range.hi)
        return FAIL(error, min_above_default_max, tnt_stack_path(k, "distance").text,
                    EXACT(range.lo), EXACT(range.hi));
    if (!tnt_places_find(p, k, limits->places, wanted, &limits->rest))
        return FAIL(error, no_allowed_offset, tnt_stack_path(k, "distance").text, EXACT(range.lo),
                    EXACT(range.hi));
    if (p->minimize == MINIMIZE_CHANGES)
        rest_as_built(p, k, wanted);
    limits->push = tnt_cannon_push(p->gun, k, limits->rest);
    if (p->minimize == MINIMIZE_SENSITIVITY)
        limits->wobble = tnt_stack_wobble(p->gun, k, limits->rest);
    /* Where a stack cannot push, its place is not worth searching. */
    bool is_idle = limits->counts.hi == 0 || (stack_exposure(stack) == 0 && !spec->info.is_staged);
    for (int axis = 0; axis < AXES && is_idle; axis++)
        limits->places[axis] = (span){limits->rest.axis[axis], limits->rest.axis[axis]};
    return TNT_OK;
}

static bool has_continuous_place(const stack_limits *limits)
{
    for (int axis = 0; axis < AXES; axis++)
        if (quantity_is_continuous(&limits->place[axis]) &&
            limits->places[axis].lo < limits->places[axis].hi)
            return true;
    return false;
}

static tnt_status limit_place(problem *p, size_t k, unsigned relaxed, tnt_message *error)
{
    const tnt_spec *spec = p->gun->spec;
    stack_limits *limits = &p->stacks[k];
    bool ranged = false;
    for (int axis = 0; axis < AXES; axis++) {
        quantity *place = &limits->place[axis];
        *place = spec->stacks[k].place[axis];
        if (spec->held & VARY_OFFSET)
            TRY(hold(place, tnt_place_path(spec, k, axis).text, error));
        limits->places[axis] = allowed_span(place);
        ranged |= place->form == QUANTITY_RANGE;
    }
    limits->distance = relaxed & RELAX_DISTANCE
                           ? (span){0, INFINITY}
                           : tnt_stack_distance(spec, &spec->stacks[k], ranged);
    /* Around the centre itself, a step outwards keeps every direction of push. Beside it, it does
     * not. */
    cell offsets = tnt_places_cell(p, k, limits->places);
    if (has_continuous_place(limits) && p->gun->physics.eye_height == 0 &&
        box_distance(&offsets.box, VEC3_ZERO) == 0) {
        limits->has_centre = limits->distance.lo == 0;
        limits->distance.lo =
            greater(limits->distance.lo, lesser(NEAREST_PUSH, limits->distance.hi));
    }
    return choose_rest(p, k, error);
}

static bool goes_anywhere(const problem *p, size_t k)
{
    const stack_limits *limits = &p->stacks[k];
    cell offsets = tnt_places_cell(p, k, limits->places);
    double radius = lesser(limits->distance.hi, BLAST_REACH) - 1e-6;
    for (int axis = 0; axis < AXES; axis++)
        if (!quantity_is_continuous(&limits->place[axis]) || offsets.box.lo.axis[axis] > -radius ||
            offsets.box.hi.axis[axis] < radius)
            return false;
    if (limits->has_centre && limits->distance.hi < BLAST_REACH)
        return false;
    return limits->distance.lo > p->gun->physics.eye_height && limits->distance.lo < BLAST_REACH;
}

static bool is_searched(const stack_limits *limits)
{
    return limits->counts.lo < limits->counts.hi || !places_are_one(limits->places);
}

static int by_index(const void *a, const void *b)
{
    size_t left = *(const size_t *)a;
    size_t right = *(const size_t *)b;
    return (left > right) - (left < right);
}

/* `mode` is NULL when all stacks fire together. */
static tnt_status gather_group(problem *p, const firing_mode *mode, stack_group *s,
                               tnt_message *error)
{
    size_t count = mode ? mode->stack_count : p->stack_count;
    *s = (stack_group){.kind = GROUP_DISCRETE,
                       .stack_count = count,
                       .stacks = calloc(count + 1, sizeof *s->stacks),
                       .fixed_velocity = p->gun->spec->velocity};
    if (!s->stacks)
        return OUT_OF_MEMORY(error);
    for (size_t i = 0, end = count; i < count; i++) {
        size_t k = mode ? mode->stacks[i] : i;
        const stack_limits *limits = &p->stacks[k];
        if (is_searched(limits)) {
            s->stacks[s->member_count++] = k;
            s->kind = has_continuous_place(limits) ? GROUP_MIXED : s->kind;
        } else {
            s->stacks[--end] = k;
            s->fixed_total += limits->counts.lo;
            s->fixed_velocity = vec3_add_scaled(s->fixed_velocity, limits->counts.lo, limits->push);
        }
    }
    if (s->member_count > MAX_SEARCHED_STACKS)
        return FAIL(error, too_many_searched_stacks, "charges", BRIEF(s->member_count),
                    BRIEF(MAX_SEARCHED_STACKS));
    size_t lists = 0;
    s->is_round = s->fixed_velocity.x == 0 && s->fixed_velocity.z == 0;
    for (size_t i = 0; i < s->member_count; i++) {
        lists += p->stacks[s->stacks[i]].listed != NULL;
        s->is_round &= goes_anywhere(p, s->stacks[i]);
    }
    s->is_listed = lists >= 2 && s->member_count <= lists + 2;
    qsort(s->stacks, s->member_count, sizeof *s->stacks, by_index);
    if (s->member_count == 1 && goes_anywhere(p, s->stacks[0]))
        s->kind = GROUP_FREE_STACK;
    return TNT_OK;
}

static double spare_combinations(const problem *p, const stack_group *s)
{
    double combinations = 1;
    for (size_t i = AXES; i < s->member_count && !s->is_listed; i++) {
        span counts = p->stacks[s->stacks[i]].counts;
        combinations *= counts.hi - counts.lo + 1;
    }
    return combinations;
}

static tnt_status gather_groups(problem *p, tnt_message *error)
{
    const tnt_spec *spec = p->gun->spec;
    size_t count = spec->mode_count ? spec->mode_count : 1;
    p->groups = calloc(count, sizeof *p->groups);
    if (!p->groups)
        return OUT_OF_MEMORY(error);
    p->group_count = count;
    double fewest = INFINITY;
    for (size_t i = 0; i < count; i++) {
        stack_group *s = &p->groups[i];
        TRY(gather_group(p, spec->mode_count ? &spec->modes[i] : NULL, s, error));
        span total = {0, 0};
        for (size_t j = 0; j < s->stack_count; j++) {
            total.lo += p->stacks[s->stacks[j]].counts.lo;
            total.hi += p->stacks[s->stacks[j]].counts.hi;
        }
        fewest = lesser(fewest, total.lo);
        p->strongest_push = greater(p->strongest_push, lesser(total.hi, p->max_total));
        /* With some of its components kept as built, or with a figure to lower, a free stack has no
         * closed form. */
        p->has_mixed_group |= s->kind == GROUP_MIXED ||
                              (s->kind == GROUP_FREE_STACK &&
                               (p->minimize == MINIMIZE_CHANGES || has_figure(p->minimize)));
        p->spare_combinations = greater(p->spare_combinations, spare_combinations(p, s));
    }
    if (fewest > p->max_total)
        return FAIL(error, counts_exceed_max_charges, "max_charges", BRIEF(fewest),
                    BRIEF(p->max_total));
    return TNT_OK;
}

static tnt_status list_arcs(problem *p, unsigned relaxed, tnt_message *error)
{
    const tnt_spec *spec = p->gun->spec;
    quantity ticks = spec->ticks;
    bool is_held = spec->held & VARY_TICKS;
    /* No builder sets the time to an impact, so it cannot be held. */
    if (is_held && !ends_on_impact(spec))
        TRY(hold(&ticks, "ticks", error));
    else if (is_held && ticks.min == ticks.max)
        ticks = tnt_range_around(tnt_default_ticks(spec->info.projectile), ticks.min);
    if (relaxed & RELAX_TICKS) {
        bool has_fuse = spec->info.projectile == TNT_PRIMED_TNT;
        ticks = quantity_range(1, has_fuse ? FUSE_TICKS : LONGEST_RELAXED_FLIGHT, 1);
    }
    p->fuse_cuts_ticks = problem_outlasts_fuse(p, tnt_quantity_at_most(&ticks, ticks.max));
    if (p->fuse_cuts_ticks && ticks.min <= FUSE_TICKS && !(relaxed & RELAX_FUSE))
        ticks.max = tnt_quantity_at_most(&ticks, FUSE_TICKS);
    /* A replay is not bound by the heights that the formulas reach. */
    span heights =
        problem_has_terrain(p) || spec->info.is_staged ? (span){-INFINITY, INFINITY} : p->heights;
    return tnt_arcs_init(&p->arcs, p->gun, &ticks, heights, error);
}

tnt_status tnt_problem_init(problem *p, const cannon *gun, unsigned relaxed, tnt_message *error)
{
    const tnt_spec *spec = gun->spec;
    *p = (problem){
        .gun = gun,
        .relaxed = relaxed,
        .stack_count = spec->stack_count,
        .stacks = calloc(spec->stack_count, sizeof *p->stacks),
        .heights = {relaxed & RELAX_FLOOR ? -INFINITY : spec->floor,
                    relaxed & RELAX_CEILING ? INFINITY : spec->ceiling},
        .max_total = relaxed & RELAX_MAX_CHARGES ? INFINITY : spec->max_charges,
        .minimize = relaxed ? MINIMIZE_CHARGES : spec->minimize,
        .most_figure = INFINITY,
        .change_costs = {0, INFINITY},
        .most_changes = INFINITY,
        .counts_are_fixed = true,
    };
    if (!p->stacks)
        return OUT_OF_MEMORY(error);
    double first_stage = INFINITY;
    for (size_t k = 0; k < p->stack_count; k++) {
        TRY(limit_count(p, k, relaxed, error));
        TRY(limit_tick(p, k, relaxed, error));
        TRY(limit_place(p, k, relaxed, error));
        TRY(tnt_places_list(p, k, error));
        first_stage = lesser(first_stage, p->stacks[k].tick.min);
        p->counts_are_fixed &= p->stacks[k].counts.lo == p->stacks[k].counts.hi;
    }
    if (first_stage > 1)
        return FAIL(error, no_first_stage, "charges", NULL);
    TRY(gather_groups(p, error));
    return list_arcs(p, relaxed, error);
}

void tnt_problem_release(problem *p)
{
    for (size_t i = 0; i < p->group_count; i++)
        free(p->groups[i].stacks);
    free(p->groups);
    for (size_t k = 0; p->stacks && k < p->stack_count; k++)
        free(p->stacks[k].listed);
    free(p->stacks);
    tnt_arcs_release(&p->arcs);
}

const stack_group *tnt_group_of(const problem *p, const design *plan)
{
    const stack_group *best = p->groups;
    double most = 0;
    for (const stack_group *next = p->groups; next < p->groups + p->group_count; next++) {
        double total = 0;
        for (size_t i = 0; i < next->stack_count; i++)
            total += plan->counts[next->stacks[i]];
        best = total > most ? next : best;
        most = greater(most, total);
    }
    return best;
}
