/* Every kind of search heeds the callback, keeps what it has, and says that it was stopped. */
#include "judge.h"

#include <string.h>

#define LATTICE                                                                                    \
    "\"charges\": [{\"offset\": [2.1, 0.3, 0.2]}, {\"offset\": [0.4, 2.3, 0.1]}, "                 \
    "{\"offset\": [0.3, 0.2, 2.7]}, {\"offset\": [1.7, 1.1, -0.9]}]"
#define TROUGH "{\"trough\": {\"water\": \"still\"}, \"ground\": 63, \"target\": [50, 63, 0.5]}"

typedef struct {
    int calls, refusal; /* The call of that number is refused, and no other. */
    tnt_spec *spec;
    tnt_solver *solver;
    const tnt_result *result;
} watched;

static bool refuse_once(const tnt_progress *progress, void *context)
{
    (void)progress;
    watched *w = context;
    return ++w->calls != w->refusal;
}

/* `setting` may be NULL. */
static void prepare(watched *w, const char *text, const char *setting, const char *value)
{
    tnt_options options = TNT_OPTIONS_DEFAULT;
    options.progress = refuse_once;
    options.progress_context = w;
    assert_int_equal(tnt_spec_parse(text, strlen(text), &w->spec, NULL), TNT_OK);
    if (setting)
        assert_int_equal(tnt_spec_set(w->spec, setting, value, NULL), TNT_OK);
    assert_int_equal(tnt_solver_create(w->spec, &options, &w->solver, NULL), TNT_OK);
}

static bool warns(const tnt_result *result, const char *code)
{
    for (size_t i = 0; i < result->warning_count; i++)
        if (strcmp(result->warnings[i].code, code) == 0)
            return true;
    return false;
}

static void check_stopped(const watched *w)
{
    const tnt_result *result = w->result;
    assert_int_equal(w->calls, w->refusal);
    assert_true(result->cancelled && !result->proven && !result->reason);
    assert_true(result->solution_count > 0 && result->work < TNT_DEFAULT_WORK_LIMIT / 20);
    assert_true(warns(result, "search_cancelled") && !warns(result, "work_limit"));
}

static void release(watched *w)
{
    tnt_solver_free(w->solver);
    tnt_spec_free(w->spec);
}

static watched stop_at_once(const char *text, const char *setting, const char *value)
{
    watched w = {.refusal = 1};
    prepare(&w, text, setting, value);
    assert_int_equal(tnt_solver_solve(w.solver, NULL, &w.result, NULL), TNT_OK);
    check_stopped(&w);
    return w;
}

TEST(a_mount_search_that_has_no_hit_yet_gives_a_near_miss)
{
    watched w =
        stop_at_once("{\"target\": [300, 64, 120], \"tolerance\": 0.001}", "site", "0,64,0");
    assert_true(!w.result->hit && w.result->solutions[0]->mount &&
                w.result->solutions[0]->miss < 20);
    release(&w);
}

TEST(volleys_of_loose_tnt_stop)
{
    watched w =
        stop_at_once("{\"charges\": [{\"loose\": [\"x\"]}], \"target\": [30, 0, 0]}", NULL, NULL);
    assert_true(w.result->solution_count == 1 && isfinite(w.result->solutions[0]->miss_95));
    release(&w);
}

TEST(a_machine_is_still_measured_by_fresh_shots)
{
    watched w = stop_at_once(TROUGH, "minimize", "changes");
    assert_in_range(w.result->solutions[0]->shots, 10, 40);
    release(&w);
}

TEST(the_longest_shot_stops_and_the_next_question_does_not)
{
    watched w = {.refusal = 1};
    prepare(&w, "{" LATTICE ", \"max_charges\": 6}", NULL, NULL);
    assert_int_equal(tnt_solver_reach(w.solver, 0, &w.result, NULL), TNT_OK);
    check_stopped(&w);
    double so_far = w.result->solutions[0]->range;
    assert_int_equal(tnt_solver_reach(w.solver, 0, &w.result, NULL), TNT_OK);
    assert_true(!w.result->cancelled && w.result->proven && !warns(w.result, "search_cancelled"));
    assert_true(w.result->solutions[0]->range >= so_far);
    release(&w);
}

/* The target is behind the cannon, so explaining the miss tunes it again, turned round. */
TEST(a_miss_that_is_being_explained_keeps_its_design_and_blames_nothing)
{
    watched w = {0};
    tnt_options options = TNT_OPTIONS_DEFAULT;
    options.explain = false;
    options.work_limit = 3000000;
    options.progress = refuse_once;
    options.progress_context = &w;
    assert_int_equal(tnt_spec_parse(TROUGH, strlen(TROUGH), &w.spec, NULL), TNT_OK);
    assert_int_equal(tnt_spec_set(w.spec, "target", "-40,63,0.5", NULL), TNT_OK);
    assert_int_equal(tnt_spec_set(w.spec, "minimize", "changes", NULL), TNT_OK);
    assert_int_equal(tnt_solver_create(w.spec, &options, &w.solver, NULL), TNT_OK);
    assert_int_equal(tnt_solver_solve(w.solver, NULL, &w.result, NULL), TNT_OK);
    assert_false(w.result->hit || w.result->cancelled);
    double miss = w.result->solutions[0]->miss;
    w.refusal = w.calls + 1;
    assert_int_equal(tnt_solver_explain(w.solver, NULL), TNT_OK);
    assert_true(w.calls == w.refusal && w.result->cancelled && !w.result->reason);
    assert_same(w.result->solutions[0]->miss, miss);
    release(&w);
}

TEST(a_machines_table_keeps_its_whole_rows)
{
    watched w = {.refusal = 40};
    tnt_table *table = NULL;
    assert_int_equal(tnt_spec_parse(TROUGH, strlen(TROUGH), &w.spec, NULL), TNT_OK);
    assert_int_equal(tnt_table_create_with_progress(w.spec, refuse_once, &w, &table, NULL), TNT_OK);
    int rows = 0;
    int64_t shots = 0;
    for (const tnt_table_row *row; (row = tnt_table_next(table)); rows++) {
        shots = rows == 0 ? row->shots : shots;
        assert_int_equal(row->shots, shots);
    }
    assert_int_equal(w.calls, w.refusal);
    assert_in_range(rows, 1, 10);
    tnt_table_free(table);
    release(&w);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_mount_search_that_has_no_hit_yet_gives_a_near_miss),
        cmocka_unit_test(volleys_of_loose_tnt_stop),
        cmocka_unit_test(a_machine_is_still_measured_by_fresh_shots),
        cmocka_unit_test(the_longest_shot_stops_and_the_next_question_does_not),
        cmocka_unit_test(a_miss_that_is_being_explained_keeps_its_design_and_blames_nothing),
        cmocka_unit_test(a_machines_table_keeps_its_whole_rows),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
