/* What the solver promises, when its spec is a machine. */
#include "judge.h"

#include <string.h>

#define WORK_LIMIT 20000000

static const char TROUGH[] = "{\"trough\": {\"water\": \"still\"}, \"ground\": 63, "
                             "\"target\": [50, 63, 0.5], \"tolerance\": 10}";

static tnt_solver *solver_for(tnt_spec **spec, tnt_progress_callback progress, void *context)
{
    tnt_options options = TNT_OPTIONS_DEFAULT;
    options.work_limit = WORK_LIMIT;
    options.progress = progress;
    options.progress_context = context;
    tnt_solver *solver = NULL;
    assert_int_equal(tnt_spec_parse(TROUGH, strlen(TROUGH), spec, NULL), TNT_OK);
    assert_int_equal(tnt_spec_set(*spec, "minimize", "changes", NULL), TNT_OK);
    assert_int_equal(tnt_solver_create(*spec, &options, &solver, NULL), TNT_OK);
    return solver;
}

static bool cancel_at_third_call(const tnt_progress *progress, void *calls)
{
    (void)progress;
    return ++*(int *)calls < 3;
}

static void the_callback_can_cancel(void **state)
{
    (void)state;
    int calls = 0;
    tnt_spec *spec = NULL;
    tnt_solver *solver = solver_for(&spec, cancel_at_third_call, &calls);
    const tnt_result *result = NULL;
    assert_int_equal(tnt_solver_solve(solver, NULL, &result, NULL), TNT_OK);
    assert_true(result->cancelled && calls == 3 && result->work < WORK_LIMIT / 4);
    tnt_solver_free(solver);
    tnt_spec_free(spec);
}

static void an_answer_keeps_to_the_limit_and_forgets_earlier_calls(void **state)
{
    (void)state;
    const tnt_target other = {{30, 63, 0}, {30, 63, 0}};
    const tnt_target *const targets[] = {NULL, &other, NULL};
    char *answers[3];
    tnt_spec *spec = NULL;
    tnt_solver *solver = solver_for(&spec, NULL, NULL);
    for (size_t i = 0; i < 3; i++) {
        const tnt_result *result = NULL;
        assert_int_equal(tnt_solver_solve(solver, targets[i], &result, NULL), TNT_OK);
        assert_true(result->solution_count > 0 && result->work <= WORK_LIMIT);
        answers[i] = tnt_result_json(result);
    }
    assert_string_equal(answers[0], answers[2]);
    assert_string_not_equal(answers[0], answers[1]);
    for (size_t i = 0; i < 3; i++)
        tnt_text_free(answers[i]);
    tnt_solver_free(solver);
    tnt_spec_free(spec);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_callback_can_cancel),
        cmocka_unit_test(an_answer_keeps_to_the_limit_and_forgets_earlier_calls),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
