/* Solving over ground and among blocks, against replaying every design one by one. */
#include "judge.h"
#include "questions.h"

#include <stdio.h>
#include <string.h>

typedef struct {
    trial trial;
    char terrain[4096]; /* Keys to add to the trial's JSON. */
} landscape;

static tnt_spec *parse(const trial *t, const char *terrain)
{
    static char json[32768];
    snprintf(json, sizeof json, "{%s%s", terrain, trial_json(t) + 1);
    tnt_spec *spec = NULL;
    tnt_message error;
    require(tnt_spec_parse(json, strlen(json), &spec, &error) == TNT_OK, t, error.text);
    return spec;
}

static outcome outcome_of(const tnt_flight *flight)
{
    outcome o = {.miss = flight->shot->miss, .total = (double)flight->shot->total_charges};
    memcpy(o.position, flight->shot->landing, sizeof o.position);
    o.highest = o.position[1];
    for (size_t i = 0; i < flight->state_count; i++)
        o.highest = fmax(o.highest, flight->states[i].position[1]);
    return o;
}

static outcome replay_design(const landscape *l, const trial_design *d)
{
    trial t = l->trial;
    t.max_charges = INFINITY;
    t.ticks = fixed(d->ticks);
    for (int k = 0; k < t.stack_count; k++)
        t.stacks[k].count = fixed(d->counts[k]);
    tnt_spec *spec = parse(&t, l->terrain);
    tnt_flight *flight = NULL;
    require(tnt_replay(spec, &flight, NULL) == TNT_OK, &t, "no replay");
    outcome o = outcome_of(flight);
    tnt_flight_free(flight);
    tnt_spec_free(spec);
    return o;
}

/* The stacks stand on the ground, or float, or stand before a wall. */
static landscape random_landscape(rng *r)
{
    landscape l = {.trial = default_trial()};
    trial *t = &l.trial;
    int kind = between(r, 0, 2);
    t->body = &BODIES[chance(r, 0.5) ? 0 : between(r, 0, BODY_COUNT - 1)];
    t->start[1] = 64 + between(r, 0, 3) / 2.0;
    t->stack_count = between(r, 1, 2);
    t->ticks = range(between(r, 1, 5), 60, 6);
    for (int k = 0; k < t->stack_count; k++) {
        double rise = kind == 0 ? uniform(r, -1, 2) : t->start[1] - 64 - 0.061250001192092896;
        t->stacks[k] =
            (trial_stack){range(0, t->stack_count == 1 ? 20 : 6, 1),
                          {fixed(uniform(r, 1, 4)), fixed(rise), fixed(uniform(r, -3, 3))},
                          .exposure = 1};
    }
    int used = snprintf(l.terrain, sizeof l.terrain, "\"ground\":64,\"blocks\":[");
    int wall = between(r, 8, 30);
    for (int i = 0; kind == 2 && i < 63; i++)
        used += snprintf(l.terrain + used, sizeof l.terrain - (size_t)used,
                         "%s{\"at\":[%d,%d,%d],\"block\":\"obsidian\"}", i ? "," : "", wall,
                         64 + i % 3, i / 3 - 10);
    snprintf(l.terrain + used, sizeof l.terrain - (size_t)used, "],");
    return l;
}

static judged best_by_replay(const landscape *l)
{
    const trial *t = &l->trial;
    judged best = {.flown.miss = INFINITY};
    int most = (int)t->stacks[0].count.max;
    for (int pair = 0; pair < (t->stack_count == 1 ? most + 1 : (most + 1) * (most + 1)); pair++) {
        div_t counts = div(pair, most + 1);
        for (int ticks = (int)t->ticks.min; ticks <= (int)t->ticks.max;
             ticks += (int)t->ticks.step) {
            judged j = {.design = {.counts = {counts.rem, counts.quot}, .ticks = ticks}};
            j.flown = replay_design(l, &j.design);
            if (j.flown.total <= t->max_charges && j.flown.highest <= t->ceiling &&
                compare_rank(t, &j.design, &j.flown, &best.design, &best.flown) < 0)
                best = j;
        }
    }
    return best;
}

static void ask_near_a_real_landing(rng *r, landscape *l)
{
    static const char *const OBJECTIVES[] = {"charges", "miss", "ticks"};
    trial *t = &l->trial;
    trial_design d = {.counts = {between(r, 1, 6), between(r, 0, 6)},
                      .ticks = (int)t->ticks.min + 6 * between(r, 0, 9)};
    outcome real = replay_design(l, &d);
    double scatter = chance(r, 0.4) ? 0 : 5;
    for (int axis = 0; axis < 3; axis++)
        real.position[axis] += axis == 1 && chance(r, 0.7) ? 0 : uniform(r, -scatter, scatter);
    aim_at_point(t, real.position);
    t->minimize = OBJECTIVES[between(r, 0, 2)];
    t->tolerance = chance(r, 0.5) ? 0.5 : 5;
    t->max_charges = chance(r, 0.2) ? real.total : INFINITY;
    t->ceiling = chance(r, 0.2) ? fmax(real.highest, t->start[1]) + 0.1 : INFINITY;
}

static solved solve_landscape(const landscape *l)
{
    solved s = {.spec = parse(&l->trial, l->terrain)};
    tnt_options options = TNT_OPTIONS_DEFAULT;
    options.top = 2;
    options.explain = false;
    require(tnt_solver_create(s.spec, &options, &s.solver, &s.error) == TNT_OK, &l->trial,
            s.error.text);
    require(tnt_solver_solve(s.solver, NULL, &s.result, &s.error) == TNT_OK, &l->trial,
            s.error.text);
    return s;
}

TEST(aiming_matches_replaying_every_design)
{
    for (int seed = 0; seed < scaled(200); seed++) {
        rng r = {(uint64_t)seed};
        landscape l = random_landscape(&r);
        ask_near_a_real_landing(&r, &l);
        judged truth = best_by_replay(&l);
        solved s = solve_landscape(&l);
        require(s.result->proven, &l.trial, l.terrain);
        judged found = {.design = design_of_shot(s.result->solutions[0])};
        found.flown = replay_design(&l, &found.design);
        assert_same(s.result->solutions[0]->miss, found.flown.miss);
        require(compare_rank(&l.trial, &found.design, &found.flown, &truth.design, &truth.flown) ==
                    0,
                &l.trial, l.terrain);
        solved_free(&s);
    }
}

/* With T fixed and a low ceiling, most of these can only be reached by sliding. */
TEST(a_free_offset_hits_through_the_slide)
{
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
        solved s = solve_landscape(&l);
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
        cmocka_unit_test(a_free_offset_hits_through_the_slide),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
