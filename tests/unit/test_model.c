/* The closed form, its derivatives and its bounds. */
#include "judge.h"

#include "solve/bounds/bounds.h"
#include "solve/offsets/offsets.h"

#include <string.h>

static vec3 random_vector(rng *r, double size)
{
    double x = uniform(r, -size, size);
    double y = uniform(r, -size, size);
    return vec3_of(x, y, uniform(r, -size, size));
}

static void assert_vectors_near(vec3 actual, vec3 expected, double tolerance)
{
    for (int axis = 0; axis < AXES; axis++)
        assert_near(actual.axis[axis], expected.axis[axis], tolerance);
}

TEST(closed_form_equals_the_per_tick_rule)
{
    for (int seed = 0; seed < scaled(450); seed++) {
        rng r = {(uint64_t)seed};
        trial t = default_trial();
        trial_design d = {.ticks = between(&r, 1, 150)};
        t.body = &BODIES[seed % BODY_COUNT];
        t.stack_count = between(&r, 1, MOST_STACKS);
        t.ticks = fixed(d.ticks);
        vec3_store(random_vector(&r, 1000), t.start);
        vec3_store(random_vector(&r, 2), t.velocity);
        for (int k = 0; k < t.stack_count; k++) {
            d.counts[k] = seed % 2 ? 1 : between(&r, 0, 200);
            vec3_store(random_vector(&r, 6), d.offsets[k]);
            t.stacks[k].count = fixed(d.counts[k]);
            t.stacks[k].exposure = uniform(&r, 0, 1);
            for (int axis = 0; axis < AXES; axis++)
                t.stacks[k].offset[axis] = fixed(d.offsets[k][axis]);
        }

        const char *json = trial_json(&t);
        tnt_spec *spec = NULL;
        tnt_flight *flight = NULL;
        assert_int_equal(tnt_spec_parse(json, strlen(json), &spec, NULL), TNT_OK);
        assert_int_equal(tnt_simulate(spec, &flight, NULL), TNT_OK);
        judge_shot(&t, flight->shot);
        assert_int_equal(flight->state_count, d.ticks);
        for (d.ticks = 1; d.ticks <= (int)flight->state_count; d.ticks++) {
            const tnt_state *got = &flight->states[d.ticks - 1];
            outcome flown = fly_by_ticks(&t, &d);
            assert_int_equal(got->tick, d.ticks);
            assert_vectors_near(vec3_load(got->position), vec3_load(flown.position), 1e-9);
            assert_vectors_near(vec3_load(got->velocity), vec3_load(flown.velocity), 1e-11);
        }
        tnt_flight_free(flight);
        tnt_spec_free(spec);
    }
}

TEST(push_jacobian_matches_finite_differences)
{
    const double step = 1e-6;
    rng r = {1};
    for (int i = 0; i < scaled(2000); i++) {
        double eye = BODIES[i % BODY_COUNT].eye;
        vec3 offset = vec3_scale(vec3_unit(random_vector(&r, 1)), uniform(&r, 1, 7.9));
        vec3 way = vec3_unit(random_vector(&r, 1));
        vec3 change = vec3_sub(tnt_push(vec3_add_scaled(offset, step, way), eye),
                               tnt_push(vec3_add_scaled(offset, -step, way), eye));
        mat3 slope = tnt_push_jacobian(offset, eye);
        assert_vectors_near(mat3_apply(&slope, way), vec3_scale(change, 0.5 / step), 1e-7);
    }
}

TEST(push_offset_inverts_the_push)
{
    rng r = {2};
    for (int i = 0; i < scaled(2000); i++) {
        double eye = BODIES[i % BODY_COUNT].eye;
        double distance = uniform(&r, 0.9, 7.9);
        vec3 offset = vec3_scale(vec3_unit(random_vector(&r, 1)), distance);
        assert_vectors_near(tnt_push_offset(vec3_unit(tnt_push(offset, eye)), distance, eye),
                            offset, 1e-12);
    }
}

/* Any of its sides may have no width. */
static cell random_cell(rng *r)
{
    cell c = {0};
    do {
        c.box.lo = random_vector(r, 5);
        for (int axis = 0; axis < AXES; axis++)
            c.box.hi.axis[axis] = c.box.lo.axis[axis] + (chance(r, 0.3) ? 0 : uniform(r, 0, 6));
        c.distance.lo = uniform(r, 0.1, 4);
        c.distance.hi = chance(r, 0.3) ? INFINITY : c.distance.lo + uniform(r, 0, 5);
    } while (cell_is_empty(&c) || vec3_equal(c.box.lo, c.box.hi));
    return c;
}

