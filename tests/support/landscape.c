#include "landscape.h"

#include <stdio.h>
#include <string.h>

#define GROUND 64.0
#define BLAST_HEIGHT 0.061250001192092896

static const char *const OBJECTIVES[] = {"charges", "miss", "ticks"};

const char *landscape_json(const landscape *l)
{
    static char json[32768];
    snprintf(json, sizeof json, "{%s%s", l->terrain, trial_json(&l->trial) + 1);
    return json;
}

static void set_now(values *v, double now)
{
    v->has_now = true;
    v->now = now;
    v->form = v->form == VALUES_FREE ? VALUES_RANGE : v->form;
}

replayed replay_design(const landscape *l, const trial_design *d)
{
    landscape built = *l;
    trial *t = &built.trial;
    t->ticks = fixed(d->ticks);
    t->max_charges = INFINITY;
    for (int k = 0; k < t->stack_count; k++) {
        t->stacks[k].count = fixed(d->counts[k]);
        for (int axis = 0; axis < 3; axis++)
            set_now(&t->stacks[k].offset[axis], d->offsets[k][axis]);
    }
    const char *json = landscape_json(&built);
    tnt_spec *spec = NULL;
    tnt_flight *flight = NULL;
    tnt_message error;
    require(tnt_spec_parse(json, strlen(json), &spec, &error) == TNT_OK &&
                tnt_replay(spec, &flight, &error) == TNT_OK,
            t, error.text);

    replayed r = {
        .flown = {.miss = flight->shot->miss, .total = (double)flight->shot->total_charges},
        .last_tick = (int)flight->last_tick,
        .has_arrived = flight->ending == TNT_EXPLODED || flight->ending == TNT_LANDED ||
                       flight->ending == TNT_HIT};
    for (size_t i = 0; i < flight->warning_count; i++)
        r.has_arrived &= strcmp(flight->warnings[i].code, "sand_breaks") != 0;
    memcpy(r.flown.position, flight->shot->landing, sizeof r.flown.position);
    r.flown.lowest = r.flown.highest = r.flown.position[1];
    for (size_t i = 0; i < flight->state_count; i++) {
        r.flown.lowest = fmin(r.flown.lowest, flight->states[i].position[1]);
        r.flown.highest = fmax(r.flown.highest, flight->states[i].position[1]);
    }
    tnt_flight_free(flight);
    tnt_spec_free(spec);
    return r;
}

bool is_allowed(const landscape *l, const trial_design *d, const replayed *r)
{
    const trial *t = &l->trial;
    return r->has_arrived && r->last_tick <= d->ticks && r->flown.total <= t->max_charges &&
           r->flown.lowest >= t->floor - 1e-9 && r->flown.highest <= t->ceiling + 1e-9;
}

static void lay_ground(landscape *l)
{
    snprintf(l->terrain, sizeof l->terrain, "\"ground\":%g,", GROUND);
}

/* Adds to the ground a cuboid of obsidian. */
static void lay_blocks(landscape *l, const double corner[3], const int size[3])
{
    size_t used =
        (size_t)snprintf(l->terrain, sizeof l->terrain, "\"ground\":%g,\"blocks\":[", GROUND);
    for (int i = 0; i < size[0] * size[1] * size[2]; i++) {
        int steps[3] = {i % size[0], i / size[0] % size[1], i / size[0] / size[1]};
        used += (size_t)snprintf(l->terrain + used, sizeof l->terrain - used,
                                 "%s{\"at\":[%.0f,%.0f,%.0f],\"block\":\"obsidian\"}", i ? "," : "",
                                 floor(corner[0]) + steps[0], floor(corner[1]) + steps[1],
                                 floor(corner[2]) + steps[2]);
    }
    snprintf(l->terrain + used, sizeof l->terrain - used, "],");
}

static bool is_tnt(const trial *t)
{
    return t->body->eye == 0;
}

static trial_design design_with(const trial *t, double first, double second, int ticks)
{
    trial_design d = {.counts = {first, t->stack_count > 1 ? second : 0}, .ticks = ticks};
    for (int k = 0; k < t->stack_count; k++)
        for (int axis = 0; axis < 3; axis++)
            d.offsets[k][axis] = t->stacks[k].offset[axis].min;
    return d;
}

