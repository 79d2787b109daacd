/* Stacks in fixed or listed places that push one another or fall, against replaying every design.
 */
#include "landscape.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define BLAST_HEIGHT 0.061250001192092896

enum { TOP = 3 };

static void add_block(landscape *l, double x, double y, double z, const char *name)
{
    char cell[64];
    snprintf(cell, sizeof cell, "{\"at\":[%d,%d,%d]", (int)floor(x), (int)floor(y), (int)floor(z));
    size_t used = strlen(l->terrain);
    if (!strstr(l->terrain, cell))
        snprintf(l->terrain + used, sizeof l->terrain - used, "%s%s,\"block\":\"%s\"}",
                 l->terrain[used - 1] == '[' ? "" : ",", cell, name);
}

/* Over ground the stacks stand on it. Among blocks most stand on one, and the rest fall. */
static landscape draw_cannon(rng *r, int stack_count, bool has_blocks)
{
    landscape l = {.trial = default_trial()};
    trial *t = &l.trial;
    t->body = &BODIES[chance(r, 0.5) ? 0 : between(r, 0, BODY_COUNT - 1)];
    t->start[0] = t->start[2] = 0.5;
    t->start[1] = 64 + between(r, 0, 2) / 2.0;
    t->stack_count = stack_count;
    bool has_ground = !has_blocks || t->body->eye > 0 || chance(r, 0.4);
    snprintf(l.terrain, sizeof l.terrain, "%s%s",
             !has_ground  ? ""
             : has_blocks ? "\"ground\":56,"
                          : "\"ground\":64,",
             has_blocks ? "\"blocks\":[" : "");
    for (int k = 0; k < stack_count; k++) {
        double feet[3] = {uniform(r, -5, 2), has_blocks ? between(r, 59, 65) : 64,
                          uniform(r, -5, 2)};
        for (int axis = 0; axis < 3; axis++)
            t->stacks[k].offset[axis] =
                fixed(t->start[axis] - feet[axis] - (axis == 1 ? BLAST_HEIGHT : 0));
        if (has_blocks && (k == 0 || chance(r, 0.7)))
            add_block(&l, feet[0], feet[1] - 1, feet[2], "obsidian");
    }
    for (int walls = has_blocks ? between(r, 0, 4) : 0; walls > 0; walls--)
        add_block(&l, uniform(r, -3, 6), uniform(r, 62, 68), uniform(r, -3, 6), "obsidian");
    size_t used = strlen(l.terrain);
    snprintf(l.terrain + used, sizeof l.terrain - used, "%s", has_blocks ? "]," : "");
    return l;
}

/* Takes the lowest digit of a number whose digits are choices among values. */
static double next_digit(const values *v, int *number)
{
    double list[MOST_VALUES];
    div_t digit = div(*number, list_values(v, list));
    *number = digit.quot;
    return list[digit.rem];
}

/* The design of this number, but for its T. False past the last. */
static bool numbered_design(const trial *t, int number, trial_design *d)
{
    for (int k = 0; k < t->stack_count; k++) {
        d->counts[k] = next_digit(&t->stacks[k].count, &number);
        for (int axis = 0; axis < 3; axis++)
            d->offsets[k][axis] = next_digit(&t->stacks[k].offset[axis], &number);
    }
    return number == 0;
}

static replayed aim_at_some_design(rng *r, landscape *l, trial_design *d, double scatter)
{
    trial *t = &l->trial;
    numbered_design(t, between(r, 0, 1 << 30), d);
    d->ticks = (int)t->ticks.max;
    replayed real = replay_design(l, d);
    double point[3];
    for (int axis = 0; axis < 3; axis++)
        point[axis] = real.flown.position[axis] + uniform(r, -scatter, scatter);
    aim_at_point(t, point);
    return real;
}

static true_ranking rank_by_replay(const landscape *l)
{
    const trial *t = &l->trial;
    true_ranking truth = {0};
    trial_design d = {.ticks = (int)t->ticks.max};
    for (int number = 0; numbered_design(t, number, &d); number++) {
        replayed r = replay_design(l, &d);
        if (!is_allowed(l, &d, &r))
            continue;
        int slot = truth.count;
        for (; slot > 0 && compare_rank(t, &d, &r.flown, &truth.best[slot - 1].design,
                                        &truth.best[slot - 1].flown) < 0;
             slot--)
            truth.best[slot] = truth.best[slot - 1];
        truth.best[slot] = (judged){d, r.flown};
        truth.count += truth.count < TOP;
    }
    /* Misses are not listed beside a hit. */
    while (truth.count > 1 && truth.best[0].flown.miss <= t->tolerance &&
           truth.best[truth.count - 1].flown.miss > t->tolerance)
        truth.count--;
    return truth;
}

static tnt_options quiet_options(void)
{
    tnt_options options = TNT_OPTIONS_DEFAULT;
    options.top = TOP;
    options.explain = false;
    return options;
}

