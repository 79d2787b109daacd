/* Problems in which nothing is continuous, against brute force. */
#include "judge.h"
#include "questions.h"

#include <string.h>

static values random_counts(rng *r, int most)
{
    int least = chance(r, 0.6) ? 0 : between(r, 1, 5);
    switch (between(r, 0, 7)) {
    case 0:
        return fixed(between(r, 0, 12));
    case 1:
        return range(least, least + 2 * most, between(r, 2, 3));
    case 2:
        return (values){
            .form = VALUES_LIST, .list_length = 3, .list = {least + 7, least, least + 2}};
    default:
        return range(least, least + most, 1);
    }
}

/* Some stacks copy, oppose or parallel an earlier one, and some are out of reach. */
static void place_stack(rng *r, trial *t, int k)
{
    static const double FACTORS[] = {1, 1, -1, 1.5};
    bool related = k > 0 && chance(r, 0.3);
    const trial_stack *other = &t->stacks[related ? between(r, 0, k - 1) : k];
    double factor = FACTORS[between(r, 0, 3)];
    double size = chance(r, 0.08) ? 12 : 4;
    for (int axis = 0; axis < 3; axis++) {
        double own = chance(r, 0.15) ? 0 : uniform(r, -size, size);
        t->stacks[k].offset[axis] = fixed(related ? factor * other->offset[axis].min : own);
    }
    t->stacks[k].exposure = chance(r, 0.1) ? between(r, 0, 27) / 27.0 : 1;
}

static void add_switches(rng *r, trial_stack *stack)
{
    stack->count = range(0, stack->count.form == VALUES_RANGE ? stack->count.max : 5, 1);
    stack->switch_count = between(r, 1, MOST_SWITCHES);
    for (int i = 0; i < stack->switch_count; i++)
        stack->switches[i] = between(r, 1, 7);
}

static void add_modes(rng *r, trial *t)
{
    t->mode_count = between(r, 2, MOST_MODES);
    for (int i = 0; i < t->mode_count; i++)
        t->modes[i] = 1U << between(r, 0, t->stack_count - 1);
    for (int k = 0; k < t->stack_count; k++)
        t->modes[between(r, 0, t->mode_count - 1)] |= 1U << k;
}

static void check_against_brute_force(const trial *t, int top)
{
    true_ranking truth = brute_force(t, top, 2);
    solved s = solve_trial(t, (size_t)top);
    if (!s.result) {
        require(truth.count == 0, t, s.error.text);
        solved_free(&s);
        return;
    }
    require((int)s.result->solution_count == truth.count, t, "wrong number of solutions");
    require(s.result->proven == (truth.count > 0), t, "not proven");
    for (int i = 0; i < truth.count; i++) {
        judged found = judge_shot(t, s.result->solutions[i]);
        const judged *best = &truth.best[i];
        /* Two ways of flying may round one miss to different sides of a step. */
        double steps = best->flown.miss / 1e-7;
        bool on_edge = fabs(steps - floor(steps) - 0.5) < 1e-3 &&
                       fabs(found.flown.miss - best->flown.miss) < 1e-9;
        require(on_edge ||
                    compare_rank(t, &found.design, &found.flown, &best->design, &best->flown) == 0,
                t, "brute force ranks another design here");
    }
    if (truth.count > 0)
        check_hurried_proofs(t, trial_json(t), s.result->work, &truth.best[0]);
    solved_free(&s);
}

TEST(counts_and_ticks_match_brute_force)
{
    static const int MOST_COUNT[] = {60, 25, 9, 5, 3};
    for (int seed = 0; seed < scaled(1500); seed++) {
        rng r = {(uint64_t)seed};
        trial t = random_trial(&r);
        t.stack_count = between(&r, 1, 5);
        for (int k = 0; k < t.stack_count; k++) {
            t.stacks[k].count = random_counts(&r, MOST_COUNT[t.stack_count - 1]);
            place_stack(&r, &t, k);
            if (chance(&r, 0.15))
                add_switches(&r, &t.stacks[k]);
        }
        if (t.stack_count > 1 && chance(&r, 0.25))
            add_modes(&r, &t);
        int first = between(&r, 1, 30);
        t.ticks = chance(&r, 0.2) ? fixed(first) : range(first, first + 9, between(&r, 1, 3));
        ask_random_question(&r, &t);
        check_against_brute_force(&t, chance(&r, 0.5) ? 1 : MOST_KEPT);
        ask_for_changes(&r, &t);
        check_against_brute_force(&t, chance(&r, 0.5) ? 1 : MOST_KEPT);
    }
}

