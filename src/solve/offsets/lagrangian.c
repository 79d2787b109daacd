#include "solve/offsets/offsets.h"

enum { STEPS_PER_CALL = 14, STEPS_PER_STACK = 5, STEPS_PER_WOBBLING_STACK = 15 };

#define FIRST_PENALTY 30.0
/* An offset that moves by a block changes its push by about this share. */
#define OFFSET_EFFECT 0.3

static double past(double value, span limits)
{
    return value - clamp(value, limits.lo, limits.hi);
}

static vec3 past_box(vec3 point, const box3 *box)
{
    return vec3_sub(point, box_nearest(box, point));
}

/* How far each shifted quantity is past its limits, which is also its next shift. */
typedef struct {
    vec3 box;
    double distance, count;
} stack_excess;

typedef struct {
    vec3 goal;
    double lift, total;
} joint_excess;

static stack_excess excess_of_stack(const varied_stack *v)
{
    bool is_placed = vec3_equal(v->offsets.box.lo, v->offsets.box.hi);
    return (stack_excess){
        past_box(vec3_add(v->offset, v->box_shift), &v->offsets.box),
        is_placed ? 0 : past(vec3_length(v->offset) + v->distance_shift, v->offsets.distance),
        past(v->count + v->count_shift, v->counts)};
}

static joint_excess excess_of_all(const lagrangian *l, vec3 *push)
{
    double total = 0;
    *push = l->fixed_push;
    for (const varied_stack *v = l->stacks; v < l->stacks + l->stack_count; v++) {
        *push = vec3_add_scaled(*push, v->count * v->exposure, tnt_push(v->offset, l->eye));
        total += v->count;
    }
    vec3 gap = past_box(vec3_add(*push, l->goal_shift), &l->goal.box);
    double length = vec3_length(gap);
    return (joint_excess){length > l->radius ? vec3_scale(gap, 1 - l->radius / length) : VEC3_ZERO,
                          past(push->y + l->lift_shift, l->goal.aimed_lift),
                          greater(total + l->total_shift - l->most_charges, 0)};
}

void tnt_lagrangian_begin(lagrangian *l, double *unknowns)
{
    l->push_unit = 1e-3;
    l->count_unit = 1;
    l->wobble_unit = 1e-12;
    for (const varied_stack *v = l->stacks; v < l->stacks + l->stack_count; v++) {
        double weight = v->count * v->exposure;
        l->push_unit += weight * greater(vec3_length(tnt_push(v->offset, l->eye)), 0.1);
        l->count_unit += v->count;
        l->wobble_unit +=
            square(weight) * tnt_push_wobble(v->offset, l->eye, TNT_OFFSET_NUDGE, NULL);
    }
    l->penalty = FIRST_PENALTY;
    l->goal_shift = VEC3_ZERO;
    l->lift_shift = l->total_shift = 0;
    for (varied_stack *v = l->stacks; v < l->stacks + l->stack_count; v++) {
        v->offset_unit = sqrt(l->count_unit / (v->count + 1)) / OFFSET_EFFECT;
        v->box_shift = VEC3_ZERO;
        v->distance_shift = v->count_shift = 0;
        vec3_store(vec3_scale(v->offset, 1 / v->offset_unit), unknowns);
        unknowns[AXES] = v->count / l->count_unit;
        unknowns += UNKNOWNS_PER_STACK;
    }
}

/* 1 on the axes where the offset has a range. */
static vec3 room_of(const varied_stack *v)
{
    const box3 *box = &v->offsets.box;
    return vec3_of(box->lo.x < box->hi.x, box->lo.y < box->hi.y, box->lo.z < box->hi.z);
}

static void move_stacks(lagrangian *l, const double *unknowns)
{
    for (varied_stack *v = l->stacks; v < l->stacks + l->stack_count; v++) {
        vec3 room = room_of(v);
        for (int axis = 0; axis < AXES; axis++)
            if (room.axis[axis] != 0)
                v->offset.axis[axis] = unknowns[axis] * v->offset_unit;
        if (v->counts.lo < v->counts.hi)
            v->count = unknowns[AXES] * l->count_unit;
        unknowns += UNKNOWNS_PER_STACK;
    }
}

