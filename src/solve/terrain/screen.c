/* Lower bounds on the miss of a launch, which cost far less than its replay. */
#include "solve/terrain/stages.h"

/* The game drops a move shorter than this, in any tick. */
#define DROPPED_MOVE 4e-4
/* A flight that ends a tick this near the ground may land a tick sooner or later in the game. */
#define GRAZE 2e-3
/* From a cell's corner: a block's boxes may reach into the next cell, and a body has its width. */
#define BODY_REACH 3.0

/* With gravity last in each tick, which rises highest. */
static double highest_rise(const body_physics *body, double upward, int ticks)
{
    double rise = 0;
    for (int tick = 0; tick < ticks && upward > 0; tick++) {
        rise += upward;
        upward = upward * body->drag - body->gravity * body->drag;
    }
    return rise;
}

launch_screen tnt_screen_for(const problem *p, const world *w, const box3 *target)
{
    const tnt_spec *spec = p->gun->spec;
    launch_screen s = {.problem = p,
                       .target = target,
                       .way = box_moved(target, vec3_scale(spec_start(spec), -1)),
                       .wall_miss = INFINITY};
    int ticks = (int)p->arcs.ticks[p->arcs.count - 1];
    for (int tick = 0; tick < ticks; tick++)
        s.reach = 1 + s.reach * w->rules.bodies[spec->info.projectile].drag;
    for (int speed = 0; speed < TABLED_RISES; speed++)
        s.rises[speed] = highest_rise(&w->rules.bodies[spec->info.projectile], speed, ticks);
    /* Without a margin, rounding can let a shot through the ground. */
    if (spec_start(spec).y >= w->ground && !w->rules.exact_collision)
        s.depth = greater(w->ground - target->hi.y, 0);
    vec3 middle = vec3_of((s.way.lo.x + s.way.hi.x) / 2, 0, (s.way.lo.z + s.way.hi.z) / 2);
    s.distance = vec3_length(middle);
    s.bearing = vec3_unit(middle);
    s.radius = vec3_length(vec3_of(s.way.hi.x - s.way.lo.x, 0, s.way.hi.z - s.way.lo.z)) / 2;
    s.error = DROPPED_MOVE * (ticks + 1) + 1e-6 * box_distance(&s.way, VEC3_ZERO);
    if (has_blocks(w->blocks)) {
        s.blocks = box_grown(&w->blocks->cells, BODY_REACH);
        if (!is_thrown(spec->info.projectile))
            s.wall_miss = lesser(gap_on_axis(target, &s.blocks, AXIS_X),
                                 gap_on_axis(target, &s.blocks, AXIS_Z));
    }
    return s;
}

/* Whatever it meets only slows a projectile, on each level axis. */
static bool can_go_far_enough(const launch_screen *s, const box3 *launches, double miss)
{
    box3 ends = {vec3_scale(launches->lo, s->reach), vec3_scale(launches->hi, s->reach)};
    box_include(&ends, VEC3_ZERO);
    return square(gap_on_axis(&ends, &s->way, AXIS_X)) +
               square(gap_on_axis(&ends, &s->way, AXIS_Z)) <=
           square(miss);
}

static double furthest_along(const box3 *launches, double x, double z)
{
    return greater(x * launches->lo.x, x * launches->hi.x) +
           greater(z * launches->lo.z, z * launches->hi.z);
}

/* Floors slow both level axes alike, so without a wall a shot keeps its bearing. The launch has to
 * lie between the two tangents to a disc around the target, and be fast enough to get there. */
static bool can_have_bearing(const launch_screen *s, const box3 *launches, double miss)
{
    double near = miss + s->radius;
    if (!(near < s->distance))
        return true;
    vec3 b = s->bearing;
    double far = sqrt(square(s->distance) - square(near));
    return furthest_along(launches, near * b.x + far * b.z, near * b.z - far * b.x) >= 0 &&
           furthest_along(launches, near * b.x - far * b.z, near * b.z + far * b.x) >= 0 &&
           furthest_along(launches, b.x, b.z) * s->reach >= s->distance - near;
}

/* Nothing lifts a shot. Its rise is convex in its upward speed, so a chord lies above it. */
static double least_height_gap(const launch_screen *s, double upward)
{
    upward = greater(upward, 0);
    double rise = upward * s->reach;
    if (upward < TABLED_RISES - 1) {
        int below = (int)upward;
        rise = s->rises[below] + (upward - below) * (s->rises[below + 1] - s->rises[below]);
    }
    return greater(s->way.lo.y - rise, s->depth);
}

