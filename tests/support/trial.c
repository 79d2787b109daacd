#include "trial.h"

#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

const body BODIES[BODY_COUNT] = {
    {"tnt", "1.21.10", "gmd", 0.04, 0.98, 0},
    {"tnt", "1.12.2", "gmd", 0.03999999910593033, 0.9800000190734863, 0},
    {"tnt", "26.2", "gmd", 0.04, 0.9800000190734863, 0},
    {"falling_block", "1.20.1", "gmd", 0.04, 0.98, 0.8330000638961792},
    {"falling_block", "1.8.9", "gmd", 0.03999999910593033, 0.9800000190734863, 0.8330000638961792},
    {"falling_block", "26.2", "gmd", 0.04, 0.9800000190734863, 0.8330000638961792},
    {"ender_pearl", "1.20.4", "mdg", 0.029999999329447746, 0.9900000095367432, 0.21250000596046448},
    {"ender_pearl", "1.21.1", "mdg", 0.03, 0.9900000095367432, 0.21250000596046448},
    {"ender_pearl", "1.21.2", "gdm", 0.03, 0.9900000095367432, 0.21250000596046448},
};

values fixed(double value)
{
    return (values){.form = VALUES_FIXED, .min = value, .max = value};
}

values range(double min, double max, double step)
{
    return (values){.form = VALUES_RANGE, .min = min, .max = max, .step = step};
}

int list_values(const values *v, double out[MOST_VALUES])
{
    if (v->form == VALUES_LIST) {
        memcpy(out, v->list, sizeof v->list);
        return v->list_length;
    }
    int count = v->step > 0 ? (int)((v->max - v->min) / v->step + 1e-9) + 1 : 1;
    for (int i = 0; i < count && i < MOST_VALUES; i++)
        out[i] = v->min + i * v->step;
    return count;
}

trial default_trial(void)
{
    trial t = {.body = &BODIES[0],
               .stack_count = 1,
               .ticks = range(1, 71, 2),
               .tolerance = 0.5,
               .max_charges = INFINITY,
               .floor = -INFINITY,
               .ceiling = INFINITY,
               .minimize = "charges"};
    values anywhere = {.form = VALUES_FREE, .min = -8, .max = 8};
    for (int k = 0; k < MOST_STACKS; k++)
        t.stacks[k] = (trial_stack){
            .count = range(0, 10000, 1), .offset = {anywhere, anywhere, anywhere}, .exposure = 1};
    return t;
}

void aim_at_point(trial *t, const double point[3])
{
    memcpy(t->target.min, point, sizeof t->target.min);
    memcpy(t->target.max, point, sizeof t->target.max);
}

static char json[16384];

__attribute__((format(printf, 1, 2))) static void put(const char *format, ...)
{
    size_t used = strlen(json);
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(json + used, sizeof json - used, format, arguments);
    va_end(arguments);
}

/* Replaces the comma after the last entry. */
static void close_with(const char *closer)
{
    json[strlen(json) - 1] = '\0';
    put("%s", closer);
}

static void put_values(const char *key, const values *v)
{
    put("%s", key);
    if (v->form == VALUES_FREE) {
        put("null,");
    } else if (v->form == VALUES_FIXED) {
        put("%.17g,", v->min);
    } else if (v->form == VALUES_LIST) {
        put("{\"choices\":[");
        for (int i = 0; i < v->list_length; i++)
            put("%.17g,", v->list[i]);
        close_with("],");
    } else {
        put("{\"min\":%.17g,\"max\":%.17g,", v->min, v->max);
        if (v->step > 0)
            put("\"step\":%.17g,", v->step);
    }
    if (v->form == VALUES_LIST || v->form == VALUES_RANGE) {
        if (v->has_now)
            put("\"now\":%.17g,", v->now);
        close_with("},");
    }
}

static void put_stack(const trial_stack *stack)
{
    put_values("{\"count\":", &stack->count);
    for (int axis = 0; axis < 3; axis++)
        put_values(axis == 0 ? "\"offset\":[" : "", &stack->offset[axis]);
    close_with("],");
    if (stack->distance[1] > 0)
        put("\"distance\":{\"min\":%.17g,\"max\":%.17g},", stack->distance[0], stack->distance[1]);
    for (int i = 0; i < stack->switch_count; i++)
        put("%s%d%s,", i == 0 ? "\"switches\":[" : "", stack->switches[i],
            i + 1 == stack->switch_count ? "]" : "");
    put("\"exposure\":%.17g},", stack->exposure);
}

