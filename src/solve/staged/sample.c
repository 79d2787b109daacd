/* For places that are continuous, or too many to try. Each round walks the counts and ticks at
 * random places, and fits the designs that came nearest. Once there is a hit, the walk visits only
 * the designs that would cost less. */
#include "solve/staged/parts.h"

#include "base/random.h"

enum {
    FIRST_ROUND_STEPS = 20000,
    LONGEST_ROUND_STEPS = 640000,
    WALK_STEPS = 100000,
    /* A hit stands when this share of the work limit has not bettered it. */
    PATIENCE_SHARE = 24,
};
#define IDLE_CHANCE 0.15

static double draw_between(staged_search *s, span range)
{
    return range.lo + random_fraction(&s->random) * (range.hi - range.lo);
}

/* If changes are minimized, most coordinates stay as they are built. */
static void draw_place(staged_search *s, size_t k, double moving_chance)
{
    const problem *p = &s->problem;
    const tnt_spec *spec = p->gun->spec;
    const stack_limits *limits = &p->stacks[k];
    span places[AXES];
    vec3 wanted;
    for (int axis = 0; axis < AXES; axis++) {
        double rest = limits->rest.axis[axis];
        bool stays = p->gun->now.places && p->gun->now.places[k].axis[axis] == rest &&
                     random_fraction(&s->random) >= moving_chance;
        places[axis] = stays ? (span){rest, rest} : limits->places[axis];
        wanted.axis[axis] = draw_between(s, places[axis]);
    }
    if (!tnt_places_find(p, k, places, tnt_place_to_offset(spec, &spec->stacks[k], wanted),
                         &s->plan.places[k]))
        s->plan.places[k] = limits->rest;
}

static void draw_stacks(staged_search *s)
{
    const problem *p = &s->problem;
    const stack_group *group =
        &p->groups[(size_t)(random_fraction(&s->random) * (double)p->group_count)];
    double moving_chance = square(random_fraction(&s->random));
    for (size_t k = 0; k < p->stack_count; k++) {
        tnt_staged_idle(s, k);
        if (!tnt_staged_may_fire(s, group, k) ||
            (tnt_staged_may_idle(s, group, k) && random_fraction(&s->random) < IDLE_CHANCE))
            continue;
        s->plan.counts[k] = 1;
        draw_place(s, k, moving_chance);
    }
}

/* A walk that would be long is thinned, so that a round sees many places. */
static void gather_starts(staged_search *s, uint64_t steps)
{
    budget *b = &s->search.budget;
    s->start_count = 0;
    for (uint64_t end = b->used + steps; b->used < end && !b->stopped;) {
        uint64_t before = b->used;
        s->last_step = before + 4 * (uint64_t)WALK_STEPS;
        draw_stacks(s);
        tnt_staged_walk(s);
        s->share = b->used - before > WALK_STEPS ? 0.7 * s->share : lesser(1.1 * s->share, 1);
    }
}

static bool could_rank(const staged_search *s, const design *plan)
{
    prospect hope = {.ticks = plan->ticks};
    for (size_t k = 0; k < s->problem.stack_count; k++)
        hope.total += plan->counts[k];
    return tnt_staged_cutoff(s, &hope) >= 0;
}

static void play_round(staged_search *s, uint64_t steps)
{
    budget *b = &s->search.budget;
    gather_starts(s, steps);
    uint64_t end = b->used + 2 * steps;
    for (size_t i = 0; s->fitter && i < s->start_count && b->used < end && !b->stopped; i++) {
        tnt_design_copy(&s->plan, &s->starts[i].plan, s->problem.stack_count);
        if (could_rank(s, &s->plan))
            tnt_staged_fit(s);
    }
}

/* What the first design costs; INFINITY without a hit. */
static double best_cost(const staged_search *s)
{
    const shortlist *list = &s->search.shortlist;
    if (!shortlist_has_hit(list))
        return INFINITY;
    const rank_key *key = &list->best.entries[0].key;
    return s->problem.minimize == MINIMIZE_MISS ? key->miss : key->cost;
}

void tnt_staged_sample(staged_search *s)
{
    shortlist *list = &s->search.shortlist;
    budget *b = &s->search.budget;
    s->keeps_starts = true;
    s->least_cutoff = s->problem.minimize == MINIMIZE_MISS ? MISS_RESOLUTION : list->tolerance;
    s->random = 1;
    s->share = 1;
    uint64_t steps = FIRST_ROUND_STEPS;
    uint64_t last_gain = b->used;
    double cost = best_cost(s);
    double largest = 24;
    for (double done = -1; !b->stopped;) {
        list->first_place_only = shortlist_has_hit(list);
        prospect beyond = tnt_staged_beyond(s, done);
        if (done >= lesser(largest, s->largest_size) || tnt_staged_cutoff(s, &beyond) < 0) {
            if (done < 0)
                return;
            done = -1;
            largest *= 2;
            steps = steps < LONGEST_ROUND_STEPS ? 2 * steps : steps;
            continue;
        }
        s->sizes = (span){done, tnt_staged_next_size(done)};
        done = s->sizes.hi;
        play_round(s, steps);
        last_gain = best_cost(s) < cost ? b->used : last_gain;
        cost = best_cost(s);
        if (isfinite(cost) && b->used - last_gain > b->limit / PATIENCE_SHARE)
            return;
    }
}