/* A stack's own terms. `by_push` and `by_total` are the slopes of those that all stacks share. */
static double stack_terms(const lagrangian *l, const varied_stack *v, vec3 by_push, double by_total,
                          double *gradient)
{
    stack_excess over = excess_of_stack(v);
    double offset_penalty = l->penalty / square(v->offset_unit);
    double count_penalty = l->penalty / square(l->count_unit);
    double value = (offset_penalty * (vec3_dot(over.box, over.box) + square(over.distance)) +
                    count_penalty * square(over.count)) /
                   2;
    double wobble = 0;
    vec3 wobble_slope = VEC3_ZERO;
    double scale = square(v->exposure) / l->wobble_unit / 2;
    if (l->minimize == MINIMIZE_SENSITIVITY)
        wobble =
            tnt_push_wobble(v->offset, l->eye, TNT_OFFSET_NUDGE, gradient ? &wobble_slope : NULL);
    if (gradient) {
        mat3 slope = tnt_push_jacobian(v->offset, l->eye);
        vec3 by_offset = vec3_scale(mat3_apply_transposed(&slope, by_push), v->count * v->exposure);
        by_offset = vec3_add_scaled(by_offset, scale * square(v->count), wobble_slope);
        by_offset = vec3_add_scaled(by_offset, offset_penalty,
                                    vec3_add_scaled(over.box, over.distance, vec3_unit(v->offset)));
        vec3_store(vec3_scale(vec3_mul(by_offset, room_of(v)), v->offset_unit), gradient);
        double by_count = v->exposure * vec3_dot(by_push, tnt_push(v->offset, l->eye)) + by_total +
                          2 * scale * v->count * wobble + count_penalty * over.count;
        gradient[AXES] = v->counts.lo < v->counts.hi ? by_count * l->count_unit : 0;
    }
    return value + scale * square(v->count) * wobble;
}

/* For one T the apex rises with the lift, so it is the lift that is lowered. */
double tnt_lagrangian_value(lagrangian *l, const double *unknowns, double *gradient)
{
    vec3 push;
    move_stacks(l, unknowns);
    joint_excess over = excess_of_all(l, &push);
    double push_penalty = l->penalty / square(l->push_unit);
    double total_penalty = l->penalty / square(l->count_unit);
    double by_lift = l->minimize == MINIMIZE_APEX ? 1 / l->push_unit : 0;
    double value =
        by_lift * push.y + (push_penalty * (vec3_dot(over.goal, over.goal) + square(over.lift)) +
                            total_penalty * square(over.total)) /
                               2;
    vec3 by_push = vec3_scale(over.goal, push_penalty);
    by_push.y += by_lift + push_penalty * over.lift;
    for (size_t i = 0; i < l->stack_count; i++)
        value += stack_terms(l, &l->stacks[i], by_push, total_penalty * over.total,
                             gradient ? gradient + UNKNOWNS_PER_STACK * i : NULL);
    uint64_t per_stack = l->minimize == MINIMIZE_APEX ? STEPS_PER_STACK : STEPS_PER_WOBBLING_STACK;
    l->steps += STEPS_PER_CALL + l->stack_count * per_stack;
    return value;
}

double tnt_lagrangian_update(lagrangian *l, double growth)
{
    vec3 push;
    joint_excess all = excess_of_all(l, &push);
    double change =
        greater(vec3_length(vec3_sub(all.goal, l->goal_shift)), fabs(all.lift - l->lift_shift)) /
        l->push_unit;
    change = greater(change, fabs(all.total - l->total_shift) / l->count_unit);
    l->goal_shift = vec3_scale(all.goal, 1 / growth);
    l->lift_shift = all.lift / growth;
    l->total_shift = all.total / growth;
    for (varied_stack *v = l->stacks; v < l->stacks + l->stack_count; v++) {
        stack_excess own = excess_of_stack(v);
        double moved = greater(vec3_length(vec3_sub(own.box, v->box_shift)),
                               fabs(own.distance - v->distance_shift));
        change = greater(change, greater(moved / v->offset_unit,
                                         fabs(own.count - v->count_shift) / l->count_unit));
        v->box_shift = vec3_scale(own.box, 1 / growth);
        v->distance_shift = own.distance / growth;
        v->count_shift = own.count / growth;
    }
    l->penalty *= growth;
    return change;
}