static void ask_near_a_real_landing(rng *r, landscape *l)
{
    trial *t = &l->trial;
    int first = between(r, 1, 6);
    int second = between(r, 0, 6);
    trial_design d = design_with(t, first, second, (int)t->ticks.min + 6 * between(r, 0, 9));
    outcome real = replay_design(l, &d).flown;
    double scatter = chance(r, 0.4) ? 0 : 5;
    for (int axis = 0; axis < 3; axis++)
        real.position[axis] += axis == 1 && chance(r, 0.7) ? 0 : uniform(r, -scatter, scatter);
    aim_at_point(t, real.position);
    t->minimize = OBJECTIVES[between(r, 0, 2)];
    t->tolerance = chance(r, 0.5) ? 0.5 : 5;
    t->max_charges = chance(r, 0.2) ? real.total : INFINITY;
    t->ceiling = chance(r, 0.2) ? fmax(real.highest, t->start[1]) + 0.1 : INFINITY;
    t->floor = chance(r, 0.2) ? fmin(GROUND + uniform(r, -0.1, 0.3), t->ceiling) : -INFINITY;
}

landscape small_landscape(rng *r)
{
    landscape l = {.trial = default_trial()};
    trial *t = &l.trial;
    int kind = between(r, 0, 2);
    t->body = &BODIES[chance(r, 0.4) ? 0 : between(r, 0, BODY_COUNT - 1)];
    t->start[1] = GROUND + between(r, 0, 3) / 2.0;
    t->stack_count = between(r, 1, 2);
    t->ticks = range(between(r, 1, 5), 60, 6);
    for (int k = 0; k < t->stack_count; k++) {
        t->stacks[k].count = range(0, t->stack_count == 1 ? 20 : 6, 1);
        t->stacks[k].offset[0] = fixed(uniform(r, 1, 4));
        t->stacks[k].offset[1] =
            fixed(kind == 0 ? uniform(r, -1, 2) : t->start[1] - GROUND - BLAST_HEIGHT);
        t->stacks[k].offset[2] = fixed(uniform(r, -3, 3));
    }
    lay_ground(&l);
    if (kind == 2)
        lay_blocks(&l, (double[]){between(r, 8, 30), GROUND, -10}, (int[]){1, 3, 21});
    ask_near_a_real_landing(r, &l);
    return l;
}

judged best_by_replay(const landscape *l)
{
    const trial *t = &l->trial;
    judged best = {.flown.miss = INFINITY};
    int most = (int)t->stacks[0].count.max;
    for (int pair = 0; pair < (t->stack_count == 1 ? most + 1 : (most + 1) * (most + 1)); pair++) {
        div_t counts = div(pair, most + 1);
        for (int ticks = (int)t->ticks.min; ticks <= (int)t->ticks.max;
             ticks += (int)t->ticks.step) {
            trial_design d = design_with(t, counts.rem, counts.quot, ticks);
            replayed r = replay_design(l, &d);
            if (is_allowed(l, &d, &r) &&
                compare_rank(t, &d, &r.flown, &best.design, &best.flown) < 0)
                best = (judged){d, r.flown};
        }
    }
    return best;
}

/* Fixed, or a range that often ends on the value. */
static values around(rng *r, double value, double most, double step)
{
    if (chance(r, 0.4))
        return fixed(value);
    double sides[2];
    for (int i = 0; i < 2; i++)
        sides[i] = step > 0 ? step * between(r, 1, (int)(most / step)) : uniform(r, 0.01, most);
    if (chance(r, 0.3))
        sides[between(r, 0, 1)] = 0;
    return range(value - sides[0], value + sides[1], step);
}

static void plant_stack(rng *r, trial *t, int k, bool is_discrete, trial_design *truth)
{
    trial_stack *stack = &t->stacks[k];
    double *offset = truth->offsets[k];
    bool is_free = !is_discrete && chance(r, 0.25);
    bool stands = !is_free && t->start[1] - GROUND < 4 && chance(r, 0.4);
    double distance = 0;
    while (distance < 1.6 || distance > 7) {
        offset[0] = between(r, -16, 16) / 4.0;
        offset[1] = stands ? t->start[1] - GROUND - BLAST_HEIGHT : between(r, -4, 8) / 4.0;
        offset[2] = between(r, -16, 16) / 4.0;
        distance = hypot(hypot(offset[0], offset[1]), offset[2]);
    }
    truth->counts[k] = between(r, 1, 24);
    if (is_free)
        return;
    stack->count = around(r, truth->counts[k], 8, 1);
    stack->count.min = fmax(stack->count.min, 0);
    for (int axis = 0; axis < 3; axis++)
        stack->offset[axis] = (stands && axis == 1) || (is_discrete && chance(r, 0.6))
                                  ? fixed(offset[axis])
                                  : around(r, offset[axis], 1, is_discrete ? 0.25 : 0);
}

