#include "solve/problem/problem.h"

aim tnt_aim_at(const problem *p, const box3 *target)
{
    const tnt_spec *spec = p->gun->spec;
    size_t last = p->arcs.count - 1;
    double fastest = p->strongest_push + vec3_length(spec->velocity) + fabs(p->arcs.rise[last]);
    double furthest = fastest * p->arcs.reach[last] + 1;

    aim at = {.slack = 1e-12};
    for (int axis = 0; axis < AXES; axis++) {
        double start = spec_start(spec).axis[axis];
        double lo = target->lo.axis[axis] - start;
        double hi = target->hi.axis[axis] - start;
        at.aimed.axis[axis] = lo > -furthest || hi < furthest;
        at.box.lo.axis[axis] = lesser(greater(lo, -furthest), hi);
        at.box.hi.axis[axis] = greater(lesser(hi, furthest), lo);
        at.slack += 4e-16 * at.aimed.axis[axis] * (fabs(start) + fabs(clamp(0, lo, hi)));
    }
    return at;
}
