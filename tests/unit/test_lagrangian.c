/* What the least apex and the least sensitivity rest on: a gradient, and two bounds. */
#include "checks.h"
#include "random.h"

#include "solve/bounds/bounds.h"
#include "solve/offsets/offsets.h"

static vec3 random_vector(rng *r, double size)
{
    double x = uniform(r, -size, size);
    double y = uniform(r, -size, size);
    return vec3_of(x, y, uniform(r, -size, size));
}

static cell random_cell(rng *r, double width)
{
    vec3 middle = random_vector(r, 5);
    vec3 half = vec3_abs(random_vector(r, width));
    half.y *= chance(r, 0.7);
    return (cell){{vec3_sub(middle, half), vec3_add(middle, half)},
                  {uniform(r, 0, 3), uniform(r, 4, 9)},
                  false};
}

TEST(the_lagrangians_gradient_matches_finite_differences)
{
    enum { STACKS = 3, UNKNOWNS = STACKS * UNKNOWNS_PER_STACK };
    rng r = {1};
    for (int i = 0; i < scaled(300); i++) {
        varied_stack stacks[STACKS];
        for (varied_stack *v = stacks; v < stacks + STACKS; v++) {
            *v = (varied_stack){.offsets = random_cell(&r, 2),
                                .counts = {5, chance(&r, 0.7) ? 20 : 5}};
            v->exposure = uniform(&r, 0.2, 1);
            v->count = uniform(&r, 1, 25);
            v->offset = vec3_add(box_centre(&v->offsets.box), random_vector(&r, 1));
        }
        vec3 aimed = random_vector(&r, 8);
        lagrangian l = {
            .minimize = i % 2 ? MINIMIZE_APEX : MINIMIZE_SENSITIVITY,
            .stacks = stacks,
            .stack_count = STACKS,
            .eye = i % 3 ? 0 : 0.85,
            .goal = {.box = {aimed, vec3_add(aimed, vec3_of(0, 1, 3))}, .aimed_lift = {-2, 3}},
            .radius = 0.5,
            .most_charges = 35};
        double x[UNKNOWNS];
        double gradient[UNKNOWNS];
        tnt_lagrangian_begin(&l, x);
        tnt_lagrangian_update(&l, 2);
        tnt_lagrangian_value(&l, x, gradient);
        for (int j = 0; j < UNKNOWNS; j++) {
            const double step = 1e-7;
            x[j] += step;
            double above = tnt_lagrangian_value(&l, x, NULL);
            x[j] -= 2 * step;
            double below = tnt_lagrangian_value(&l, x, NULL);
            x[j] += step;
            assert_near(gradient[j], (above - below) / (2 * step),
                        1e-5 * (1 + fabs(gradient[j])) + 1e-7 * fabs(above));
        }
    }
}

TEST(no_offset_is_steadier_than_its_bounds)
{
    rng r = {2};
    for (int i = 0; i < scaled(4000); i++) {
        cell offsets = random_cell(&r, i % 2 ? 3 : 0.01);
        double eye = i % 3 ? 0 : 0.85;
        push_set set;
        if (!tnt_push_set_init(&set, &offsets, eye))
            continue;
        for (int j = 0; j < 10; j++) {
            vec3 offset =
                tnt_cell_project(&offsets, vec3_add(box_centre(&offsets.box), random_vector(&r, 3)))
                    .offset;
            double wobble = tnt_push_wobble(offset, eye, 0.01, NULL);
            assert_true(wobble >= tnt_least_wobble(&set));
            assert_true(vec3_length(tnt_push(offset, eye)) <=
                        tnt_steadiest_push(&set) * sqrt(wobble));
        }
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_lagrangians_gradient_matches_finite_differences),
        cmocka_unit_test(no_offset_is_steadier_than_its_bounds),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
