#include "judge.h"

#include <string.h>

void fail_trial(const trial *t, const char *what)
{
    /* cmocka cuts long messages short. */
    for (const char *rest = trial_json(t); *rest; rest += strnlen(rest, 500))
        print_error("%.500s", rest);
    fail_msg("\n%s", what);
    abort();
}

judged judge_shot(const trial *t, const tnt_shot *shot)
{
    judged j = {.design = design_of_shot(shot)};
    j.flown = fly_by_ticks(t, &j.design);
    const char *broken = broken_limit(t, &j.design, &j.flown);
    require(!broken, t, broken);
    for (int axis = 0; axis < 3; axis++) {
        assert_near(shot->landing[axis], j.flown.position[axis], 2e-8);
        assert_near(shot->velocity[axis], j.flown.velocity[axis], 1e-9);
    }
    assert_near(shot->miss, j.flown.miss, 2e-8);
    assert_near(shot->apex, fmax(j.flown.highest, t->start[1]), 2e-8);
    assert_same((double)shot->total_charges, j.flown.total);
    for (int k = 0; k < t->stack_count; k++) {
        const tnt_charge *charge = shot->charges[k];
        int64_t sum = 0;
        assert_int_equal(charge->switch_count, t->stacks[k].switch_count);
        for (size_t i = 0; i < charge->switch_count; i++)
            sum += charge->switches[i] ? t->stacks[k].switches[i] : 0;
        assert_int_equal(sum, charge->switch_count ? charge->count : 0);
    }
    return j;
}

void check_hurried_proofs(const trial *t, const char *json, uint64_t work, const judged *rival)
{
    /* Two ways of flying differ in a miss's last digits. */
    judged margin = *rival;
    margin.flown.miss += 2e-8;
    tnt_options options = TNT_OPTIONS_DEFAULT;
    options.explain = false;
    for (options.work_limit = 1 + work % 29; options.work_limit < 16 * work;
         options.work_limit *= 3) {
        options.top = 1 + options.work_limit % 2;
        solved s = solve_text(json, &options);
        require(s.result, t, s.error.text);
        if (s.result->proven) {
            const tnt_shot *shot = s.result->solutions[0];
            judged found = {
                design_of_shot(shot),
                {.miss = fmax(shot->miss - 2e-8, 0), .total = (double)shot->total_charges}};
            require(compare_rank(t, &found.design, &found.flown, &margin.design, &margin.flown) <=
                        0,
                    t, "proven under a small work limit, but another design ranks ahead");
        }
        solved_free(&s);
    }
}

typedef struct {
    const trial *trial;
    int top, samples;
    bool counts_fixed;
    trial_design design;
    true_ranking found;
    double longest; /* Kept only if `top` is 0. */
} enumeration;

static bool same_solution(const enumeration *e, const trial_design *a, const trial_design *b)
{
    for (int k = 0; k < e->trial->stack_count; k++)
        if (a->counts[k] != b->counts[k])
            return false;
    return !e->counts_fixed || a->ticks == b->ticks;
}

static void consider(enumeration *e)
{
    const trial *t = e->trial;
    judged j = {e->design, fly_by_ticks(t, &e->design)};
    if (e->top == 0) {
        double range = hypot(j.flown.position[0] - t->start[0], j.flown.position[2] - t->start[2]);
        if (j.flown.miss <= t->tolerance && range > e->longest &&
            !broken_limit(t, &j.design, &j.flown))
            e->longest = range;
        return;
    }
    true_ranking *r = &e->found;
    int slot = r->count < e->top ? r->count : e->top - 1;
    for (int i = 0; i < r->count; i++)
        slot = same_solution(e, &j.design, &r->best[i].design) ? i : slot;
    if ((slot < r->count &&
         compare_rank(t, &j.design, &j.flown, &r->best[slot].design, &r->best[slot].flown) >= 0) ||
        broken_limit(t, &j.design, &j.flown))
        return;
    r->count += slot == r->count;
    for (; slot > 0 && compare_rank(t, &j.design, &j.flown, &r->best[slot - 1].design,
                                    &r->best[slot - 1].flown) < 0;
         slot--)
        r->best[slot] = r->best[slot - 1];
    r->best[slot] = j;
}

/* Variables run count, x, y, z for each stack, and then T. */
static void enumerate(enumeration *e, int variable)
{
    const trial *t = e->trial;
    int k = variable / 4;
    int part = variable % 4;
    bool is_ticks = k == t->stack_count;
    values v = is_ticks ? t->ticks : part == 0 ? t->stacks[k].count : t->stacks[k].offset[part - 1];
    if (v.form != VALUES_LIST && v.step == 0)
        v.step = (v.max - v.min) / (e->samples - 1);
    double list[MOST_VALUES + 1];
    int count = list_values(&v, list);
    assert_in_range(count, 1, MOST_VALUES);
    if (!is_ticks && part == 0 && t->mode_count > 0)
        list[count++] = 0;
    for (int i = 0; i < count; i++) {
        if (is_ticks) {
            e->design.ticks = (int)list[i];
            consider(e);
            continue;
        }
        *(part == 0 ? &e->design.counts[k] : &e->design.offsets[k][part - 1]) = list[i];
        enumerate(e, variable + 1);
    }
}

static bool has_one_count(const trial_stack *stack)
{
    double list[MOST_VALUES];
    int distinct = 0;
    for (int i = list_values(&stack->count, list); i-- > 0;)
        distinct += switches_make(stack, list[i]);
    return distinct == 1;
}

true_ranking brute_force(const trial *t, int top, int samples)
{
    enumeration e = {.trial = t, .top = top, .samples = samples, .counts_fixed = true};
    for (int k = 0; k < t->stack_count; k++)
        e.counts_fixed &= has_one_count(&t->stacks[k]);
    enumerate(&e, 0);
    double tolerance = fmax(t->tolerance, 1e-7);
    while (e.found.count > 1 && e.found.best[0].flown.miss <= tolerance &&
           e.found.best[e.found.count - 1].flown.miss > tolerance)
        e.found.count--;
    return e.found;
}

double longest_by_brute_force(const trial *t)
{
    enumeration e = {.trial = t, .samples = 2, .longest = -1};
    enumerate(&e, 0);
    return e.longest;
}
