/* Problems with free offsets. */
#include "judge.h"
#include "questions.h"

static bool ranks_no_worse(const trial *t, const judged *found, const trial_design *other)
{
    outcome flown = fly_by_ticks(t, other);
    return compare_rank(t, &found->design, &found->flown, other, &flown) <= 0;
}

static int recover_designs(int cases, int first_body, int last_body)
{
    int recovered = 0;
    for (int seed = 0; seed < cases; seed++) {
        rng r = {(uint64_t)seed};
        trial_design truth;
        trial t =
            freed_design(&r, &BODIES[between(&r, first_body, last_body)], 1 + seed % 8, &truth);
        solved s = solve_trial(&t, 1);
        require(s.result && s.result->solution_count == 1, &t, s.error.text);
        judged found = judge_shot(&t, s.result->solutions[0]);
        bool good = s.result->hit && ranks_no_worse(&t, &found, &truth);
        require(good || !s.result->proven, &t, "proven, but the source design ranks ahead");
        recovered += good;
        if (s.result->work < HURRIED_BELOW)
            check_hurried_proofs(&t, trial_json(&t), s.result->work, &found);
        solved_free(&s);
    }
    return recovered;
}

TEST(freed_designs_are_recovered)
{
    int cases = scaled(1000);
    assert_in_range(recover_designs(cases, 0, 0), cases - cases * 3 / 1000, cases);
}

TEST(freed_sand_and_pearl_designs_are_recovered)
{
    int cases = scaled(80);
    assert_in_range(recover_designs(cases, TNT_BODIES, BODY_COUNT - 1), cases - cases / 100, cases);
}

/* From the published formulas alone: the push that T needs, over the strongest that one charge has.
 */
static double fewest_by_formula(const trial *t)
{
    double fewest = INFINITY;
    for (int ticks = 1; ticks <= 71; ticks += 2) {
        double reach = 50 * (1 - pow(0.98, ticks));
        double x = t->target.min[0] - t->start[0];
        double y = t->target.min[1] - t->start[1] + 2 * ticks - 1.96 * reach;
        double z = t->target.min[2] - t->start[2];
        double push = (sqrt(x * x + y * y + z * z) - t->tolerance) / reach;
        fewest = fmin(fewest, fmax(ceil(push / (1 - 1.5 / 8)), 0));
    }
    return fewest;
}

TEST(one_free_stack_gets_the_fewest_charges_with_a_proof)
{
    for (int seed = 0; seed < scaled(3000); seed++) {
        rng r = {(uint64_t)seed};
        trial t = default_trial();
        double size = pow(10, uniform(&r, -1, 5));
        double far = chance(&r, 0.1) ? 3e7 : 1000;
        double point[3];
        for (int axis = 0; axis < 3; axis++) {
            t.start[axis] = axis == 1 ? 64 : uniform(&r, -far, far);
            point[axis] = t.start[axis] + (chance(&r, 0.1) ? 0 : uniform(&r, -size, size));
        }
        aim_at_point(&t, point);
        t.tolerance = chance(&r, 0.5) ? 0.5 : 1e-6;
        solved s = solve_trial(&t, chance(&r, 0.5) ? 1 : 5);
        require(s.result->hit && s.result->proven, &t, "no proven hit");
        require(judge_shot(&t, s.result->solutions[0]).flown.total == fewest_by_formula(&t), &t,
                "not the fewest");
        solved_free(&s);
    }
}

/* A grid of samples cannot find the optimum, but nothing on it may beat a proven answer. */
static bool survives_sampling(const trial *t, int samples)
{
    true_ranking sampled = brute_force(t, 1, samples);
    solved s = solve_trial(t, 3);
    bool proven = s.result && s.result->proven;
    require(sampled.count == 0 || (s.result && s.result->solution_count > 0), t, "no design");
    for (size_t i = 0; s.result && i < s.result->solution_count; i++) {
        judged found = judge_shot(t, s.result->solutions[i]);
        if (i == 0 && proven && sampled.count > 0)
            require(ranks_no_worse(t, &found, &sampled.best[0].design), t, "a sample ranks ahead");
        if (i == 0 && s.result->work < HURRIED_BELOW)
            check_hurried_proofs(t, trial_json(t), s.result->work, &found);
    }
    solved_free(&s);
    return proven || sampled.count == 0;
}

TEST(no_sample_beats_one_free_stack_within_limits)
{
    for (int seed = 0; seed < scaled(300); seed++) {
        rng r = {(uint64_t)seed + 2000000};
        trial t = random_trial(&r);
        int least = between(&r, 0, 9);
        t.stacks[0].count = range(least, least + 4, between(&r, 1, 2));
        t.stacks[0].distance[0] = uniform(&r, 1, 3);
        t.stacks[0].distance[1] = uniform(&r, 3, 8);
        t.ticks = range(between(&r, 1, 8), 20, 6);
        ask_random_question(&r, &t);
        require(survives_sampling(&t, 17), &t, "not proven");
    }
}

TEST(no_sample_beats_a_proven_answer)
{
    int cases = scaled(400);
    int proven = 0;
    int tnt_cases = 0;
    for (int seed = 0; seed < cases; seed++) {
        rng r = {(uint64_t)seed + 3000000};
        trial t = random_trial(&r);
        t.stack_count = between(&r, 1, 2);
        int free_left = 3;
        for (int k = 0; k < t.stack_count; k++) {
            int least = between(&r, 0, 9);
            t.stacks[k].count = chance(&r, 0.3) ? fixed(least + 1) : range(least, least + 2, 1);
            for (int axis = 0; axis < 3; axis++) {
                double lo = uniform(&r, -4, 3);
                bool is_free = chance(&r, 0.6) && free_left-- > 0;
                t.stacks[k].offset[axis] = !is_free ? fixed(lo)
                                           : chance(&r, 0.15)
                                               ? range(lo, lo + 2.25, 0.5)
                                               : range(lo, lo + uniform(&r, 0, 4), 0);
            }
        }
        t.ticks = range(between(&r, 1, 8), 20, 6);
        ask_random_question(&r, &t);
        bool is_proven = survives_sampling(&t, 11);
        tnt_cases += t.body->eye == 0;
        proven += t.body->eye == 0 && is_proven;
    }
    assert_in_range(proven, tnt_cases * 9 / 10, tnt_cases);
}

TEST(free_stacks_need_as_many_as_one_and_fill_in_order)
{
    trial t = default_trial();
    aim_at_point(&t, (double[]){700, 30, -450});
    double fewest = fewest_by_formula(&t);
    t.stack_count = 4;
    t.stacks[0].count = range(0, 10, 1);
    solved s = solve_trial(&t, 2);
    assert_true(s.result->hit && s.result->proven);
    const double expected[2][4] = {{10, fewest - 10, 0, 0}, {10, fewest - 11, 1, 0}};
    for (int i = 0; i < 2; i++) {
        judged found = judge_shot(&t, s.result->solutions[i]);
        assert_memory_equal(found.design.counts, expected[i], sizeof expected[i]);
    }
    solved_free(&s);
}

/* GSL's handler is left on, so any error that the library provokes aborts this test. */
int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(freed_designs_are_recovered),
        cmocka_unit_test(freed_sand_and_pearl_designs_are_recovered),
        cmocka_unit_test(one_free_stack_gets_the_fewest_charges_with_a_proof),
        cmocka_unit_test(no_sample_beats_one_free_stack_within_limits),
        cmocka_unit_test(no_sample_beats_a_proven_answer),
        cmocka_unit_test(free_stacks_need_as_many_as_one_and_fill_in_order),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
