/* Solving over ground and among blocks, against replaying designs one by one. */
#include "landscape.h"

#include <string.h>

static tnt_options quiet_options(size_t top)
{
    tnt_options options = TNT_OPTIONS_DEFAULT;
    options.top = top;
    options.explain = false;
    return options;
}

/* Replays the first solution, and checks its miss and its limits. */
static judged judge_first(const landscape *l, const solved *s)
{
    judged found = {.design = design_of_shot(s->result->solutions[0])};
    replayed again = replay_design(l, &found.design);
    found.flown = again.flown;
    require(is_allowed(l, &found.design, &again), &l->trial, l->terrain);
    assert_same(s->result->solutions[0]->miss, found.flown.miss);
    return found;
}

TEST(aiming_matches_replaying_every_design)
{
    tnt_options options = quiet_options(2);
    for (int seed = 0; seed < scaled(150); seed++) {
        rng r = {(uint64_t)seed};
        landscape l = small_landscape(&r);
        judged truth = best_by_replay(&l);
        solved s = solve_landscape(&l, &options);
        require(s.result->proven == isfinite(truth.flown.miss), &l.trial, l.terrain);
        if (s.result->solution_count > 0) {
            judged found = judge_first(&l, &s);
            require(compare_rank(&l.trial, &found.design, &found.flown, &truth.design,
                                 &truth.flown) == 0,
                    &l.trial, l.terrain);
            check_hurried_proofs(&l.trial, landscape_json(&l), s.result->work, &truth);
        }
        solved_free(&s);
    }
}

static int count_lost(bool has_blocks, int cases)
{
    int lost = 0;
    for (int seed = 0; seed < cases; seed++) {
        rng r = {(uint64_t)seed};
        trial_design truth;
        landscape l = planted_landscape(&r, has_blocks, &truth);
        tnt_options options = quiet_options(chance(&r, 0.6) ? 1 : 5);
        solved s = solve_landscape(&l, &options);
        lost += !s.result->hit;
        if (s.result->solution_count > 0) {
            judged found = judge_first(&l, &s);
            outcome planted = replay_design(&l, &truth).flown;
            require(!s.result->proven ||
                        compare_rank(&l.trial, &found.design, &found.flown, &truth, &planted) <= 0,
                    &l.trial, "the planted design beats the proven one");
            if (s.result->work < HURRIED_BELOW)
                check_hurried_proofs(&l.trial, landscape_json(&l), s.result->work, &found);
        }
        solved_free(&s);
    }
    print_message("lost %d of %d\n", lost, cases);
    return lost;
}

TEST(under_one_in_a_hundred_hits_planted_over_ground_is_lost)
{
    assert_true(count_lost(false, scaled(300)) * 100 < scaled(300));
}

TEST(under_one_in_a_hundred_hits_planted_among_blocks_is_lost)
{
    assert_true(count_lost(true, scaled(200)) * 100 < scaled(200));
}

/* With T fixed and a low ceiling, most of these can only be reached by sliding. */
TEST(a_free_offset_hits_through_the_slide)
{
    tnt_options options = quiet_options(2);
    int slid = 0;
    for (int seed = 0; seed < scaled(200); seed++) {
        rng r = {(uint64_t)seed};
        landscape l = {.trial = default_trial(), .terrain = "\"ground\":64,"};
        trial *t = &l.trial;
        t->body = &BODIES[between(&r, 0, TNT_BODIES - 1)];
        t->start[1] = 64 + uniform(&r, 0, 3);
        t->ticks = fixed(between(&r, 20, 71));
        t->ceiling = t->start[1] + uniform(&r, 0.5, 6);
        t->tolerance = 1e-4;
        aim_at_point(t, (double[]){uniform(&r, -200, 200), 64, uniform(&r, -200, 200)});
        solved s = solve_landscape(&l, &options);
        require(s.result->hit, t, "no hit");

        char *saved = tnt_spec_json(s.spec, s.result->solutions[0]);
        tnt_spec *design = NULL;
        tnt_flight *flight = NULL;
        assert_int_equal(tnt_spec_parse(saved, strlen(saved), &design, NULL), TNT_OK);
        assert_int_equal(tnt_replay(design, &flight, NULL), TNT_OK);
        require(flight->shot->miss <= t->tolerance && flight->shot->apex <= t->ceiling + 1e-9, t,
                "the replay misses");
        slid += flight->cause_count > 0;
        tnt_flight_free(flight);
        tnt_spec_free(design);
        tnt_text_free(saved);
        solved_free(&s);
    }
    assert_true(slid > scaled(100));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(aiming_matches_replaying_every_design),
        cmocka_unit_test(under_one_in_a_hundred_hits_planted_over_ground_is_lost),
        cmocka_unit_test(under_one_in_a_hundred_hits_planted_among_blocks_is_lost),
        cmocka_unit_test(a_free_offset_hits_through_the_slide),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