static void put_finite(const char *key, double value)
{
    if (isfinite(value))
        put("\"%s\":%.17g,", key, value);
}

static void put_modes(const trial *t)
{
    put("\"modes\":[");
    for (int i = 0; i < t->mode_count; i++) {
        put("[");
        for (int k = 0; k < t->stack_count; k++)
            if (t->modes[i] >> k & 1)
                put("\"%c\",", 'A' + k);
        close_with("],");
    }
    close_with("],");
}

const char *trial_json(const trial *t)
{
    json[0] = '\0';
    put("{\"game\":\"%s\",\"projectile\":{\"type\":\"%s\",", t->body->game, t->body->type);
    put("\"position\":[%.17g,%.17g,%.17g],", t->start[0], t->start[1], t->start[2]);
    put("\"velocity\":[%.17g,%.17g,%.17g]},", t->velocity[0], t->velocity[1], t->velocity[2]);
    put("\"charges\":[");
    for (int k = 0; k < t->stack_count; k++)
        put_stack(&t->stacks[k]);
    close_with("],");
    if (t->mode_count > 0)
        put_modes(t);
    put_values("\"ticks\":", &t->ticks);
    put("\"target\":[");
    for (int axis = 0; axis < 3; axis++) {
        put("{");
        put_finite("min", t->target.min[axis]);
        put_finite("max", t->target.max[axis]);
        if (isinf(t->target.min[axis]) && isinf(t->target.max[axis]))
            put(",");
        close_with("},");
    }
    close_with("],");
    put_finite("max_charges", t->max_charges);
    put_finite("floor", t->floor);
    put_finite("ceiling", t->ceiling);
    put("\"tolerance\":%.17g,\"minimize\":\"%s\"}", t->tolerance, t->minimize);
    return json;
}

static double length_of(const double v[3])
{
    return sqrt(v[0] * v[0] + v[1] * v[1] + v[2] * v[2]);
}

static void push_by_charges(const trial *t, const trial_design *d, outcome *o)
{
    for (int k = 0; k < t->stack_count; k++) {
        const double *offset = d->offsets[k];
        double to_eye[3] = {offset[0], offset[1] + t->body->eye, offset[2]};
        double distance = length_of(offset);
        o->total += d->counts[k];
        if (distance >= 8 || length_of(to_eye) == 0)
            continue;
        for (int axis = 0; axis < 3; axis++)
            o->velocity[axis] += d->counts[k] * t->stacks[k].exposure * (1 - distance / 8) *
                                 to_eye[axis] / length_of(to_eye);
    }
}

outcome fly_by_ticks(const trial *t, const trial_design *d)
{
    outcome o = {.lowest = INFINITY, .highest = -INFINITY};
    double moved[3] = {0};
    memcpy(o.velocity, t->velocity, sizeof o.velocity);
    push_by_charges(t, d, &o);
    for (int tick = 0; tick < d->ticks; tick++) {
        for (const char *step = t->body->tick; *step; step++) {
            o.velocity[1] -= *step == 'g' ? t->body->gravity : 0;
            for (int axis = 0; axis < 3; axis++) {
                moved[axis] += *step == 'm' ? o.velocity[axis] : 0;
                o.velocity[axis] *= *step == 'd' ? t->body->drag : 1;
            }
        }
        o.lowest = fmin(o.lowest, t->start[1] + moved[1]);
        o.highest = fmax(o.highest, t->start[1] + moved[1]);
    }
    double off[3];
    for (int axis = 0; axis < 3; axis++) {
        double at = o.position[axis] = t->start[axis] + moved[axis];
        off[axis] = at - fmin(fmax(at, t->target.min[axis]), t->target.max[axis]);
    }
    o.miss = length_of(off);
    return o;
}

double figure_by_ticks(const trial *t, const trial_design *d, const outcome *flown)
{
    if (strcmp(t->minimize, "apex") == 0)
        return fmax(flown->highest, t->start[1]);
    double sum = 0;
    for (int i = 0; i < 3 * t->stack_count; i++) {
        trial_design nudged = *d;
        nudged.offsets[i / 3][i % 3] += 0.01;
        outcome moved = fly_by_ticks(t, &nudged);
        for (int axis = 0; axis < 3; axis++)
            sum += pow(moved.position[axis] - flown->position[axis], 2);
    }
    return sqrt(sum);
}

