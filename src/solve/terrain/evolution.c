#include "solve/terrain/stages.h"

#include "base/random.h"

/* It starts afresh at least a few times, and until it has had this share of the work limit. */
enum { FEWEST_STARTS = 3, MOST_STARTS = 40, WORK_SHARE = 32 };
enum { IDLE_GENERATIONS = 12, SPARE_CHARGES = 32 };

#define CROSSOVER 0.9

typedef struct {
    population *all;
    replayer *replayer;
    const problem *problem;
    const stack_group *group;
    double most_charges; /* In one stack, at the start. */
    uint64_t random;
} evolution;

tnt_status tnt_population_init(population *all, size_t stack_count, tnt_message *error)
{
    for (size_t i = 0; i < POPULATION; i++)
        TRY(tnt_design_init(&all->plans[i], stack_count, error));
    return TNT_OK;
}

void tnt_population_release(population *all)
{
    for (size_t i = 0; i < POPULATION; i++)
        tnt_design_release(&all->plans[i]);
}

static double draw(evolution *e, double lo, double hi)
{
    return lo + (hi - lo) * random_fraction(&e->random);
}

static const design *anyone(evolution *e)
{
    return &e->all->plans[(size_t)draw(e, 0, POPULATION)];
}

/* Moves the replayer's plan to allowed values, and replays it. */
static double shortfall_of_plan(evolution *e)
{
    const problem *p = e->problem;
    design *plan = &e->replayer->plan;
    double left = p->max_total - e->group->fixed_total;
    for (const size_t *k = e->group->stacks; k < e->group->stacks + e->group->member_count; k++)
        left -= p->stacks[*k].counts.lo;
    for (const size_t *k = e->group->stacks; k < e->group->stacks + e->group->member_count; k++) {
        const stack_limits *limits = &p->stacks[*k];
        double most = tnt_quantity_at_most(&limits->count, limits->counts.lo + greater(left, 0));
        plan->counts[*k] =
            tnt_quantity_nearest(&limits->count, clamp(plan->counts[*k], limits->counts.lo, most));
        left -= plan->counts[*k] - limits->counts.lo;
        cell offsets = tnt_places_cell(p, *k, limits->places);
        vec3 offset =
            tnt_place_to_offset(p->gun->spec, &p->gun->spec->stacks[*k], plan->places[*k]);
        plan->places[*k] =
            tnt_places_snap(p, *k, limits->places, tnt_cell_project(&offsets, offset).offset);
    }
    search_spend(e->replayer->search, 10 * e->group->member_count + 1);
    return tnt_judge_by_replay(e->replayer, plan).shortfall;
}

static void keep_plan(evolution *e, size_t i, double shortfall)
{
    tnt_design_copy(&e->all->plans[i], &e->replayer->plan, e->problem->stack_count);
    e->all->shortfalls[i] = shortfall;
}

static void populate(evolution *e, size_t seeds)
{
    search *s = e->replayer->search;
    design *plan = &e->replayer->plan;
    tnt_region_reset(&s->region, e->group);
    tnt_region_design(&s->region, 0, plan);
    for (size_t i = 0; i < POPULATION; i++) {
        const design *seed =
            i < seeds && i < s->shortlist.best.count ? &s->shortlist.best.entries[i].plan : NULL;
        for (const size_t *k = e->group->stacks; k < e->group->stacks + e->group->member_count;
             k++) {
            const stack_limits *limits = &e->problem->stacks[*k];
            double most = lesser(limits->counts.hi, limits->counts.lo + e->most_charges);
            plan->counts[*k] =
                seed ? seed->counts[*k] : draw(e, limits->counts.lo - 0.5, most + 0.5);
            for (int axis = 0; axis < AXES; axis++)
                plan->places[*k].axis[axis] =
                    seed ? seed->places[*k].axis[axis]
                         : draw(e, limits->places[axis].lo, limits->places[axis].hi);
        }
        keep_plan(e, i, s->budget.stopped ? INFINITY : shortfall_of_plan(e));
    }
}

/* The better of two, plus a share of the difference between two others. */
static void breed(evolution *e, size_t i)
{
    design *child = &e->replayer->plan;
    const design *base = anyone(e);
    const design *rival = anyone(e);
    if (e->all->shortfalls[rival - e->all->plans] < e->all->shortfalls[base - e->all->plans])
        base = rival;
    const design *from = anyone(e);
    const design *to = anyone(e);
    double share = draw(e, 0.3, 0.9);
    tnt_design_copy(child, &e->all->plans[i], e->problem->stack_count);
    for (const size_t *k = e->group->stacks; k < e->group->stacks + e->group->member_count; k++) {
        vec3 place =
            vec3_add_scaled(base->places[*k], share, vec3_sub(to->places[*k], from->places[*k]));
        if (draw(e, 0, 1) < CROSSOVER)
            child->counts[*k] = base->counts[*k] + share * (to->counts[*k] - from->counts[*k]);
        for (int axis = 0; axis < AXES; axis++)
            if (draw(e, 0, 1) < CROSSOVER)
                child->places[*k].axis[axis] = place.axis[axis];
    }
}

static bool is_over(const search *s)
{
    return shortlist_has_hit(&s->shortlist) || s->budget.stopped;
}

static void run_generations(evolution *e)
{
    const search *s = e->replayer->search;
    double best = INFINITY;
    for (int idle = 0; idle < IDLE_GENERATIONS; idle++) {
        for (size_t i = 0; i < POPULATION; i++) {
            if (is_over(s))
                return;
            breed(e, i);
            double shortfall = shortfall_of_plan(e);
            if (shortfall <= e->all->shortfalls[i])
                keep_plan(e, i, shortfall);
            if (shortfall < 0.95 * best) {
                best = shortfall;
                idle = 0;
            }
        }
    }
}

void tnt_evolve(population *all, replayer *r)
{
    const search *s = r->search;
    const problem *p = s->problem;
    evolution e = {
        .all = all, .replayer = r, .problem = p, .group = p->groups, .most_charges = SPARE_CHARGES};
    if (s->shortlist.best.count > 0) {
        e.group = tnt_group_of(p, &s->shortlist.best.entries[0].plan);
        e.most_charges += 2 * s->shortlist.best.entries[0].key.total;
    }
    uint64_t enough = s->budget.used + s->budget.limit / WORK_SHARE;
    for (int start = 0;
         start < (s->budget.used < enough ? MOST_STARTS : FEWEST_STARTS) && !is_over(s); start++) {
        populate(&e, start == 0 ? POPULATION / 4 : 0);
        run_generations(&e);
    }
}
