/* Calibration through the public header. tests/command/test_calibrate.py judges the fits. */
#include "checks.h"

#include <tntsolve/tntsolve.h>

/* By the per-tick rule, with the charges at the offset (4, 3, 0). */
static void add_burst(tnt_calibrator *calibrator, int64_t count, int ticks)
{
    double feet[3] = {0};
    double velocity[2] = {0.3 * (double)count, 0.225 * (double)count};
    for (int tick = 0; tick < ticks; tick++) {
        velocity[1] -= 0.04;
        for (int axis = 0; axis < 2; axis++) {
            feet[axis] += velocity[axis];
            velocity[axis] *= 0.98;
        }
    }
    assert_int_equal(tnt_calibrator_add_shot(calibrator, &count, 1, ticks, feet, NULL), TNT_OK);
}

static ptrdiff_t read_bytewise(char *buffer, size_t size, void *context)
{
    const char **text = context;
    if (size == 0 || !**text)
        return 0;
    *buffer = *(*text)++;
    return 1;
}

TEST(a_calibrator_outlives_its_failures_and_fits_again)
{
    tnt_spec *spec = NULL;
    tnt_calibrator *calibrator = NULL;
    const tnt_calibration *fit = NULL;
    tnt_message error;
    assert_int_equal(tnt_spec_create(&spec, NULL), TNT_OK);
    assert_int_equal(tnt_calibrator_create(spec, &calibrator, NULL), TNT_OK);
    assert_int_equal(tnt_calibrator_fit(calibrator, &fit, &error), TNT_ERR_INPUT);
    assert_string_equal(error.code, "too_few_shots");

    const int64_t counts[] = {1, 2};
    tnt_calibrator_add_shot(calibrator, counts, 2, 41, (double[]){1, 2, 3}, &error);
    assert_string_equal(error.code, "wrong_stack_count");
    tnt_calibrator_add_shot(calibrator, counts, 1, 41, (double[]){NAN, 2, 3}, &error);
    assert_string_equal(error.code, "out_of_range");
    const char *table = "A,ticks,x,y,z\n1,41,5,6,7\n1,soon,5,6,7\n";
    assert_int_equal(tnt_calibrator_read_shots(calibrator, false, read_bytewise, &table, NULL),
                     TNT_ERR_INPUT);

    for (size_t shots = 1; shots <= 3; shots++) {
        add_burst(calibrator, 5 * (int64_t)shots, 41);
        assert_int_equal(tnt_calibrator_fit(calibrator, &fit, NULL), TNT_OK);
        assert_int_equal(fit->shot_count, shots);
        assert_int_equal(fit->warning_count, shots == 1);
        assert_near(fit->values[0]->value, 4, 1e-7);
        assert_near(fit->values[1]->value, 3, 1e-7);
    }

    tnt_solver *solver = NULL;
    const tnt_result *result = NULL;
    const double *end = fit->shots[1]->observed;
    tnt_target target = {{end[0], end[1], end[2]}, {end[0], end[1], end[2]}};
    assert_int_equal(tnt_solver_create(fit->spec, NULL, &solver, NULL), TNT_OK);
    assert_int_equal(tnt_solver_solve(solver, &target, &result, NULL), TNT_OK);
    assert_int_equal(result->solutions[0]->total_charges, 10);
    tnt_solver_free(solver);
    tnt_calibrator_free(calibrator);
    tnt_spec_free(spec);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_calibrator_outlives_its_failures_and_fits_again)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