bool tnt_screen_passes(const launch_screen *s, const box3 *launches, double miss)
{
    miss += s->error;
    double height_gap = least_height_gap(s, launches->hi.y);
    if (height_gap > miss)
        return false;
    if (height_gap > 0)
        miss = sqrt(square(miss) - square(height_gap));
    return (miss >= s->wall_miss || can_have_bearing(s, launches, miss)) &&
           can_go_far_enough(s, launches, miss);
}

static bool has_left_blocks(const launch_screen *s, const world *w)
{
    const entity *e = w->watched;
    bool has_left = !has_blocks(w->blocks);
    for (int i = 0; i < AXES && !has_left; i++)
        has_left =
            (e->position.axis[i] < s->blocks.lo.axis[i] && e->velocity.axis[i] <= 0) ||
            (e->position.axis[i] > s->blocks.hi.axis[i] && e->velocity.axis[i] >= 0 && i != AXIS_Y);
    return has_left && e->position.y >= w->ground;
}

static bool is_within(const launch_screen *s, vec3 at, double miss)
{
    vec3 gap = vec3_sub(box_nearest(s->target, at), at);
    return vec3_dot(gap, gap) <= square(miss);
}

/* The rest of a flight that has only the ground to meet. True if it cannot tell. */
static bool may_coast_within(const launch_screen *s, world *w, const double *due, double miss)
{
    const problem *p = s->problem;
    tnt_projectile type = w->watched->type;
    body_physics body = w->rules.bodies[type];
    bool needs_impact = ends_on_impact(p->gun->spec);
    box3 near = box_grown(s->target, miss);
    vec3 at = w->watched->position;
    vec3 velocity = w->watched->velocity;
    const double *last = p->arcs.ticks + p->arcs.count - 1;
    for (int tick = w->tick + 1; due <= last && !has_gone_by(&near, at, velocity); tick++) {
        w->steps += tick % 2 == 0;
        if (body.order != MOVE_DRAG_GRAVITY)
            velocity.y -= body.gravity;
        if (body.order == GRAVITY_DRAG_MOVE)
            velocity = vec3_scale(velocity, body.drag);
        vec3 from = at;
        at = vec3_add(at, velocity);
        if (at.y < w->ground + GRAZE) {
            if (at.y > w->ground - GRAZE || from.y + (w->ground - from.y) < w->ground)
                return true;
            at.y = w->ground;
            if (needs_impact)
                return is_within(s, is_thrown(type) ? from : at, miss);
            if (at.y < near.lo.y || at.y > near.hi.y)
                return false;
            velocity = vec3_scale(vec3_of(velocity.x, 0, velocity.z), w->rules.ground_friction);
        }
        if (body.order != GRAVITY_DRAG_MOVE)
            velocity = vec3_scale(velocity, body.drag);
        if (body.order == MOVE_DRAG_GRAVITY)
            velocity.y -= body.gravity;
        if (at.y > p->heights.hi + s->error || at.y < p->heights.lo - s->error)
            return false;
        if (tick == *due) {
            if (!needs_impact && is_within(s, at, miss))
                return true;
            due++;
        }
    }
    return false;
}

static bool may_fly_within(const launch_screen *s, world *w, double miss)
{
    const arc_table *arcs = &s->problem->arcs;
    bool needs_impact = ends_on_impact(s->problem->gun->spec);
    box3 near = box_grown(s->target, miss);
    const entity *e = w->watched;
    for (const double *due = arcs->ticks; due < arcs->ticks + arcs->count && e->count > 0 &&
                                          !has_gone_by(&near, e->position, e->velocity);) {
        if (has_left_blocks(s, w))
            return may_coast_within(s, w, due, miss);
        tnt_world_tick(w);
        bool is_due = w->tick == *due;
        if ((needs_impact ? e->count == 0 : is_due) && is_within(s, e->position, miss))
            return true;
        due += is_due;
    }
    return false;
}

bool tnt_screen_flight(const launch_screen *s, world *w, double miss)
{
    entity launched = *w->watched;
    w->tick = 0;
    bool passes = may_fly_within(s, w, miss + s->error);
    *w->watched = launched;
    return passes;
}