static values random_grid(rng *r, int steps)
{
    double first = between(r, -12, 8) / 4.0;
    if (chance(r, 0.3))
        return fixed(first);
    if (chance(r, 0.3))
        return (values){.form = VALUES_LIST, .list_length = 2, .list = {first + 1.3, first}};
    return range(first, first + 0.5 * steps, 0.5);
}

TEST(offsets_on_grids_match_brute_force)
{
    for (int seed = 0; seed < scaled(600); seed++) {
        rng r = {(uint64_t)seed + 1000000};
        trial t = random_trial(&r);
        t.stack_count = between(&r, 1, 2);
        for (int k = 0; k < t.stack_count; k++) {
            t.stacks[k].count = random_counts(&r, t.stack_count == 1 ? 12 : 4);
            for (int axis = 0; axis < 3; axis++)
                t.stacks[k].offset[axis] = random_grid(&r, t.stack_count == 1 ? 7 : 2);
            if (chance(&r, 0.3)) {
                t.stacks[k].distance[0] = between(&r, 0, 2);
                t.stacks[k].distance[1] = between(&r, 3, 9);
            }
        }
        int first = between(&r, 1, 30);
        t.ticks = range(first, first + 6, 2);
        ask_random_question(&r, &t);
        check_against_brute_force(&t, chance(&r, 0.5) ? 1 : MOST_KEPT);
        ask_for_changes(&r, &t);
        check_against_brute_force(&t, chance(&r, 0.5) ? 1 : MOST_KEPT);
    }
}

/* At least 216 places, so that the search goes by the inverse of the push. */
static void spread_over_many_places(rng *r, trial_stack *stack, int most_steps)
{
    static const double STEPS[] = {1e-4, 0.01, 0.0625, 0.25, 0.5, 1, 2};
    double step = STEPS[between(r, 0, 6)];
    int odd_axis = chance(r, 0.3) ? between(r, 0, 2) : -1;
    double spread = chance(r, 0.3) ? 0.7 : 3;
    for (int axis = 0; axis < 3; axis++) {
        int steps = odd_axis < 0 ? between(r, 5, most_steps) : 14;
        double first = (round(uniform(r, -spread, spread) / step) - floor(steps / 2.0)) * step;
        stack->offset[axis] =
            axis == odd_axis ? random_grid(r, 1) : range(first, first + (steps + 0.5) * step, step);
    }
    if (chance(r, 0.4)) {
        stack->distance[0] = between(r, 0, 2) / 2.0;
        stack->distance[1] = between(r, 3, 9);
    }
    stack->exposure = chance(r, 0.1) ? between(r, 1, 27) / 27.0 : 1;
}

TEST(many_places_match_brute_force)
{
    for (int seed = 0; seed < scaled(240); seed++) {
        rng r = {(uint64_t)seed + 2000000};
        trial t = random_trial(&r);
        t.stack_count = between(&r, 1, 3);
        int wide = between(&r, 0, t.stack_count - 1);
        bool all_are_wide = t.stack_count == 2 && chance(&r, 0.1);
        for (int k = 0; k < t.stack_count; k++) {
            int least = between(&r, 0, 4);
            t.stacks[k].count = range(least, least + (t.stack_count == 1 ? 6 : 1), 1);
            if (k == wide || all_are_wide)
                spread_over_many_places(&r, &t.stacks[k], t.stack_count == 1 ? 11 : 5);
            else
                for (int axis = 0; axis < 3; axis++)
                    t.stacks[k].offset[axis] =
                        t.stack_count == 3 && axis != k ? fixed(axis - 1.5) : random_grid(&r, 2);
        }
        int first = between(&r, 1, 30);
        t.ticks = range(first, first + (all_are_wide ? 0 : 2), 1);
        ask_random_question(&r, &t);
        if (chance(&r, 0.15))
            ask_for_changes(&r, &t);
        check_against_brute_force(&t, chance(&r, 0.5) ? 1 : MOST_KEPT);
    }
}

