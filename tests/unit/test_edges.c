/* Problems at the edges of the model, against brute force. Each mixes several edges. */
#include "judge.h"
#include "questions.h"

#include <float.h>

#define WORLD_BORDER 29999984.0

static double edge_distance(rng *r)
{
    static const double DISTANCES[] = {0,    1e-12,    1e-7,      1e-4, 0.01,
                                       7.99, 8 - 1e-6, 8 - 1e-14, 8,    8 + 1e-12};
    return chance(r, 0.4) ? uniform(r, 0, 8) : DISTANCES[between(r, 0, 9)];
}

/* Half of them lie along an axis, where R is exact. */
static void place_at_edge(rng *r, trial_stack *stack)
{
    int along = between(r, -3, 2);
    double way[3];
    for (int axis = 0; axis < 3; axis++)
        way[axis] = along < 0 || axis == along ? uniform(r, -1, 1) : 0;
    double length = hypot(hypot(way[0], way[1]), way[2]);
    double distance = edge_distance(r);
    for (int axis = 0; axis < 3; axis++)
        stack->offset[axis] = fixed(way[axis] / length * distance);
}

/* The range starts at the edge, or lies across it. */
static void free_an_axis(rng *r, trial_stack *stack, bool is_stepped)
{
    values *v = &stack->offset[between(r, 0, 2)];
    double least = v->min - 0.25 * between(r, 0, 4);
    *v = range(least, least + 1, is_stepped ? 0.25 : 0);
    stack->distance[1] = 9;
}

static void aim_at_edge(rng *r, trial *t)
{
    int edge = between(r, 0, 5);
    for (int axis = 0; axis < 3; axis++) {
        double start = t->start[axis];
        double aimed = isfinite(t->target.min[axis]) ? t->target.min[axis] : start;
        bool is_at_muzzle = edge == 0 || (edge == 1 && axis != 1);
        bool is_behind = edge == 2 && axis != 1;
        if (is_at_muzzle || is_behind)
            t->target.min[axis] = t->target.max[axis] = is_behind ? 2 * start - aimed : start;
    }
    t->tolerance = chance(r, 0.3) ? 0 : t->tolerance;
}

static trial edge_trial(rng *r, bool is_discrete)
{
    trial t = random_trial(r);
    for (int axis = 0; axis < 3 && chance(r, 0.4); axis += 2)
        t.start[axis] = (chance(r, 0.5) ? 1 : -1) * (WORLD_BORDER - uniform(r, 0, 10));
    t.stack_count = between(r, 1, is_discrete ? 3 : 2);
    for (int k = 0; k < t.stack_count; k++) {
        int least = chance(r, 0.6) ? 0 : between(r, 1, 30);
        t.stacks[k].count = range(least, least + between(r, 0, 4), 1);
        place_at_edge(r, &t.stacks[k]);
        if (k == 0 && (!is_discrete || chance(r, 0.3)))
            free_an_axis(r, &t.stacks[k], is_discrete);
    }
    int first = chance(r, 0.3) ? 1 : between(r, 1, 70);
    t.ticks = range(first, first + 6, between(r, 1, 3));
    ask_random_question(r, &t);
    aim_at_edge(r, &t);
    if (chance(r, 0.2))
        ask_for_changes(r, &t);
    return t;
}

/* Far from the origin, two ways of flying differ in a miss's last digits. */
static bool is_ahead_beyond_rounding(const trial *t, judged rival, judged found)
{
    double rounding = 1e-10 + 4 * DBL_EPSILON * fmax(fabs(t->start[0]), fabs(t->start[2]));
    rival.flown.miss += rounding;
    found.flown.miss = fmax(found.flown.miss - rounding, 0);
    return compare_rank(t, &rival.design, &rival.flown, &found.design, &found.flown) < 0;
}

static bool check_edge(const trial *t, bool is_discrete)
{
    true_ranking truth = brute_force(t, 1, 17);
    solved s = solve_trial(t, 3);
    bool has_answer = s.result && s.result->solution_count > 0;
    bool proven = has_answer && s.result->proven;
    require(has_answer || truth.count == 0, t, s.result ? "no design" : s.error.text);
    require(proven == has_answer || !is_discrete, t, "not proven");
    for (size_t i = 0; has_answer && i < s.result->solution_count; i++) {
        judged found = judge_shot(t, s.result->solutions[i]);
        if (i == 0 && proven && truth.count > 0)
            require(!is_ahead_beyond_rounding(t, truth.best[0], found), t, "another ranks ahead");
    }
    solved_free(&s);
    return proven;
}

TEST(discrete_problems_at_the_edges_are_proven_and_right)
{
    for (int seed = 0; seed < scaled(1500); seed++) {
        rng r = {(uint64_t)seed + 4000000};
        trial t = edge_trial(&r, true);
        check_edge(&t, true);
    }
}

TEST(no_sample_beats_a_proof_at_the_edges)
{
    int proven = 0;
    for (int seed = 0; seed < scaled(200); seed++) {
        rng r = {(uint64_t)seed + 5000000};
        trial t = edge_trial(&r, false);
        proven += check_edge(&t, false);
    }
    assert_true(proven > scaled(100));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(discrete_problems_at_the_edges_are_proven_and_right),
        cmocka_unit_test(no_sample_beats_a_proof_at_the_edges),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