TEST(system_jacobian_matches_finite_differences)
{
    const double step = 1e-7;
    rng r = {3};
    int compared = 0;
    for (int i = 0; i < scaled(1000); i++) {
        mover movers[3];
        push_system system = {
            .movers = movers, .mover_count = 3, .eye = BODIES[i % BODY_COUNT].eye};
        for (int k = 0; k < 3; k++) {
            movers[k] = (mover){.offsets = random_cell(&r), .weight = between(&r, 1, 20)};
            movers[k].offset = tnt_cell_project(&movers[k].offsets, random_vector(&r, 4)).offset;
        }
        tnt_system_anchor(&system, vec3_of(1, 1, 1), random_vector(&r, 1));
        vec3 at = random_vector(&r, 0.5);
        vec3 slopes[AXES];
        vec3 middle = tnt_system_try(&system, at.axis);
        tnt_system_slopes(&system, slopes);
        for (size_t j = 0; j < system.unknowns; j++) {
            vec3 moved = at;
            moved.axis[j] += step;
            vec3 ahead = vec3_sub(tnt_system_try(&system, moved.axis), middle);
            vec3 slope = vec3_scale(ahead, 1 / step);
            /* The walk towards a far corner, which has no slope, is left to the next round. */
            bool walked = false;
            for (int k = 0; k < 3; k++)
                walked |= movers[k].trial.scale == 0;
            if (!walked)
                assert_vectors_near(slopes[j], slope, 1e-3 * (1 + vec3_length(slope)));
            compared += !walked;
        }
    }
    assert_true(compared > scaled(1000));
}

TEST(projection_stays_in_its_cell)
{
    rng r = {4};
    for (int i = 0; i < scaled(20000); i++) {
        cell c = random_cell(&r);
        vec3 offset = tnt_cell_project(&c, i % 10 ? random_vector(&r, 9) : VEC3_ZERO).offset;
        assert_same(box_distance(&c.box, offset), 0);
        assert_near(outside(vec3_length(offset), c.distance.lo, c.distance.hi), 0, 1e-13);
    }
}

TEST(support_bounds_every_push_and_for_tnt_is_reached)
{
    rng r = {5};
    for (int i = 0; i < scaled(2000); i++) {
        double eye = i % 2 ? 0 : BODIES[i % BODY_COUNT].eye;
        cell c = random_cell(&r);
        /* Small cells have a bound of their own. */
        if (i % 4 == 2) {
            c.box.lo = tnt_cell_project(&c, random_vector(&r, 4)).offset;
            c.box.hi = vec3_add(c.box.lo, vec3_abs(random_vector(&r, pow(0.5, i % 7))));
        }
        vec3 direction = vec3_unit(i % 7 ? random_vector(&r, 1) : vec3_of(0, 0, -1));
        push_set set;
        assert_true(tnt_push_set_init(&set, &c, eye));
        vec3 support = tnt_push_set_support(&set, direction);

        /* Random samples, then a climb from the best of them. */
        vec3 best = VEC3_ZERO;
        double furthest = -INFINITY;
        for (int sample = 0; sample < 600; sample++) {
            double spread = sample < 300 ? 9 : pow(0.97, sample - 300);
            vec3 point = vec3_add(sample < 300 ? VEC3_ZERO : best, random_vector(&r, spread));
            vec3 offset = tnt_cell_project(&c, point).offset;
            double along = vec3_dot(direction, tnt_push(offset, eye));
            best = along > furthest ? offset : best;
            furthest = greater(furthest, along);
        }
        assert_true(vec3_dot(direction, support) >= furthest - 1e-12);
        if (eye == 0 && vec3_length(support) > 1e-9) {
            vec3 offset = vec3_scale(vec3_unit(support), 8 * (1 - vec3_length(support)));
            assert_near(box_distance(&c.box, offset), 0, 1e-6);
            assert_near(outside(vec3_length(offset), c.distance.lo, c.distance.hi), 0, 1e-9);
        }
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(closed_form_equals_the_per_tick_rule),
        cmocka_unit_test(push_jacobian_matches_finite_differences),
        cmocka_unit_test(push_offset_inverts_the_push),
        cmocka_unit_test(system_jacobian_matches_finite_differences),
        cmocka_unit_test(projection_stays_in_its_cell),
        cmocka_unit_test(support_bounds_every_push_and_for_tnt_is_reached),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