static bool minimizes_figure(const trial *t)
{
    return strcmp(t->minimize, "apex") == 0 || strcmp(t->minimize, "sensitivity") == 0;
}

bool switches_make(const trial_stack *stack, double count)
{
    for (unsigned set = 0; set < 1U << stack->switch_count; set++) {
        int sum = 0;
        for (int i = 0; i < stack->switch_count; i++)
            sum += set >> i & 1 ? stack->switches[i] : 0;
        if (sum == count)
            return true;
    }
    return stack->switch_count == 0;
}

static bool allows(const values *v, double value)
{
    for (int i = 0; i < v->list_length; i++)
        if (v->list[i] == value)
            return true;
    bool on_step = v->step == 0 || fabs(remainder(value - v->min, v->step)) < 1e-9;
    return v->form != VALUES_LIST && value >= v->min && value <= v->max && on_step;
}

static bool fits_a_mode(const trial *t, const trial_design *d)
{
    for (int i = 0; i < (t->mode_count ? t->mode_count : 1); i++) {
        bool fits = true;
        for (int k = 0; k < t->stack_count; k++) {
            const trial_stack *stack = &t->stacks[k];
            if (t->mode_count == 0 || t->modes[i] >> k & 1)
                fits &= allows(&stack->count, d->counts[k]) && switches_make(stack, d->counts[k]);
            else
                fits &= d->counts[k] == 0;
        }
        if (fits)
            return true;
    }
    return false;
}

static double now_of(const values *v)
{
    if (v->has_now)
        return v->now;
    return v->form != VALUES_LIST && v->min == v->max ? v->min : NAN;
}

/* As docs/spec.md says of continuous searches around the centre. */
static bool is_in_dead_zone(const trial *t, const trial_stack *stack, double distance)
{
    bool is_continuous = false;
    bool holds_centre = t->body->eye == 0;
    for (const values *v = stack->offset; v < stack->offset + 3; v++) {
        is_continuous |= v->form != VALUES_LIST && v->step == 0 && v->min < v->max;
        holds_centre &= v->form != VALUES_LIST && v->min <= 0 && v->max >= 0;
    }
    return is_continuous && holds_centre && distance > 0 && distance < 1.1e-5 - 1e-12;
}

const char *broken_limit(const trial *t, const trial_design *d, const outcome *flown)
{
    for (int k = 0; k < t->stack_count; k++) {
        const trial_stack *stack = &t->stacks[k];
        bool ranged = false;
        for (int axis = 0; axis < 3; axis++) {
            if (!allows(&stack->offset[axis], d->offsets[k][axis]))
                return "offset";
            ranged |=
                stack->offset[axis].form == VALUES_RANGE || stack->offset[axis].form == VALUES_FREE;
        }
        bool given = stack->distance[1] > 0;
        double distance = length_of(d->offsets[k]);
        double now = length_of((double[]){now_of(&stack->offset[0]), now_of(&stack->offset[1]),
                                          now_of(&stack->offset[2])});
        if ((given || ranged) &&
            (distance < (given ? stack->distance[0] : fmin(now, 1.5)) - 1e-12 ||
             distance > (given ? stack->distance[1] : fmax(now, 8)) + 1e-12))
            return "distance";
        if (is_in_dead_zone(t, stack, distance))
            return "too near to push";
    }
    if (!fits_a_mode(t, d))
        return "count";
    if (!allows(&t->ticks, d->ticks))
        return "ticks";
    if (flown->total > t->max_charges)
        return "max_charges";
    return flown->lowest < t->floor - 2e-9 || flown->highest > t->ceiling + 2e-9 ? "heights" : NULL;
}

static double change_of(const values *v, double value, double weight_of_move)
{
    double move = fabs(value - now_of(v));
    return move > 0 ? 1e6 + weight_of_move * move : 0;
}

