#include "shot/figure.h"

double tnt_stack_wobble(const cannon *gun, size_t stack, vec3 place)
{
    vec3 push = tnt_cannon_push(gun, stack, place);
    double wobble = 0;
    for (int axis = 0; axis < AXES; axis++) {
        vec3 nudged = nudged_place(&gun->spec->stacks[stack], place, axis);
        vec3 change = vec3_sub(tnt_cannon_push(gun, stack, nudged), push);
        wobble += vec3_dot(change, change);
    }
    return wobble;
}

double tnt_figure(const cannon *gun, objective minimize, const design *plan, double reach)
{
    if (minimize == MINIMIZE_APEX) {
        motion launch = {VEC3_ZERO, tnt_cannon_launch(gun, plan).velocity};
        return greater(tnt_flight_heights(&gun->law, launch, plan->ticks).hi, 0);
    }
    double sum = 0;
    for (size_t k = 0; k < gun->spec->stack_count; k++)
        if (plan->counts[k] > 0)
            sum += square(plan->counts[k]) * tnt_stack_wobble(gun, k, plan->places[k]);
    return reach * sqrt(sum);
}