TEST(the_whole_list_is_that_of_replaying_every_design)
{
    tnt_options options = quiet_options();
    for (int seed = 0; seed < scaled(30); seed++) {
        rng r = {(uint64_t)seed};
        landscape l = draw_cannon(&r, 3 + seed % 3, seed % 2);
        trial *t = &l.trial;
        for (int k = 0; k < t->stack_count; k++) {
            int least = chance(&r, 0.8) ? 0 : 2;
            int step = between(&r, 1, 5);
            t->stacks[k].count =
                range(least, least + step * (t->stack_count == 3 ? 5 : 7 - t->stack_count), step);
        }
        t->ticks = fixed(t->body->eye > 0 ? 150 : between(&r, 5, 71));
        t->minimize = chance(&r, 0.6) ? "charges" : "miss";
        t->tolerance = chance(&r, 0.5) ? 0.1 : 6;
        trial_design planted = {0};
        replayed real = aim_at_some_design(&r, &l, &planted, chance(&r, 0.2) ? 60 : seed % 5);
        t->ceiling = chance(&r, 0.2) ? fmax(real.flown.highest, t->start[1]) + 0.1 : INFINITY;
        if (chance(&r, 0.2)) {
            int axis = between(&r, 0, 2);
            t->target.min[axis] = -INFINITY;
        }

        true_ranking truth = rank_by_replay(&l);
        solved s = solve_landscape(&l, &options);
        require(s.result->proven == (truth.count > 0), t, l.terrain);
        require(s.result->solution_count == (size_t)truth.count, t, l.terrain);
        for (int i = 0; i < truth.count; i++) {
            trial_design found = design_of_shot(s.result->solutions[i]);
            for (int k = 0; k < t->stack_count; k++)
                require(found.counts[k] == truth.best[i].design.counts[k], t, l.terrain);
        }
        if (truth.count > 0 && seed % 5 == 0)
            check_hurried_proofs(t, landscape_json(&l), s.result->work, &truth.best[0]);
        solved_free(&s);
    }
}

static void offer_a_second_value(rng *r, values *v)
{
    double other = v->min + uniform(r, 0.1, 0.9);
    *v = (values){VALUES_LIST, v->min, other, .list_length = 2, .list = {v->min, other}};
}

static void build_as(trial *t, const trial_design *built)
{
    t->minimize = "changes";
    for (int k = 0; k < t->stack_count; k++) {
        for (int i = 0; i <= 3; i++) {
            values *v = i < 3 ? &t->stacks[k].offset[i] : &t->stacks[k].count;
            v->has_now = true;
            v->now = i < 3 ? built->offsets[k][i] : built->counts[k];
        }
    }
}

TEST(listed_places_and_fewest_changes_match_replaying_every_design)
{
    tnt_options options = quiet_options();
    for (int seed = 0; seed < scaled(30); seed++) {
        rng r = {(uint64_t)seed};
        landscape l = draw_cannon(&r, 2, true);
        trial *t = &l.trial;
        for (int k = 0; k < t->stack_count; k++) {
            t->stacks[k].count = range(0, 8, 2);
            offer_a_second_value(&r, &t->stacks[k].offset[0]);
        }
        offer_a_second_value(&r, &t->stacks[between(&r, 0, 1)].offset[2]);
        t->ticks = fixed(t->body->eye > 0 ? 150 : between(&r, 5, 71));
        t->tolerance = chance(&r, 0.5) ? 0.1 : 10;
        trial_design d = {0};
        aim_at_some_design(&r, &l, &d, seed % 4);
        numbered_design(t, between(&r, 0, 1 << 30), &d);
        if (seed % 3 > 0)
            build_as(t, &d);

        true_ranking truth = rank_by_replay(&l);
        solved s = solve_landscape(&l, &options);
        require(s.result->proven == (truth.count > 0), t, l.terrain);
        if (truth.count > 0) {
            d = design_of_shot(s.result->solutions[0]);
            d.ticks = (int)t->ticks.max;
            outcome flown = replay_design(&l, &d).flown;
            require(compare_rank(t, &d, &flown, &truth.best[0].design, &truth.best[0].flown) == 0,
                    t, l.terrain);
        }
        solved_free(&s);
    }
}

TEST(every_planted_hit_is_found_and_proven)
{
    tnt_options options = quiet_options();
    for (int seed = 0; seed < scaled(24); seed++) {
        rng r = {(uint64_t)seed};
        landscape l = draw_cannon(&r, 3 + seed % 3, seed % 2);
        trial *t = &l.trial;
        for (int k = 0; k < t->stack_count; k++)
            t->stacks[k].count = range(0, k < 7 - t->stack_count ? 24 : 7, 1);
        t->ticks = range(1, t->body->eye > 0 ? 150 : between(&r, 20, 71), 1);
        t->tolerance = 1e-4;
        trial_design planted = {0};
        replayed real = aim_at_some_design(&r, &l, &planted, 0);
        if (!is_allowed(&l, &planted, &real))
            continue;
        solved s = solve_landscape(&l, &options);
        require(s.result->hit && s.result->proven, t, l.terrain);
        require((double)s.result->solutions[0]->total_charges <= real.flown.total, t, l.terrain);
        solved_free(&s);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_whole_list_is_that_of_replaying_every_design),
        cmocka_unit_test(listed_places_and_fewest_changes_match_replaying_every_design),
        cmocka_unit_test(every_planted_hit_is_found_and_proven),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