static double cost_of(const trial *t, const trial_design *d, const outcome *o)
{
    if (minimizes_figure(t))
        return ceil((figure_by_ticks(t, d, o) - (t->minimize[0] == 'a' ? t->start[1] : 0) - 1e-9) /
                    1e-6);
    if (strcmp(t->minimize, "changes") != 0)
        return t->minimize[0] == 'c' ? o->total : t->minimize[0] == 't' ? d->ticks : 0;
    double cost = change_of(&t->ticks, d->ticks, 1);
    for (int k = 0; k < t->stack_count; k++) {
        cost += change_of(&t->stacks[k].count, d->counts[k], 1);
        for (int axis = 0; axis < 3; axis++)
            cost += change_of(&t->stacks[k].offset[axis], d->offsets[k][axis], 0);
    }
    return cost;
}

enum { KEY_LENGTH = 6 + MOST_STACKS };

static void rank_key(const trial *t, const trial_design *d, const outcome *o,
                     double key[KEY_LENGTH])
{
    bool hit = o->miss <= fmax(t->tolerance, 1e-7);
    key[0] = !hit;
    key[1] = hit ? cost_of(t, d, o) : 0;
    key[2] = hit && minimizes_figure(t) ? o->total : 0;
    key[3] = round(o->miss / 1e-7);
    key[4] = o->total;
    key[5] = d->ticks;
    for (int k = 0; k < MOST_STACKS; k++)
        key[6 + k] = k < t->stack_count ? -d->counts[k] : 0;
}

int compare_rank(const trial *t, const trial_design *a, const outcome *a_flown,
                 const trial_design *b, const outcome *b_flown)
{
    double a_key[KEY_LENGTH];
    double b_key[KEY_LENGTH];
    rank_key(t, a, a_flown, a_key);
    rank_key(t, b, b_flown, b_key);
    for (int i = 0; i < KEY_LENGTH; i++)
        if (a_key[i] != b_key[i])
            return a_key[i] < b_key[i] ? -1 : 1;
    return 0;
}

trial_design design_of_shot(const tnt_shot *shot)
{
    trial_design d = {.ticks = (int)shot->ticks};
    for (size_t k = 0; k < shot->charge_count; k++) {
        d.counts[k] = (double)shot->charges[k]->count;
        memcpy(d.offsets[k], shot->charges[k]->offset, sizeof d.offsets[k]);
    }
    return d;
}

/* Half of the ranges have the true value on one of their limits. */
static values freed(rng *r, double value, double most, double least, double step)
{
    if (chance(r, 0.5))
        return fixed(value);
    double sides[2];
    for (int i = 0; i < 2; i++)
        sides[i] = step > 0 ? between(r, 1, (int)most) : uniform(r, 0, most);
    if (chance(r, 0.5))
        sides[between(r, 0, 1)] = 0;
    return range(fmax(value - sides[0], least), value + sides[1], step);
}

trial freed_design(rng *r, const body *projectile, int stack_count, trial_design *truth)
{
    trial t = default_trial();
    t.body = projectile;
    t.stack_count = stack_count;
    t.tolerance = 1e-6;
    *truth = (trial_design){.ticks = between(r, 5, 71)};
    t.ticks = freed(r, truth->ticks, 8, 1, 1);
    for (int axis = 0; axis < 3; axis++)
        t.start[axis] = uniform(r, -1000, 1000);
    for (int k = 0; k < stack_count; k++) {
        double *offset = truth->offsets[k];
        while (length_of(offset) < 1.5 || length_of(offset) > 7)
            for (int axis = 0; axis < 3; axis++)
                offset[axis] = uniform(r, -5, 5);
        truth->counts[k] = between(r, 1, 40);
        t.stacks[k].count = freed(r, truth->counts[k], 6, 0, 1);
        for (int axis = 0; axis < 3; axis++)
            t.stacks[k].offset[axis] = freed(r, offset[axis], 1.5, -INFINITY, 0);
    }
    aim_at_point(&t, fly_by_ticks(&t, truth).position);
    return t;
}

solved solve_text(const char *text, const tnt_options *options)
{
    solved s = {0};
    if (tnt_spec_parse(text, strlen(text), &s.spec, &s.error) == TNT_OK &&
        tnt_solver_create(s.spec, options, &s.solver, &s.error) == TNT_OK)
        tnt_solver_solve(s.solver, NULL, &s.result, &s.error);
    return s;
}

solved solve_trial(const trial *t, size_t top)
{
    tnt_options options = TNT_OPTIONS_DEFAULT;
    options.top = top;
    options.explain = false;
    return solve_text(trial_json(t), &options);
}

void solved_free(solved *s)
{
    tnt_solver_free(s->solver);
    tnt_spec_free(s->spec);
}
