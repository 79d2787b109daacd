/* For places that are continuous, or too many to try. Each round walks the counts and ticks at
 * random places, and fits the designs that came nearest. Once there is a hit, the walk visits only
 * the designs that would cost less. */
#include "solve/staged/parts.h"

#include "base/random.h"

#include <string.h>

enum {
    LEAST_FIT_STEPS = 40000,
    LEAST_PATIENCE = 750000,
    SIZES = 64,
    SMALL_SIZE = 6,
    SMALL_PARTS = 16,
    FIRST_LARGEST = 24,
    GROWTH = 30
};

#define FINE_SPACING 0.1
#define FINE_FIT_SHARE 0.7
#define COARSE_FIT_SHARE 0.1
#define IDLE_CHANCE 0.35
/* A miss by these shares of the way to the target is near, or wide. */
#define NEAR_MISS 0.01
#define WIDE_MISS 0.1

/* How the work is shared between walks at random places and climbing. */
typedef struct {
    uint64_t walk_steps;
    double climb_share;
    double most_patience; /* As a multiple of the work that was granted. */
} balance;

/* One or two coordinates cannot make up for a wrong count, so few designs hit. Each walk then tries
 * every count, and a near miss says little until many walks have. */
static balance balance_for(const problem *p)
{
    size_t varied = 0;
    for (size_t k = 0; k < p->stack_count; k++)
        for (int axis = 0; axis < AXES; axis++)
            varied += place_varies(&p->stacks[k], axis);
    return varied == 1 || varied == 2 ? (balance){1000000, 0.15, 3} : (balance){40000, 2, 1.6};
}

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
    uint64_t steps = balance_for(&s->problem).walk_steps;
    s->last_step = before + 2 * steps;
    tnt_staged_walk(s);
    if (s->search.budget.used - before > steps)
        s->share /= 2;
    else if (idle_chance == 0 && s->search.budget.used - before < steps / 4)
        s->share = lesser(1.5 * s->share, 1);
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
    tnt_staged_clear_starts(s, START_COUNT);
    walk_at(s, group, places, 0);
    walk_at(s, group, places, IDLE_CHANCE);
    uint64_t end =
        b->used + (uint64_t)(s->fit_share * (double)(b->used - before + LEAST_FIT_STEPS));
    for (size_t i = 0; i < s->start_count && !b->stopped; i++) {
        double miss = s->starts[i].miss;
        if (b->used < end)
            tnt_staged_take_start(s, i);
        else
            tnt_design_copy(&s->plan, &s->starts[i].plan, p->stack_count);
        tnt_staged_keep_parent(s, miss);
        if (b->used < end && tnt_staged_could_rank(s, &s->plan))
            tnt_staged_keep_parent(s, tnt_staged_fit(s));
    }
}

/* A fit is of little use where the places are few and far between. */
static double share_for_fits(const problem *p)
{
    double finest = INFINITY;
    for (size_t k = 0; k < p->stack_count; k++)
        for (int axis = 0; axis < AXES; axis++)
            if (place_varies(&p->stacks[k], axis))
                finest = lesser(finest, place_spacing(&p->stacks[k], axis));
    return finest <= FINE_SPACING ? FINE_FIT_SHARE : isfinite(finest) ? COARSE_FIT_SHARE : 0;
}

typedef struct {
    uint64_t begun, steps; /* The work that was granted. */
    double cost;           /* Of the best hit; INFINITY without one. */
    uint64_t last_gain;    /* When that fell, counted from `begun`. */
} headway;

/* How much work to do if nothing more is gained. A hit stands when some more has not bettered it,
 * and a miss gets the more the nearer it is. */
static double patience(const staged_search *s, const headway *made)
{
    const shortlist *list = &s->search.shortlist;
    double steps = (double)made->steps;
    double way = box_distance(list->target, spec_start(s->problem.gun->spec));
    double miss = list->best.count > 0 ? list->best.entries[0].miss : INFINITY;
    double most = balance_for(&s->problem).most_patience;
    if (isfinite(made->cost))
        return lesser((double)made->last_gain + steps, most * steps) + LEAST_PATIENCE;
    if (miss > WIDE_MISS * way)
        return steps;
    bool fit_may_hit = miss < NEAR_MISS * way && s->fit_share >= FINE_FIT_SHARE;
    return (fit_may_hit || miss < 2 * list->tolerance ? most : 1) * steps + LEAST_PATIENCE;
}

/* Moves the end of the pass by what has been found. False if it is over. */
static bool goes_on(staged_search *s, headway *made)
{
    const shortlist *list = &s->search.shortlist;
    const budget *b = &s->search.budget;
    if (shortlist_has_hit(list)) {
        const rank_key *key = &list->best.entries[0].key;
        double cost = s->problem.minimize == MINIMIZE_MISS ? key->miss : key->cost;
        made->last_gain = cost < made->cost ? b->used - made->begun : made->last_gain;
        made->cost = cost;
    }
    tnt_search_begin_pass(&s->search, made->begun + (uint64_t)patience(s, made));
    return !b->cancelled && b->used < b->pass_limit;
}

/* Small designs have few counts to make up for their places, so large ones would crowd them out of
 * the climb. Where no fit moves those places, they get a climb of their own first. */
static void climb_small(staged_search *s, uint64_t steps)
{
    const budget *b = &s->search.budget;
    uint64_t end = b->used + steps / 4;
    for (uint64_t turn = 1; b->used < end && !b->stopped; turn++)
        play_round(s, turn);
    tnt_staged_climb(s, s->sizes.hi, steps);
}

/* Goes through the sizes from the smallest, and further than the last turn did. False if no design
 * could rank. */
static bool play_turn(staged_search *s, uint64_t turn, double shares[SIZES], headway *made)
{
    shortlist *list = &s->search.shortlist;
    double largest = lesser(s->largest_size, FIRST_LARGEST + GROWTH * square((double)turn));
    double done = -1;
    for (size_t i = 0; i < SIZES && done < largest && goes_on(s, made); i++) {
        list->first_place_only = shortlist_has_hit(list);
        prospect beyond = tnt_staged_beyond(s, done);
        if (tnt_staged_cutoff(s, &beyond) < 0)
            break;
        s->sizes = (span){done, tnt_staged_next_size(done)};
        done = s->sizes.hi;
        s->share = shares[i];
        play_round(s, turn);
        shares[i] = s->share;
        if (turn == 0 && done <= SMALL_SIZE && s->fit_share == COARSE_FIT_SHARE)
            climb_small(s, made->steps / SMALL_PARTS);
    }
    return done >= 0;
}

void tnt_staged_sample(staged_search *s, uint64_t steps)
{
    const budget *b = &s->search.budget;
    s->fit_share = share_for_fits(&s->problem);
    s->least_cutoff =
        s->problem.minimize == MINIMIZE_MISS ? MISS_RESOLUTION : s->search.shortlist.tolerance;
    s->random = 1;
    memset(s->fits, 0, sizeof s->fits);
    for (size_t i = 0; i < PARENT_COUNT; i++)
        s->parents[i].miss = s->parents[i].score = INFINITY;
    double shares[SIZES];
    for (size_t i = 0; i < SIZES; i++)
        shares[i] = 1;
    double climb_share = balance_for(&s->problem).climb_share;
    headway made = {.begun = b->used, .steps = steps, .cost = INFINITY};
    for (uint64_t turn = 0;; turn++) {
        uint64_t before = b->used;
        if (!play_turn(s, turn, shares, &made) || !goes_on(s, &made))
            return;
        tnt_staged_climb(s, s->largest_size, (uint64_t)(climb_share * (double)(b->used - before)));
    }
}
