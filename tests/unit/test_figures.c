/* The least apex and the least sensitivity, against brute force and against dense samples of hits.
 */
#include "landscape.h"
#include "questions.h"
#include "sampling.h"

#include <gsl/gsl_errno.h>

static const char *const FIGURES[] = {"apex", "sensitivity"};

static trial discrete_trial(rng *r)
{
    trial t = random_trial(r);
    t.stack_count = between(r, 1, 4);
    t.ticks = range(between(r, 1, 9), 50, 10);
    for (int k = 0; k < t.stack_count; k++) {
        t.stacks[k].count = range(between(r, 0, 1), t.stack_count > 2 ? 4 : 12, 1);
        for (int axis = 0; axis < 3; axis++) {
            double at = uniform(r, 1, 3) * (chance(r, 0.7) ? 1 : -1);
            t.stacks[k].offset[axis] =
                k == 0 && chance(r, 0.3) ? range(at, at + 1, 0.5) : fixed(at);
        }
        if (k > 1 && chance(r, 0.4))
            t.stacks[k] = t.stacks[k - 1];
    }
    /* Enough places to be searched as a grid. */
    if (t.stack_count <= 2 && chance(r, 0.3)) {
        t.stacks[0].count = range(3, 7, 1);
        t.stacks[1].count = range(0, 2, 1);
        for (int axis = 0; axis < 3; axis++)
            t.stacks[0].offset[axis] = range(axis, axis + 1.25, 0.25);
    }
    ask_random_question(r, &t);
    t.tolerance = chance(r, 0.7) ? uniform(r, 5, 60) : t.tolerance;
    return t;
}

TEST(discrete_lists_are_exact_and_proven)
{
    int hits = 0;
    for (int i = 0; i < scaled(160); i++) {
        rng r = {(uint64_t)i + 300};
        trial t = discrete_trial(&r);
        t.minimize = FIGURES[i % 2];
        int top = i % 3 ? 3 : 1;
        solved s = solve_trial(&t, (size_t)top);
        if (s.result && s.result->hit) {
            true_ranking truth = brute_force(&t, top, 0);
            require(s.result->proven && (int)s.result->solution_count == truth.count, &t,
                    "unproven or short");
            for (int j = 0; j < truth.count; j++) {
                judged found = judge_shot(&t, s.result->solutions[j]);
                require(compare_rank(&t, &found.design, &found.flown, &truth.best[j].design,
                                     &truth.best[j].flown) == 0,
                        &t, "another design ranks ahead");
            }
            hits++;
        } else if (s.result) {
            true_ranking truth = brute_force(&t, 1, 0);
            require(truth.count == 0 || truth.best[0].flown.miss > t.tolerance, &t,
                    "a hit was lost");
        }
        solved_free(&s);
    }
    assert_true(hits > scaled(60));
}

TEST(no_sampled_hit_is_better)
{
    for (int i = 0; i < scaled(40); i++) {
        rng r = {(uint64_t)i + 4000};
        trial_design truth;
        trial t = continuous_trial(&r, &truth);
        t.minimize = FIGURES[i % 2];
        solved s = solve_trial(&t, i % 3 ? 1 : 5);
        require(s.result && s.result->hit, &t, "a hit was lost");
        judged found = judge_shot(&t, s.result->solutions[0]);
        if (i % 2)
            assert_near(s.result->solutions[0]->sensitivity,
                        figure_by_ticks(&t, &found.design, &found.flown), 1e-7);
        double excess = excess_over_samples(&r, &t, &found.design, &truth, 6000);
        require(excess <= 1e-3, &t, "a sampled hit is better");
        solved_free(&s);
    }
}

/* Only a flight that is level or falls has its apex at the start. */
TEST(shots_that_never_rise_rank_by_charges_and_then_miss)
{
    for (int i = 0; i < scaled(20); i++) {
        rng r = {(uint64_t)i + 5000};
        trial t = default_trial();
        double range = uniform(&r, 30, 600);
        aim_at_point(&t, (double[]){range, uniform(&r, -60, -5), 20});
        t.ceiling = t.start[1];
        solved fewest = solve_trial(&t, 1);
        t.ceiling = INFINITY;
        t.minimize = "apex";
        solved s = solve_trial(&t, 1);
        judged found = judge_shot(&t, s.result->solutions[0]);
        assert_true(s.result->proven && found.flown.highest <= t.start[1] + 1e-8);
        assert_same(found.flown.total, (double)fewest.result->solutions[0]->total_charges);
        assert_near(found.flown.miss, fewest.result->solutions[0]->miss, 1e-3);
        solved_free(&s);
        solved_free(&fewest);
    }
}

static double apex_by_replay(const landscape *l, const trial_design *d)
{
    return fmax(replay_design(l, d).flown.highest, l->trial.start[1]);
}

TEST(over_terrain_the_flattest_is_that_of_every_replay)
{
    for (int i = 0; i < scaled(12); i++) {
        rng r = {(uint64_t)i + 6000};
        landscape l = small_landscape(&r);
        l.trial.minimize = "apex";
        l.trial.tolerance = 15;
        judged truth = best_by_replay(&l);
        solved s = solve_landscape(&l, NULL);
        require(s.result->hit == (truth.flown.miss <= 15), &l.trial, l.terrain);
        if (s.result->hit) {
            trial_design found = design_of_shot(s.result->solutions[0]);
            assert_true(s.result->proven);
            assert_near(apex_by_replay(&l, &found), apex_by_replay(&l, &truth.design), 1e-6);
            assert_same((double)s.result->solutions[0]->total_charges, truth.flown.total);
        }
        solved_free(&s);
    }
}

int main(void)
{
    gsl_set_error_handler_off();
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(discrete_lists_are_exact_and_proven),
        cmocka_unit_test(no_sampled_hit_is_better),
        cmocka_unit_test(shots_that_never_rise_rank_by_charges_and_then_miss),
        cmocka_unit_test(over_terrain_the_flattest_is_that_of_every_replay),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
