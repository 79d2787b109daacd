#include "optimize/offsets/cloud.h"

#include <stdlib.h>

enum { ARCS_LOOKED_AT = 200 };

static void add_goals(goal_cloud *cloud, size_t target, const aim *at, double usual_reach)
{
    const problem *limits = &cloud->task->limits;
    const tnt_spec *spec = cloud->task->spec;
    size_t arcs = limits->arcs.count < ARCS_LOOKED_AT ? limits->arcs.count : ARCS_LOOKED_AT;
    size_t stride = (arcs + MOST_ARCS - 1) / MOST_ARCS;
    for (size_t arc = (arcs - 1) % stride; arc < arcs; arc += stride) {
        goal g = goal_of(limits, at, VEC3_ZERO, arc);
        box3 box = goal_within_lift(&g, g.allowed_lift);
        bool is_near = goal_lift_gap(&g, g.allowed_lift) * g.reach <= spec->info.tolerance &&
                       box_distance(&box, spec->velocity) <= limits->strongest_push;
        /* The last is kept even so, for the way to push. */
        if (!is_near && arc + 1 < arcs)
            continue;
        double weight = (double)stride;
        for (int axis = 0; axis < AXES; axis++)
            weight *= at->aimed.axis[axis] > 0 ? usual_reach / g.reach : 1;
        cloud->goals[cloud->goal_count++] = (cloud_goal){target, box, g.reach, weight};
    }
}

tnt_status tnt_cloud_create(const placing *task, goal_cloud **cloud, tnt_message *error)
{
    const cannon_request *request = task->request;
    const arc_table *arcs = &task->limits.arcs;
    *cloud = NULL;
    if (arcs->count == 0)
        return TNT_OK;
    goal_cloud *made = calloc(1, sizeof *made);
    if (!made)
        return OUT_OF_MEMORY(error);
    made->task = task;
    made->target_count =
        request->target_count < MOST_TARGETS ? request->target_count : MOST_TARGETS;
    double usual_reach = arcs->reach[arcs->count * 2 / 3];
    vec3 least = vec3_of(INFINITY, INFINITY, INFINITY);
    for (size_t i = 0; i < made->target_count; i++) {
        box3 box = target_box(&request->targets[i * request->target_count / made->target_count]);
        aim at = tnt_aim_at(&task->limits, &box);
        add_goals(made, i, &at, usual_reach);
        for (int axis = 0; axis < AXES; axis++)
            least.axis[axis] =
                lesser(least.axis[axis], at.box.hi.axis[axis] - at.box.lo.axis[axis]);
    }
    for (int axis = 0; axis < AXES; axis++)
        made->blur.axis[axis] =
            (least.axis[axis] + greater(task->spec->info.tolerance, 0.1)) / (2 * usual_reach);
    *cloud = made;
    return TNT_OK;
}
