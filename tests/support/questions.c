#include "questions.h"

#include <math.h>

trial random_trial(rng *r)
{
    trial t = default_trial();
    t.body = &BODIES[chance(r, 0.5) ? 0 : between(r, 0, BODY_COUNT - 1)];
    bool moving = chance(r, 0.2);
    for (int axis = 0; axis < 3; axis++) {
        t.start[axis] = uniform(r, -500, 500);
        t.velocity[axis] = moving ? uniform(r, -1, 1) : 0;
    }
    return t;
}

static double some_value(rng *r, const values *v)
{
    double list[MOST_VALUES];
    if (v->form != VALUES_LIST && v->step == 0)
        return uniform(r, fmax(v->min, fmin(v->max, -4)), fmin(v->max, fmax(v->min, 4)));
    int count = list_values(v, list);
    return list[between(r, 0, (count < 60 ? count : 60) - 1)];
}

static void pick_target(rng *r, trial *t, const outcome *flown)
{
    static const double SCATTER[] = {0, 0, 0.3, 3, 30, 1000};
    double scatter = SCATTER[between(r, 0, 5)];
    for (int axis = 0; axis < 3; axis++) {
        double at = flown->position[axis] + uniform(r, -scatter, scatter);
        bool is_free = chance(r, axis == 1 ? 0.3 : 0.05);
        double width = chance(r, 0.15) ? uniform(r, 0, 25) : 0;
        t->target.min[axis] = is_free ? -INFINITY : at - width;
        t->target.max[axis] = is_free || chance(r, 0.02) ? INFINITY : at + width;
    }
}

void ask_random_question(rng *r, trial *t)
{
    static const char *const OBJECTIVES[] = {"charges", "miss", "ticks"};
    static const double TOLERANCES[] = {0, 1e-6, 0.5, 0.5, 4, 40};
    trial_design d = {.ticks = (int)some_value(r, &t->ticks)};
    for (int k = 0; k < t->stack_count; k++) {
        bool fires = t->mode_count == 0 || t->modes[0] >> k & 1;
        d.counts[k] = fires ? some_value(r, &t->stacks[k].count) : 0;
        for (int axis = 0; axis < 3; axis++)
            d.offsets[k][axis] = some_value(r, &t->stacks[k].offset[axis]);
    }
    outcome flown = fly_by_ticks(t, &d);
    pick_target(r, t, &flown);
    t->minimize = OBJECTIVES[between(r, 0, 2)];
    t->tolerance = TOLERANCES[between(r, 0, 5)];
    if (chance(r, 0.2))
        t->max_charges = flown.total + between(r, 0, 3);
    if (chance(r, 0.2))
        t->floor = flown.lowest + uniform(r, -5, 2);
    if (chance(r, 0.2))
        t->ceiling = fmax(flown.highest + uniform(r, -2, 5), t->floor);
}

static void choose_now(rng *r, values *v, bool is_whole)
{
    if ((v->form != VALUES_RANGE && v->form != VALUES_LIST) || chance(r, 0.1))
        return;
    double list[MOST_VALUES];
    int count = list_values(v, list);
    v->has_now = true;
    v->now = v->form == VALUES_RANGE && v->step == 0 ? uniform(r, v->min, v->max)
                                                     : list[between(r, 0, count - 1)];
    v->now += is_whole && chance(r, 0.1);
}

void ask_for_changes(rng *r, trial *t)
{
    t->minimize = "changes";
    choose_now(r, &t->ticks, true);
    for (int k = 0; k < t->stack_count; k++) {
        choose_now(r, &t->stacks[k].count, true);
        for (int axis = 0; axis < 3; axis++)
            choose_now(r, &t->stacks[k].offset[axis], false);
    }
}