/* Over a thousand ways to place three or four stacks, so that they meet in the middle. */
TEST(listed_places_match_brute_force)
{
    static const double STEPS[] = {0.01, 0.25, 0.25, 1.5};
    for (int seed = 0; seed < scaled(40); seed++) {
        rng r = {(uint64_t)seed + 4000000};
        trial t = random_trial(&r);
        t.stack_count = between(&r, 3, 4);
        double step = STEPS[between(&r, 0, 3)];
        for (int k = 0; k < t.stack_count; k++) {
            int least = between(&r, 0, 3);
            int flat_axis = t.stack_count == 4 ? between(&r, 0, 2) : -1;
            t.stacks[k].count = range(least, least + (k < 3), 1);
            for (int axis = 0; axis < 3; axis++) {
                double first = between(&r, -8, 12) / 4.0;
                int steps = axis == flat_axis ? 0 : axis == (flat_axis + 1) % 3 ? 2 : 1;
                t.stacks[k].offset[axis] = range(first, first + (steps + 0.5) * step, step);
            }
            if (chance(&r, 0.2))
                t.stacks[k].distance[0] = between(&r, 0, 2);
            t.stacks[k].exposure = chance(&r, 0.1) ? between(&r, 1, 27) / 27.0 : 1;
        }
        int first = between(&r, 1, 30);
        t.ticks = range(first, first + 2, 1);
        ask_random_question(&r, &t);
        check_against_brute_force(&t, chance(&r, 0.5) ? 1 : MOST_KEPT);
    }
}

/* 531,441 ways to place four stacks, times half a million sets of counts. */
TEST(hits_planted_among_four_lists_are_proven)
{
    for (int seed = 0; seed < scaled(10); seed++) {
        rng r = {(uint64_t)seed + 5000000};
        trial t = random_trial(&r);
        t.stack_count = 4;
        trial_design truth = {.ticks = 1 + 2 * between(&r, 5, 30)};
        for (int k = 0; k < t.stack_count; k++) {
            t.stacks[k].count = range(0, 26, 1);
            truth.counts[k] = between(&r, 1, 3);
            for (int axis = 0; axis < 3; axis++) {
                double first = between(&r, 1, 12) / 4.0;
                t.stacks[k].offset[axis] = range(first, first + 0.5, 0.25);
                truth.offsets[k][axis] = first + 0.25 * between(&r, 0, 2);
            }
        }
        outcome planted = fly_by_ticks(&t, &truth);
        aim_at_point(&t, planted.position);
        solved s = solve_trial(&t, 5);
        require(s.result && s.result->hit && s.result->proven, &t, "no proven hit");
        judged best = judge_shot(&t, s.result->solutions[0]);
        require(best.flown.total <= planted.total, &t, "the planted design is cheaper");
        solved_free(&s);
    }
}

