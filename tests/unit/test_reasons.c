/* A reason for a miss is a claim, which another question can put to the test. */
#include "landscape.h"

#include <string.h>

static bool is(const tnt_message *reason, const char *code)
{
    return strcmp(reason->code, code) == 0;
}

/* The count at the end of "this needs 1,234". */
static double count_needed(const tnt_message *reason)
{
    double count = 0;
    for (const char *digit = strrchr(reason->text, ' ') + 1; *digit; digit++)
        count = *digit == ',' ? count : 10 * count + (*digit - '0');
    return count;
}

static bool hits(const landscape *l)
{
    tnt_options options = TNT_OPTIONS_DEFAULT;
    options.top = 1;
    options.explain = false;
    options.work_limit /= 8;
    /* A limit that leaves no design is refused, and that is no hit. */
    solved s = solve_text(landscape_json(l), &options);
    bool hit = s.result && s.result->hit;
    solved_free(&s);
    return hit;
}

/* Puts one limit in the way of the planted design. False if the spec would contradict itself. */
static bool tighten_a_limit(rng *r, trial *t, const trial_design *truth, const outcome *flown)
{
    double least = 0;
    for (int k = 0; k < t->stack_count; k++)
        least += t->stacks[k].count.min;
    switch (between(r, 0, 3)) {
    case 0:
        t->ceiling = flown->highest - uniform(r, 0.1, 3);
        break;
    case 1:
        t->floor = flown->lowest + uniform(r, 0.01, 1);
        break;
    case 2:
        t->max_charges = floor(flown->total * uniform(r, 0.2, 0.9));
        break;
    default:
        t->ticks = fixed(ceil(truth->ticks * uniform(r, 0.3, 0.8)));
    }
    return t->floor <= t->ceiling && least <= t->max_charges;
}

/* False if the reason names no limit. */
static bool lift_named_limit(trial *t, const tnt_message *reason)
{
    bool is_short = is(reason, "too_few_charges") || is(reason, "too_few_charges_at_distance");
    if (is(reason, "ceiling_in_the_way")) {
        t->ceiling = INFINITY;
    } else if (is(reason, "floor_in_the_way")) {
        t->floor = -INFINITY;
    } else if (is(reason, "heights_in_the_way") || is(reason, "no_allowed_flight")) {
        t->ceiling = INFINITY;
        t->floor = -INFINITY;
    } else if (is(reason, "ticks_in_the_way")) {
        t->ticks = range(1, t->body->eye == 0 ? 80 : 1000, 1);
    } else if (is(reason, "max_charges_in_the_way")) {
        t->max_charges = count_needed(reason);
    } else if (is_short || is(reason, "count_in_the_way")) {
        t->max_charges = count_needed(reason);
        for (int k = 0; k < t->stack_count; k++)
            t->stacks[k].count = range(0, 100000, 1);
    } else if (is(reason, "distance_in_the_way")) {
        for (int k = 0; k < t->stack_count; k++)
            t->stacks[k].distance[1] = 100;
    } else {
        return false;
    }
    return true;
}

static void check_reason(landscape *l, const tnt_message *reason)
{
    require(hits(l) || is(reason, "no_allowed_flight"), &l->trial, reason->text);
    if (strstr(reason->text, "this needs")) {
        l->trial.max_charges--;
        require(!hits(l), &l->trial, "fewer charges hit than it says are needed");
    }
}

TEST(a_named_limit_is_in_the_way_and_a_needed_count_is_the_least)
{
    tnt_options options = TNT_OPTIONS_DEFAULT;
    options.top = 1;
    options.work_limit /= 8;
    int misses = 0;
    int named = 0;
    /* Fewer would be too small a sample for the share required below. */
    int seeds = scaled(120) > 120 ? scaled(120) : 120;
    for (int seed = 0; seed < seeds; seed++) {
        rng r = {(uint64_t)seed};
        trial_design truth;
        landscape l = planted_landscape(&r, false, &truth);
        outcome flown = replay_design(&l, &truth).flown;
        l.trial.minimize = "charges";
        if (!tighten_a_limit(&r, &l.trial, &truth, &flown))
            continue;
        solved s = solve_landscape(&l, &options);
        const tnt_message *reason = s.result->reason;
        misses += !s.result->hit;
        if (!s.result->hit && lift_named_limit(&l.trial, reason)) {
            named++;
            check_reason(&l, reason);
        }
        solved_free(&s);
    }
    print_message("%d of %d misses name a limit\n", named, misses);
    assert_true(misses > seeds / 4 && named >= misses * 0.95);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_named_limit_is_in_the_way_and_a_needed_count_is_the_least),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
