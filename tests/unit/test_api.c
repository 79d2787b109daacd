/* What the public header promises. */
#include "judge.h"

#include <locale.h>
#include <string.h>

/* Eight stacks with no two alike, and a tolerance that nothing is likely to meet. */
static trial hard_trial(void)
{
    rng r = {7};
    trial t = default_trial();
    t.stack_count = MOST_STACKS;
    for (int k = 0; k < t.stack_count; k++) {
        t.stacks[k].count = range(0, 200, 1);
        for (int axis = 0; axis < 3; axis++)
            t.stacks[k].offset[axis] = fixed(uniform(&r, -3, 3));
    }
    aim_at_point(&t, (double[]){123, 4, -56});
    t.minimize = "miss";
    return t;
}

TEST(a_work_limit_gives_the_best_so_far_unproven)
{
    trial t = hard_trial();
    tnt_options options = TNT_OPTIONS_DEFAULT;
    const uint64_t limits[] = {1, 2000000};
    for (int i = 0; i < 2; i++) {
        options.work_limit = limits[i];
        solved s = solve_text(trial_json(&t), &options);
        assert_false(s.result->proven || s.result->cancelled);
        assert_in_range(s.result->work, limits[i], limits[i] + 250000);
        assert_string_equal(s.result->warnings[0].code, "work_limit");
        judge_shot(&t, s.result->solutions[0]);
        solved_free(&s);
    }
}

static bool cancel_at_third_call(const tnt_progress *progress, void *context)
{
    int *calls = context;
    assert_true(progress->work < progress->work_limit && isfinite(progress->best_miss));
    return ++*calls < 3;
}

TEST(the_callback_can_cancel)
{
    trial t = hard_trial();
    int calls = 0;
    tnt_options options = TNT_OPTIONS_DEFAULT;
    options.progress = cancel_at_third_call;
    options.progress_context = &calls;
    solved s = solve_text(trial_json(&t), &options);
    assert_int_equal(calls, 3);
    assert_true(s.result->cancelled && !s.result->proven);
    judge_shot(&t, s.result->solutions[0]);
    solved_free(&s);
}

TEST(an_answer_does_not_depend_on_earlier_calls)
{
    for (int seed = 0; seed < 40; seed++) {
        rng r = {(uint64_t)seed};
        trial_design truth;
        trial t = freed_design(&r, &BODIES[0], 1 + seed % 4, &truth);
        t.tolerance = 0.5;
        solved s = solve_trial(&t, 3);
        char *first = tnt_result_json(s.result);
        tnt_target other = {{1, -INFINITY, 3}, {1, INFINITY, 9}};
        assert_int_equal(tnt_solver_solve(s.solver, &other, &s.result, NULL), TNT_OK);
        assert_int_equal(tnt_solver_solve(s.solver, NULL, &s.result, NULL), TNT_OK);
        char *again = tnt_result_json(s.result);
        assert_string_equal(first, again);
        tnt_text_free(first);
        tnt_text_free(again);
        solved_free(&s);
    }
}

TEST(bad_targets_and_options_are_errors)
{
    solved s = solve_text("{}", NULL);
    assert_string_equal(s.error.code, "target_needed");
    const tnt_target targets[] = {
        {{NAN, 0, 0}, {NAN, 0, 0}}, {{2, 0, 0}, {1, 0, 0}}, {{INFINITY, 0, 0}, {INFINITY, 0, 0}}};
    for (int i = 0; i < 3; i++) {
        assert_int_equal(tnt_solver_solve(s.solver, &targets[i], &s.result, &s.error),
                         TNT_ERR_INPUT);
        assert_string_equal(s.error.code, "bad_target");
    }
    solved_free(&s);

    s = solve_text("{}", &(tnt_options){0});
    assert_string_equal(s.error.code, "bad_options");
    solved_free(&s);
}

TEST(a_message_carries_what_a_translation_needs)
{
    solved s = solve_text("{\"charges\": [{\"cuont\": 1}]}", NULL);
    assert_string_equal(s.error.code, "misspelt_key");
    assert_string_equal(s.error.path, "charges[0].cuont");
    assert_string_equal(s.error.arguments[0], "cuont");
    assert_string_equal(s.error.arguments[1], "count");
    assert_non_null(strstr(s.error.pattern, "{1}"));
    solved_free(&s);
}

static char *answer_as_json(void)
{
    solved s = solve_text("{\"target\": [1e-11, 6.5, 120.12345678901234567]}", NULL);
    assert_int_equal(tnt_spec_set(s.spec, "tolerance", "0.25", NULL), TNT_OK);
    assert_same(tnt_spec_get_info(s.spec)->tolerance, 0.25);
    char *json = tnt_result_json(s.result);
    solved_free(&s);
    return json;
}

TEST(a_decimal_comma_locale_changes_nothing)
{
    char *plain = answer_as_json();
    if (!setlocale(LC_ALL, "de_DE.UTF-8")) {
        tnt_text_free(plain);
        print_message("skipped: there is no de_DE.UTF-8 locale; scripts/test makes one\n");
        skip();
        return;
    }
    char *german = answer_as_json();
    setlocale(LC_ALL, "C");
    assert_string_equal(plain, german);
    tnt_text_free(plain);
    tnt_text_free(german);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_work_limit_gives_the_best_so_far_unproven),
        cmocka_unit_test(the_callback_can_cancel),
        cmocka_unit_test(an_answer_does_not_depend_on_earlier_calls),
        cmocka_unit_test(bad_targets_and_options_are_errors),
        cmocka_unit_test(a_message_carries_what_a_translation_needs),
        cmocka_unit_test(a_decimal_comma_locale_changes_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