TEST(the_longest_shot_from_grids_matches_brute_force)
{
    int hits = 0;
    for (int seed = 0; seed < scaled(150); seed++) {
        rng r = {(uint64_t)seed + 6000000};
        trial t = random_trial(&r);
        t.stack_count = between(&r, 1, 2);
        for (int k = 0; k < t.stack_count; k++) {
            t.stacks[k].count = random_counts(&r, 3);
            for (int axis = 0; axis < 3; axis++)
                t.stacks[k].offset[axis] = random_grid(&r, 2);
        }
        if (t.stack_count == 1)
            spread_over_many_places(&r, &t.stacks[0], 7);
        int first = between(&r, 1, 30);
        t.ticks = range(first, first + 4, 2);
        ask_random_question(&r, &t);
        double height = isfinite(t.target.min[1]) ? t.target.min[1] : t.start[1];
        t.target = (tnt_target){{-INFINITY, height, -INFINITY}, {INFINITY, height, INFINITY}};
        t.tolerance = uniform(&r, 0.1, 3);
        double longest = longest_by_brute_force(&t);
        solved s = solve_trial(&t, 1);
        if (s.result) {
            assert_int_equal(tnt_solver_reach(s.solver, height, &s.result, NULL), TNT_OK);
            require(s.result->hit == (longest >= 0), &t, "a hit was lost, or made up");
        }
        if (longest >= 0) {
            require(s.result && s.result->proven, &t, "not proven");
            judged found = judge_shot(&t, s.result->solutions[0]);
            const double *end = found.flown.position;
            double range = hypot(end[0] - t.start[0], end[2] - t.start[2]);
            require(fabs(range - longest) <= 1e-3, &t, "brute force goes further");
            hits++;
        }
        solved_free(&s);
    }
    assert_true(hits > scaled(150) / 3);
}

/* Far too many places for brute force, but a planted design is one that the answer must equal. */
TEST(hits_planted_on_fine_grids_are_found)
{
    static const double STEPS[] = {1e-4, 1e-3, 0.01, 0.0625};
    for (int seed = 0; seed < scaled(12); seed++) {
        rng r = {(uint64_t)seed + 3000000};
        trial t = random_trial(&r);
        t.stack_count = 1 + seed % 3;
        double step = STEPS[seed % 4];
        trial_design truth = {.ticks = 1 + 2 * between(&r, 5, 30)};
        for (int k = 0; k < t.stack_count; k++) {
            t.stacks[k].count = range(0, 20, 1);
            truth.counts[k] = between(&r, 1, 6);
            for (int axis = 0; axis < 3; axis++) {
                t.stacks[k].offset[axis] = range(-4, 4, step);
                truth.offsets[k][axis] = -4 + step * round(uniform(&r, 4.7, 6) / step);
            }
        }
        outcome planted = fly_by_ticks(&t, &truth);
        aim_at_point(&t, planted.position);
        solved s = solve_trial(&t, 5);
        require(s.result && s.result->hit, &t, "the hit was lost");
        judged best = judge_shot(&t, s.result->solutions[0]);
        require(best.flown.total <= planted.total, &t, "the planted design is cheaper");
        require(t.stack_count > 1 || s.result->proven, &t, "one stack is not proven");
        require(s.result->work < TNT_DEFAULT_WORK_LIMIT / 16, &t, "too much work");
        solved_free(&s);
    }
}

/* 7,000 charges can be shared among six such stacks in about 10^16 ways. */
TEST(identical_stacks_are_proven_and_fill_in_order)
{
    trial t = default_trial();
    t.stack_count = 6;
    for (int k = 0; k < t.stack_count; k++)
        t.stacks[k] =
            (trial_stack){range(0, 2000, 1), {fixed(2), fixed(0.1), fixed(1)}, .exposure = 1};
    trial_design truth = {.counts = {2000, 2000, 2000, 1000}, .ticks = 41};
    for (int k = 0; k < t.stack_count; k++)
        memcpy(truth.offsets[k], (double[]){2, 0.1, 1}, sizeof truth.offsets[k]);
    aim_at_point(&t, fly_by_ticks(&t, &truth).position);
    t.minimize = "miss";

    solved s = solve_trial(&t, 5);
    assert_true(s.result->hit && s.result->proven);
    judged best = judge_shot(&t, s.result->solutions[0]);
    assert_memory_equal(best.design.counts, truth.counts, sizeof truth.counts);
    solved_free(&s);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(counts_and_ticks_match_brute_force),
        cmocka_unit_test(offsets_on_grids_match_brute_force),
        cmocka_unit_test(many_places_match_brute_force),
        cmocka_unit_test(listed_places_match_brute_force),
        cmocka_unit_test(hits_planted_among_four_lists_are_proven),
        cmocka_unit_test(the_longest_shot_from_grids_matches_brute_force),
        cmocka_unit_test(hits_planted_on_fine_grids_are_found),
        cmocka_unit_test(identical_stacks_are_proven_and_fill_in_order),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
