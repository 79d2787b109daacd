/* Calibration through the public header, and its craters against the replay.
 * tests/command/test_calibrate.py judges the fits. */
#include "checks.h"
#include "random.h"

#include "calibrate/calibrate.h"

#include <stdio.h>
#include <string.h>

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
    const tnt_calibration *fitted = NULL;
    tnt_message error;
    assert_int_equal(tnt_spec_create(&spec, NULL), TNT_OK);
    assert_int_equal(tnt_calibrator_create(spec, &calibrator, NULL), TNT_OK);
    assert_int_equal(tnt_calibrator_fit(calibrator, &fitted, &error), TNT_ERR_INPUT);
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
        assert_int_equal(tnt_calibrator_fit(calibrator, &fitted, NULL), TNT_OK);
        assert_int_equal(fitted->shot_count, shots);
        assert_int_equal(fitted->warning_count, shots == 1);
        assert_near(fitted->values[0]->value, 4, 1e-7);
        assert_near(fitted->values[1]->value, 3, 1e-7);
    }

    tnt_solver *solver = NULL;
    const tnt_result *result = NULL;
    const double *end = fitted->shots[1]->observed;
    tnt_target target = {{end[0], end[1], end[2]}, {end[0], end[1], end[2]}};
    assert_int_equal(tnt_solver_create(fitted->spec, NULL, &solver, NULL), TNT_OK);
    assert_int_equal(tnt_solver_solve(solver, &target, &result, NULL), TNT_OK);
    assert_int_equal(result->solutions[0]->total_charges, 10);
    tnt_solver_free(solver);
    tnt_calibrator_free(calibrator);
    tnt_spec_free(spec);
}

static tnt_spec *over_ground(const char *game, const char *projectile, double height)
{
    char text[256];
    tnt_spec *spec = NULL;
    snprintf(text, sizeof text,
             "{\"game\": \"%s\", \"ground\": 60, "
             "\"projectile\": {\"type\": \"%s\", \"position\": [0.5, %g, 0.5]}}",
             game, projectile, height);
    assert_int_equal(tnt_spec_parse(text, strlen(text), &spec, NULL), TNT_OK);
    return spec;
}

TEST(the_closed_form_and_the_quick_replay_end_where_the_replay_does)
{
    const char *const games[] = {"1.12.2", "1.16.5", "1.20.1", "1.21.10"};
    const char *const projectiles[] = {"tnt", "falling_block", "ender_pearl"};
    rng r = {1};
    for (int i = 0; i < 24; i++) {
        tnt_spec *spec = over_ground(games[i % 4], projectiles[i % 3], i < 12 ? 60 : 75);
        tnt_calibrator *calibrator = NULL;
        assert_int_equal(tnt_calibrator_create(spec, &calibrator, NULL), TNT_OK);
        fit *f = &calibrator->problem;
        int found = 0;
        fired_shot fired = {.level = tnt_crater_level_at(&f->craters, spec, vec3_of(0, 60, 0))};
        for (int shot = 0; shot < 100; shot++) {
            double rise = chance(&r, 0.8) ? uniform(&r, -1, 2) : uniform(&r, 2, 20);
            vec3 launch = vec3_of(uniform(&r, -9, 9), rise, uniform(&r, -9, 9));
            int ticks = between(&r, 1, chance(&r, 0.8) ? 100 : 1500);
            fired.shown.ticks = ticks;
            f->flies = BY_REPLAY;
            vec3 replayed = tnt_fit_coast(f, &fired, launch);
            f->flies = BY_QUICK_REPLAY;
            assert_near(vec3_length(vec3_sub(replayed, tnt_fit_coast(f, &fired, launch))), 0, 0.01);
            double reach = 0;
            double height = 0;
            if (!tnt_crater_find(&f->craters, &fired.level, rise, ticks, &reach, &height))
                continue;
            found++;
            vec3 end = vec3_add_scaled(f->craters.start, reach, launch);
            end.y = height;
            assert_near(vec3_length(vec3_sub(end, replayed)), 0, 2e-3);
        }
        assert_true(found > 80);
        tnt_calibrator_free(calibrator);
        tnt_spec_free(spec);
    }
}

static bool count_down(const tnt_progress *progress, void *context)
{
    assert_true(isfinite(progress->best_miss));
    return --*(int *)context > 0;
}

TEST(a_stopped_fit_gives_its_best_so_far_and_says_so)
{
    /* From the offset (3, 0.2, 0), but for the last, which is 30 blocks off. */
    const char *table =
        "A,ticks,x,y,z\n"
        "2,79,21,60,0\n3,79,32,60,0\n4,79,44,60,0\n5,79,59,60,0\n6,79,73,60,0\n"
        "7,79,88,60,0\n8,79,106,60,0\n9,79,122,60,0\n10,79,139,60,0\n11,79,161,60,30\n";
    tnt_spec *spec = over_ground("1.20.1", "tnt", 64);
    tnt_calibrator *calibrator = NULL;
    const tnt_calibration *fitted = NULL;
    assert_int_equal(tnt_calibrator_create(spec, &calibrator, NULL), TNT_OK);
    assert_int_equal(tnt_calibrator_read_shots(calibrator, false, read_bytewise, &table, NULL),
                     TNT_OK);
    int reports_left = 1;
    tnt_calibrator_set_progress(calibrator, count_down, &reports_left);
    assert_int_equal(tnt_calibrator_fit(calibrator, &fitted, NULL), TNT_OK);
    assert_int_equal(reports_left, 0);
    assert_true(fitted->cancelled && fitted->rms_miss < 15);
    assert_string_equal(fitted->warnings[fitted->warning_count - 1].code, "fit_stopped");

    reports_left = 1000;
    assert_int_equal(tnt_calibrator_fit(calibrator, &fitted, NULL), TNT_OK);
    assert_true(!fitted->cancelled && fitted->rms_miss < 0.5 && fitted->shots[9]->is_outlier);
    tnt_calibrator_free(calibrator);
    tnt_spec_free(spec);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_calibrator_outlives_its_failures_and_fits_again),
        cmocka_unit_test(the_closed_form_and_the_quick_replay_end_where_the_replay_does),
        cmocka_unit_test(a_stopped_fit_gives_its_best_so_far_and_says_so)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