static landscape plant_cannon(rng *r, trial_design *truth)
{
    static const double SITES[] = {0.5, 0.5, 5000.5, 29990000.5};
    landscape l = {.trial = default_trial()};
    trial *t = &l.trial;
    bool is_discrete = chance(r, 0.35);
    t->body = &BODIES[between(r, 0, chance(r, 0.25) ? TNT_BODIES - 1 : BODY_COUNT - 1)];
    t->start[0] = SITES[between(r, 0, 3)];
    t->start[1] = GROUND + (chance(r, 0.4) ? 0 : uniform(r, 0, chance(r, 0.7) ? 4 : 50));
    t->start[2] = -t->start[0];
    for (int axis = 0, moves = chance(r, 0.2); axis < 3 && moves; axis++)
        t->velocity[axis] = uniform(r, -1, 1);
    t->stack_count = between(r, 1, chance(r, 0.8) ? 2 : 3);
    *truth = (trial_design){.ticks = is_tnt(t) ? between(r, 9, 71) : 200};
    for (int k = 0; k < t->stack_count; k++)
        plant_stack(r, t, k, is_discrete, truth);
    lay_ground(&l);
    return l;
}

/* A wall across the flight, or a platform under it, somewhere on the way. */
static void obstruct(rng *r, landscape *l, const trial_design *truth, int last_tick)
{
    trial_design part = *truth;
    part.ticks = (int)ceil(last_tick * (chance(r, 0.6) ? uniform(r, 0.9, 1) : uniform(r, 0.3, 1)));
    outcome at = fly_by_ticks(&l->trial, &part);
    int size[3] = {7, 6, 7};
    int across = chance(r, 0.3) ? 1 : fabs(at.velocity[0]) > fabs(at.velocity[2]) ? 0 : 2;
    size[across] = 1;
    double corner[3];
    for (int axis = 0; axis < 3; axis++)
        corner[axis] = at.position[axis] - uniform(r, 0, size[axis] + (axis == 1));
    corner[1] = fmax(corner[1], GROUND);
    lay_blocks(l, corner, size);
}

static void ask_for_landing(rng *r, trial *t, trial_design *truth, const replayed *real)
{
    static const double TOLERANCES[] = {1e-4, 1e-3, 0.05, 0.5, 0.5, 3};
    const outcome *flown = &real->flown;
    truth->ticks = real->last_tick + (is_tnt(t) ? 0 : between(r, 0, 20));
    t->ticks = chance(r, 0.3) ? range(1, is_tnt(t) ? 71 : 220, 1) : around(r, truth->ticks, 8, 1);
    t->ticks.min = fmax(t->ticks.min, 1);
    aim_at_point(t, flown->position);
    if (chance(r, 0.15)) {
        t->target.min[1] = -INFINITY;
        t->target.max[1] = INFINITY;
    }
    t->tolerance = TOLERANCES[between(r, 0, 5)];
    t->minimize = OBJECTIVES[between(r, 0, 2)];
    if (chance(r, 0.3))
        t->max_charges = flown->total + between(r, 0, 2);
    if (chance(r, 0.4))
        t->ceiling = flown->highest + (chance(r, 0.5) ? 0.001 : uniform(r, 0, 3));
    if (chance(r, 0.3))
        t->floor = flown->lowest - (chance(r, 0.5) ? 0.001 : uniform(r, 0, 1));
}

landscape planted_landscape(rng *r, bool has_blocks, trial_design *truth)
{
    for (;;) {
        landscape l = plant_cannon(r, truth);
        replayed real = replay_design(&l, truth);
        if (has_blocks && real.has_arrived) {
            obstruct(r, &l, truth, real.last_tick);
            real = replay_design(&l, truth);
        }
        if (is_allowed(&l, truth, &real)) {
            ask_for_landing(r, &l.trial, truth, &real);
            return l;
        }
    }
}

solved solve_landscape(const landscape *l, const tnt_options *options)
{
    solved s = solve_text(landscape_json(l), options);
    require(s.result, &l->trial, s.error.text);
    return s;
}
