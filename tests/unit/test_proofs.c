/* Problems made to defeat one shortcut of the search each. The answer may be worse than the known
 * design, but then it must not be proven. */
#include "landscape.h"

#include <stdio.h>
#include <string.h>

static void check_proof(const trial *t, const char *json, const judged *known)
{
    /* This covers the limits up to 16 times as high. */
    check_hurried_proofs(t, json, 1000000, known);
}

/* The formulas cannot tell loads apart whose landings are within their error. */
TEST(more_loads_look_exact_than_are_replayed)
{
    landscape l = {.trial = default_trial(), .terrain = "\"ground\":-3,"};
    trial *t = &l.trial;
    t->body = &BODIES[TNT_BODIES];
    t->stack_count = 2;
    t->stacks[0] = (trial_stack){fixed(3), {fixed(2), fixed(0), fixed(0)}, .exposure = 1};
    t->stacks[1] = (trial_stack){range(0, 60, 1), {fixed(0), fixed(0), fixed(2)}, .exposure = 1e-6};
    t->ticks = fixed(100);
    t->minimize = "miss";
    judged known = {.design = {{3, 50}, {{2, 0, 0}, {0, 0, 2}}, 100}};
    aim_at_point(t, replay_design(&l, &known.design).flown.position);
    known.flown = replay_design(&l, &known.design).flown;
    check_proof(t, landscape_json(&l), &known);
}

/* The only hit by the formulas grazes the ceiling, and hides the misses beside it. */
TEST(the_game_refuses_the_only_hit)
{
    landscape l = {.trial = default_trial(), .terrain = "\"ground\":-3,"};
    trial *t = &l.trial;
    t->body = &BODIES[BODY_COUNT - 1];
    t->velocity[1] = 0.5;
    t->stacks[0] = (trial_stack){
        range(0, 9, 1), {fixed(2), fixed(0.01 - t->body->eye), fixed(0)}, .exposure = 1};
    t->ticks = range(100, 100, 1);
    trial_design refused = {{5}, {{2, t->stacks[0].offset[1].min, 0}}, 100};
    outcome flown = replay_design(&l, &refused).flown;
    aim_at_point(t, flown.position);
    t->ceiling = flown.highest - 1e-6;
    judged known = best_by_replay(&l);
    check_proof(t, landscape_json(&l), &known);
}

/* Near the projectile's eye the push swings through half a turn within a hair's breadth. */
static void check_swing(double width)
{
    for (int seed = 0; seed < 8; seed++) {
        rng r = {(uint64_t)seed};
        trial t = default_trial();
        t.body = &BODIES[TNT_BODIES];
        t.stack_count = 2;
        t.ticks = fixed(20);
        t.tolerance = 1e-3;
        judged known = {.design = {.counts = {3, 4}, .ticks = 20}};
        for (int k = 0; k < t.stack_count; k++) {
            double *offset = known.design.offsets[k];
            offset[0] = uniform(&r, -width, width) / 100;
            offset[1] = -t.body->eye;
            offset[2] = uniform(&r, -width, width) / 100;
            t.stacks[k] =
                (trial_stack){fixed(known.design.counts[k]),
                              {range(-width, width / 2, 0), fixed(offset[1]), fixed(offset[2])},
                              .distance = {0, 8},
                              .exposure = 1};
        }
        aim_at_point(&t, fly_by_ticks(&t, &known.design).position);
        known.flown = fly_by_ticks(&t, &known.design);
        check_hurried_proofs(&t, trial_json(&t), 100000, &known);
    }
}

TEST(the_hit_is_in_a_cell_too_thin_to_split)
{
    check_swing(4e-11);
}

TEST(the_hit_is_in_more_cells_than_are_examined)
{
    check_swing(1);
}

static const tnt_result *solve_with(solved *s, const char *json, size_t top, uint64_t work_limit)
{
    tnt_options options = TNT_OPTIONS_DEFAULT;
    options.top = top;
    options.work_limit = work_limit;
    options.explain = false;
    *s = solve_text(json, &options);
    assert_non_null(s->result);
    return s->result;
}

/* Forty like stacks hold 5 of 10 each. 25 charges more take five changes, which the sets of changes
 * are too many to reach. The plain search fills the stacks in order instead. */
TEST(the_sets_of_changes_are_cut_short)
{
    trial t = default_trial();
    trial_design known = {{225}, {{7, 0, 0}}, 20};
    outcome flown = fly_by_ticks(&t, &known);
    char json[4096] = "{\"charges\":[";
    size_t used = strlen(json);
    for (int k = 0; k < 40; k++)
        used += (size_t)snprintf(json + used, sizeof json - used,
                                 "%s{\"count\":{\"max\":10,\"now\":5},\"offset\":[7,0,0]}",
                                 k ? "," : "");
    snprintf(json + used, sizeof json - used,
             "],\"ticks\":20,\"minimize\":\"changes\",\"target\":[%.17g,%.17g,0]}",
             flown.position[0], flown.position[1]);
    solved s;
    const tnt_result *result = solve_with(&s, json, 1, 2000000);
    assert_true(result->hit && result->solutions[0]->change_count > 5);
    assert_false(result->proven);
    solved_free(&s);
}

#define FROM(now) "{\"min\":-8,\"max\":8,\"now\":" #now "}"
#define MOVABLE_STACK(count, x, y, z)                                                              \
    "{\"count\":{\"max\":10000,\"now\":" #count                                                    \
    "},\"offset\":[" FROM(x) "," FROM(y) "," FROM(z) "]}"
