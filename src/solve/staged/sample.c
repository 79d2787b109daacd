/* For places that are continuous, or too many to try. Each round walks the counts and ticks at
 * random places, and fits the designs that came nearest. Once there is a hit, the walk visits only
 * the designs that would cost less. */
#include "solve/staged/parts.h"

#include "base/random.h"

#include <string.h>

enum {
    WALK_STEPS = 2000000,
    LEAST_FIT_STEPS = 30000,
};
#define IDLE_CHANCE 0.35

/* From 0 to 1. Successive turns fill the space evenly, since each coordinate steps round by an
 * irrational share of its own. */
static double spread_fraction(uint64_t turn, size_t coordinate)
{
    double root = (double)coordinate + 1;
    double place = 0.5 + (double)turn * (sqrt(root * root + 4) - root) / 2;
    return place - floor(place);
}

/* If changes are minimized, most coordinates stay as they are built. */
static void draw_places(staged_search *s, uint64_t turn, vec3 drawn[])
{
    const problem *p = &s->problem;
    const tnt_spec *spec = p->gun->spec;
    double moving_chance = turn > 0 ? square(random_fraction(&s->random)) : 0;
    size_t coordinate = 0;
    for (size_t k = 0; k < p->stack_count; k++) {
        const stack_limits *limits = &p->stacks[k];
        span places[AXES];
        vec3 wanted;
        for (int axis = 0; axis < AXES; axis++) {
            double rest = limits->rest.axis[axis];
            bool stays = p->gun->now.places && p->gun->now.places[k].axis[axis] == rest &&
                         random_fraction(&s->random) >= moving_chance;
            span range = places[axis] = stays ? (span){rest, rest} : limits->places[axis];
            wanted.axis[axis] =
                range.lo + spread_fraction(turn, coordinate) * (range.hi - range.lo);
            coordinate += place_varies(limits, axis);
        }
        if (!tnt_places_find(p, k, places, tnt_place_to_offset(spec, &spec->stacks[k], wanted),
                             &drawn[k]))
            drawn[k] = limits->rest;
    }
}

/* A walk that is too long has the next one thinned. */
static void walk_at(staged_search *s, const stack_group *group, const vec3 places[],
                    double idle_chance)
{
    for (size_t k = 0; k < s->problem.stack_count; k++) {
        tnt_staged_idle(s, k);
        if (!tnt_staged_may_fire(s, group, k) ||
            (tnt_staged_may_idle(s, group, k) && random_fraction(&s->random) < idle_chance))
            continue;
        s->plan.counts[k] = 1;
        s->plan.places[k] = places[k];
    }
    uint64_t before = s->search.budget.used;
    s->last_step = before + 2 * (uint64_t)WALK_STEPS;
    tnt_staged_walk(s);
    if (s->search.budget.used - before > WALK_STEPS)
        s->share /= 2;
    else if (idle_chance == 0 && s->search.budget.used - before < WALK_STEPS / 4)
        s->share = lesser(1.5 * s->share, 1);
}

static bool could_rank(const staged_search *s, const design *plan)
{
    prospect hope = {.ticks = plan->ticks};
    for (size_t k = 0; k < s->problem.stack_count; k++)
        hope.total += plan->counts[k];
    return tnt_staged_cutoff(s, &hope) >= 0;
}

static void play_round(staged_search *s, uint64_t turn)
{
    const problem *p = &s->problem;
    const budget *b = &s->search.budget;
    const stack_group *group =
        &p->groups[(size_t)(random_fraction(&s->random) * (double)p->group_count)];
    uint64_t before = b->used;
    vec3 places[MAX_STAGED_STACKS];
    draw_places(s, turn, places);
    s->start_count = 0;
    walk_at(s, group, places, 0);
    walk_at(s, group, places, IDLE_CHANCE);
    uint64_t end = b->used + (b->used - before) / 2 + LEAST_FIT_STEPS;
    for (size_t i = 0; i < s->start_count && b->used < end && !b->stopped; i++) {
        tnt_staged_take_start(s, i);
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

/* A hit stands when more work has not bettered it: the more, the harder it was to find. */
static bool has_waited(const budget *b, uint64_t last_gain)
{
    double limit = (double)b->limit;
    return (double)(b->used - last_gain) > clamp(2 * (double)last_gain, limit / 56, limit / 16);
}

/* Each turn goes through the sizes from the smallest, and further than the last. */
void tnt_staged_sample(staged_search *s)
{
    enum { SIZES = 64, FIRST_LARGEST = 24, GROWTH = 6 };
    shortlist *list = &s->search.shortlist;
    const budget *b = &s->search.budget;
    s->keeps_starts = true;
    s->least_cutoff = s->problem.minimize == MINIMIZE_MISS ? MISS_RESOLUTION : list->tolerance;
    s->random = 1;
    memset(s->fits, 0, sizeof s->fits);
    double shares[SIZES];
    for (size_t i = 0; i < SIZES; i++)
        shares[i] = 1;
    uint64_t last_gain = b->used;
    double cost = INFINITY;
    for (uint64_t turn = 0; !b->stopped; turn++) {
        double largest = lesser(s->largest_size, FIRST_LARGEST + GROWTH * square((double)turn));
        double done = -1;
        for (size_t i = 0; i < SIZES && done < largest && !b->stopped; i++) {
            list->first_place_only = shortlist_has_hit(list);
            prospect beyond = tnt_staged_beyond(s, done);
            if (tnt_staged_cutoff(s, &beyond) < 0)
                break;
            s->sizes = (span){done, tnt_staged_next_size(done)};
            done = s->sizes.hi;
            s->share = shares[i];
            play_round(s, turn);
            shares[i] = s->share;
            last_gain = best_cost(s) < cost ? b->used : last_gain;
            cost = best_cost(s);
        }
        if (done < 0 || (isfinite(cost) && has_waited(b, last_gain)))
            return;
    }
}
