/* Lower bounds on the miss of a launch, which cost far less than its replay. */
#include "solve/terrain/stages.h"

/* The game drops a move shorter than this, in any tick. */
#define DROPPED_MOVE 4e-4
/* A flight that ends a tick this near the ground may land a tick sooner or later in the game. */
#define GRAZE 2e-3
/* From a cell's corner: a block's boxes may reach into the next cell, and a body has its width. */
#define BLOCK_REACH 3.0

static double gap_on_axis(const box3 *a, const box3 *b, int axis)
{
    return greater(
        greater(a->lo.axis[axis] - b->hi.axis[axis], b->lo.axis[axis] - a->hi.axis[axis]), 0);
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
    s.middle = vec3_of((s.way.lo.x + s.way.hi.x) / 2, 0, (s.way.lo.z + s.way.hi.z) / 2);
    s.radius = vec3_length(vec3_of(s.way.hi.x - s.way.lo.x, 0, s.way.hi.z - s.way.lo.z)) / 2;
    s.error = DROPPED_MOVE * (ticks + 1) + 1e-6 * box_distance(&s.way, VEC3_ZERO);
    if (has_blocks(w->blocks)) {
        s.blocks = box_grown(&w->blocks->cells, BLOCK_REACH);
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

/* Floors slow both level axes alike, so without a wall the shot ends at t * launch, for some t up
 * to the reach. With launches in a disc, the condition on t is a quadratic. */
static bool can_have_bearing(const launch_screen *s, const box3 *launches, double miss)
{
    vec3 half =
        vec3_of((launches->hi.x - launches->lo.x) / 2, 0, (launches->hi.z - launches->lo.z) / 2);
    vec3 launch = vec3_of(launches->lo.x + half.x, 0, launches->lo.z + half.z);
    double spread = vec3_length(half);
    double near = miss + s->radius;
    double a = vec3_dot(launch, launch) - square(spread);
    double b = vec3_dot(launch, s->middle) + near * spread;
    double c = vec3_dot(s->middle, s->middle) - square(near);
    return c <= 0 || (a * s->reach - 2 * b) * s->reach + c <= 0 ||
           (b > 0 && b < a * s->reach && square(b) >= a * c);
}

bool tnt_screen_passes(const launch_screen *s, const box3 *launches, double miss)
{
    miss += s->error;
    if (miss < s->wall_miss && isfinite(s->radius))
        return can_have_bearing(s, launches, miss);
    return can_go_far_enough(s, launches, miss);
}

static bool has_left_blocks(const launch_screen *s, const world *w)
{
    const entity *e = w->watched;
    bool has_left = !has_blocks(w->blocks);
    for (int i = 0; i < AXES && !has_left; i++)
        has_left = (e->position.axis[i] < s->blocks.lo.axis[i] && e->velocity.axis[i] <= 0) ||
                   (e->position.axis[i] > s->blocks.hi.axis[i] && e->velocity.axis[i] >= 0 &&
                    i != AXIS_Y);
    return has_left && e->position.y >= w->ground;
}

static double squared_miss(const launch_screen *s, vec3 at)
{
    vec3 gap = vec3_sub(box_nearest(s->target, at), at);
    return vec3_dot(gap, gap);
}

/* The least squared miss from this tick on, with only the ground to meet. 0 if it cannot tell. */
static double coast(const launch_screen *s, world *w)
{
    const problem *p = s->problem;
    tnt_projectile type = w->watched->type;
    body_physics body = w->rules.bodies[type];
    bool needs_impact = ends_on_impact(p->gun->spec);
    vec3 at = w->watched->position;
    vec3 velocity = w->watched->velocity;
    const double *due = p->arcs.ticks;
    const double *last = due + p->arcs.count - 1;
    while (due < last && *due <= w->tick)
        due++;
    double least = INFINITY;
    w->steps += (uint64_t)(*last - w->tick) / 3;
    for (int tick = w->tick + 1; due <= last; tick++) {
        if (body.order != MOVE_DRAG_GRAVITY)
            velocity.y -= body.gravity;
        if (body.order == GRAVITY_DRAG_MOVE)
            velocity = vec3_scale(velocity, body.drag);
        vec3 from = at;
        at = vec3_add(at, velocity);
        if (at.y < w->ground + GRAZE) {
            if (at.y > w->ground - GRAZE || from.y + (w->ground - from.y) < w->ground)
                return 0;
            at.y = w->ground;
            if (needs_impact)
                return squared_miss(s, is_thrown(type) ? from : at);
            velocity = vec3_scale(vec3_of(velocity.x, 0, velocity.z), w->rules.ground_friction);
        }
        if (body.order != GRAVITY_DRAG_MOVE)
            velocity = vec3_scale(velocity, body.drag);
        if (body.order == MOVE_DRAG_GRAVITY)
            velocity.y -= body.gravity;
        if (at.y > p->heights.hi + s->error || at.y < p->heights.lo - s->error)
            break;
        if (tick == *due) {
            least = needs_impact ? least : lesser(least, squared_miss(s, at));
            due++;
        }
    }
    return least;
}

double tnt_screen_least_miss(const launch_screen *s, world *w)
{
    const arc_table *arcs = &s->problem->arcs;
    bool needs_impact = ends_on_impact(s->problem->gun->spec);
    entity *e = w->watched;
    entity launched = *e;
    double least = INFINITY;
    w->tick = 0;
    for (size_t arc = 0; arc < arcs->count && e->count > 0;) {
        if (has_left_blocks(s, w)) {
            least = lesser(least, coast(s, w));
            break;
        }
        tnt_world_tick(w);
        bool is_due = w->tick == arcs->ticks[arc];
        if (needs_impact ? e->count == 0 : is_due)
            least = lesser(least, squared_miss(s, e->position));
        arc += is_due;
    }
    *e = launched;
    return sqrt(least) - s->error;
}