#define ANY_TICKS "\"minimize\":\"changes\",\"ticks\":{\"min\":1,\"max\":80,\"now\":41}"

/* Each small set has to rule out ten thousand counts, which must not cost a search each. */
TEST(three_moves_are_proven_among_thousands_of_counts)
{
    trial t = default_trial();
    trial_design known = {{22}, {{2.5, 0.4, -3}}, 41};
    outcome flown = fly_by_ticks(&t, &known);
    char json[1024];
    snprintf(json, sizeof json,
             "{%s,\"tolerance\":0.5,\"charges\":[%s],\"target\":[%.17g,%.17g,%.17g]}", ANY_TICKS,
             MOVABLE_STACK(22, 3.78, -1, 1.99), flown.position[0], flown.position[1],
             flown.position[2]);
    solved s;
    const tnt_result *result = solve_with(&s, json, 1, 1000000);
    assert_true(result->hit && result->proven && result->solutions[0]->change_count <= 3);
    solved_free(&s);
}

/* The ground leaves two conditions, so two moves do. No tick of landing may try more first. */
TEST(ticks_of_landing_share_their_fewest_changes)
{
    const char *json = "{" ANY_TICKS ",\"ground\":-9,\"tolerance\":0.5,\"target\":[184,-9,-80],"
                       "\"charges\":[" MOVABLE_STACK(14, 3.78, 0.28, 1.99) "]}";
    solved s;
    const tnt_result *result = solve_with(&s, json, 1, 4000000);
    assert_true(result->hit && result->proven && result->solutions[0]->change_count <= 2);
    solved_free(&s);
}

/* At the world's border, rounding decides which count lands nearest. */
TEST(a_position_is_too_coarse_for_the_closed_form)
{
    const char *json = "{\"projectile\":{\"position\":[29999000.5,64,29999000.5]},\"ticks\":71,"
                       "\"charges\":[{\"position\":[null,null,null]}],\"minimize\":\"miss\","
                       "\"target\":[29990000,64,29993000]}";
    solved few;
    solved many;
    const tnt_result *first = solve_with(&few, json, 1, 1000000);
    assert_true(solve_with(&many, json, 200, 1000000)->solutions[0]->miss <
                first->solutions[0]->miss - 1e-7);
    assert_false(first->proven);
    solved_free(&few);
    solved_free(&many);
}

/* Whether these counts, searched alone, have a hit that the list should hold and does not. */
static bool list_lacks(const trial *t, const tnt_result *list, const double counts[3])
{
    trial alone = *t;
    for (int k = 0; k < 3; k++)
        alone.stacks[k].count = fixed(counts[k]);
    solved s = solve_trial(&alone, 1);
    bool lacks = s.result && s.result->hit;
    trial_design own = lacks ? design_of_shot(s.result->solutions[0]) : (trial_design){0};
    solved_free(&s);
    for (size_t i = 0; lacks && i < list->solution_count; i++) {
        trial_design listed = design_of_shot(list->solutions[i]);
        outcome own_flown = fly_by_ticks(t, &own);
        outcome flown = fly_by_ticks(t, &listed);
        bool same = listed.counts[0] == counts[0] && listed.counts[1] == counts[1] &&
                    listed.counts[2] == counts[2];
        if (same || i == TNT_DEFAULT_TOP - 1)
            lacks = compare_rank(t, &own, &own_flown, &listed, &flown) < 0;
    }
    return lacks;
}

/* A plane that was learnt for some counts and T must cut off no hit at others. */
TEST(boxed_stacks_list_the_best_counts)
{
    for (int seed = 0; seed < 12; seed++) {
        rng r = {(uint64_t)seed};
        trial t = default_trial();
        trial_design planted = {.ticks = 30};
        t.stack_count = 3;
        t.ticks = range(26, 32, 1);
        for (int k = 0; k < 3; k++) {
            planted.counts[k] = between(&r, 1, 3);
            t.stacks[k] = (trial_stack){range(0, 5, 1), .exposure = 1};
            for (int axis = 0; axis < 3; axis++) {
                double at = axis == k ? uniform(&r, 2, 3) : uniform(&r, -1, 2);
                planted.offsets[k][axis] = at;
                t.stacks[k].offset[axis] = range(at - 0.4, at + 0.4, 0);
            }
        }
        aim_at_point(&t, fly_by_ticks(&t, &planted).position);
        solved list = solve_trial(&t, TNT_DEFAULT_TOP);
        assert_true(list.result->hit);
        for (int a = 0; a <= 5; a++)
            for (int b = 0; b <= 5; b++)
                for (int c = 0; c <= 5; c++)
                    assert_false(list_lacks(&t, list.result, (double[]){a, b, c}));
        solved_free(&list);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(more_loads_look_exact_than_are_replayed),
        cmocka_unit_test(the_game_refuses_the_only_hit),
        cmocka_unit_test(the_hit_is_in_a_cell_too_thin_to_split),
        cmocka_unit_test(the_hit_is_in_more_cells_than_are_examined),
        cmocka_unit_test(the_sets_of_changes_are_cut_short),
        cmocka_unit_test(three_moves_are_proven_among_thousands_of_counts),
        cmocka_unit_test(ticks_of_landing_share_their_fewest_changes),
        cmocka_unit_test(a_position_is_too_coarse_for_the_closed_form),
        cmocka_unit_test(boxed_stacks_list_the_best_counts),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
