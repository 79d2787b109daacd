/* Exposure, which settles most rays without tracing them, against tracing every ray. */
#include "checks.h"
#include "random.h"

#include "world/move.h"
#include "world/rays.h"

enum { BLOCKS = 6, BLASTS = 100 };

/* Often on a block's face, or a hair from it, or where a body's side would be. */
static double awkward(rng *r, double lo, double hi)
{
    static const double HAIRS[] = {0, 0, 1e-7, -1e-7, 1e-5, -1e-9};
    double value = uniform(r, lo, hi);
    if (chance(r, 0.3))
        return value;
    double grid = chance(r, 0.3) ? 4 : 1;
    return floor(value * grid) / grid + (chance(r, 0.25) ? (double)0.49F : 0) +
           HAIRS[between(r, 0, 5)];
}

static vec3 awkward_point(rng *r, vec3 middle, double within)
{
    for (int axis = 0; axis < AXES; axis++)
        middle.axis[axis] += awkward(r, -within, within);
    return middle;
}

static double traced_exposure(const game_rules *rules, const block_set *set, const box3 *box,
                              vec3 centre)
{
    vec3 points[MAX_SAMPLE_POINTS];
    int count = tnt_sample_points(rules, box, points);
    int clear = 0;
    for (int i = 0; i < count; i++)
        clear += !tnt_ray_block(rules, set, false, points[i], centre, &(vec3){0});
    return (double)((float)clear / (float)count);
}

TEST(exposure_is_that_of_tracing_every_ray)
{
    const game_release releases[] = {RELEASE(1, 21, 10), RELEASE(1, 15, 2), RELEASE(1, 12, 2)};
    box3 boxes[] = {{VEC3_ZERO, vec3_of(1, 1, 1)},
                    {VEC3_ZERO, vec3_of(1, 0.5, 1)},
                    {VEC3_ZERO, vec3_of(0.1875, 1, 1)},
                    {vec3_of(0.375, 0, 0.375), vec3_of(0.625, 1.5, 0.625)}};
    int partial = 0;
    for (int seed = 0; seed < scaled(300); seed++) {
        rng r = {(uint64_t)seed};
        game_rules rules = tnt_game_rules(releases[seed % 3]);
        vec3 middle = vec3_of(seed % 5 ? 0 : 29990000, 64, 0);
        block blocks[BLOCKS] = {0};
        for (int i = 0; i < BLOCKS; i++) {
            double x = between(&r, -2, 1);
            double z = between(&r, 0, 1) - (i < 3 ? 2 : 0);
            blocks[i].cell = vec3_add(middle, vec3_of(x, i % 3 - 2, z));
            blocks[i].collision = blocks[i].outline = (shape){1, &boxes[between(&r, 0, 3)]};
        }
        block_set set = {.count = BLOCKS, .blocks = blocks};
        assert_int_equal(tnt_blocks_index(&set, NULL), TNT_OK);
        for (int blast = 0; blast < BLASTS; blast++) {
            vec3 feet = awkward_point(&r, middle, 2);
            vec3 centre = blast % 3 ? awkward_point(&r, middle, 4)
                                    : vec3_add(feet, vec3_of(blast % 2 ? 0 : 0.7, 0.06125, 0));
            box3 box = tnt_entity_box(blast % 4 ? TNT_PRIMED_TNT : TNT_ENDER_PEARL, feet);
            double traced = traced_exposure(&rules, &set, &box, centre);
            assert_same(tnt_exposure(&rules, &set, &box, centre), traced);
            partial += traced > 0 && traced < 1;
        }
        free(set.sorted);
    }
    assert_true(partial > scaled(300) * BLASTS / 10);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(exposure_is_that_of_tracing_every_ray)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
