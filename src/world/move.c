#include "world/move.h"

static bool overlap_by_margin(const box3 *a, const box3 *b)
{
    for (int i = 0; i < AXES; i++)
        if (!(a->hi.axis[i] - EPSILON > b->lo.axis[i] && a->lo.axis[i] + EPSILON < b->hi.axis[i]))
            return false;
    return true;
}

sweep tnt_sweep_begin(const game_rules *rules, const box3 *box, vec3 wanted, obstacle *obstacles)
{
    int moving_axes = (wanted.x != 0) + (wanted.y != 0) + (wanted.z != 0);
    /* Field by field: to clear `kept`, which is written before it is read, costs a tenth of a move.
     */
    sweep s;
    s.rules = rules;
    s.box = *box;
    s.wanted = wanted;
    s.swept = box_stretched(box, wanted);
    s.is_one_axis = rules->has_one_axis_moves && moving_axes == 1;
    s.obstacles = obstacles;
    s.obstacle_count = 0;
    s.met = NULL;
    s.met_floor = false;
    s.terrain = NULL;
    s.ground = 0;
    s.blocks_seen = 0;
    return s;
}

void tnt_sweep_add(sweep *s, const shape *collision, vec3 cell, const block *owner)
{
    bool strictly = s->rules->exact_collision || shape_is_cube(collision);
    for (size_t i = 0; i < collision->count; i++) {
        box3 placed = box_moved(&collision->boxes[i], cell);
        if (s->is_one_axis)
            s->obstacles[s->obstacle_count++] =
                (obstacle){collision->boxes[i], cell, owner, cell, false};
        else if (strictly ? boxes_overlap(&s->swept, &placed)
                          : overlap_by_margin(&s->swept, &placed))
            s->obstacles[s->obstacle_count++] = (obstacle){placed, VEC3_ZERO, owner, cell, false};
    }
}

void tnt_sweep_add_ground(sweep *s, double ground)
{
    box3 below = {vec3_of(-INFINITY, -INFINITY, -INFINITY), vec3_of(INFINITY, ground, INFINITY)};
    if (s->swept.lo.y < ground)
        s->obstacles[s->obstacle_count++] = (obstacle){below, VEC3_ZERO, NULL, VEC3_ZERO, false};
}

/* How far `box` may go along an axis before it meets `other`, if that is less than `wanted`. A box
 * that it is already inside does not stop it. */
static double clip(const box3 *box, const box3 *other, int axis, double wanted, bool exact)
{
    double margin = exact ? 0 : EPSILON;
    for (int turn = 1; turn < AXES; turn++) {
        int i = (axis + turn) % AXES;
        double hi = box->hi.axis[i] - margin;
        if (!(box->lo.axis[i] + margin < other->hi.axis[i] &&
              (exact ? hi > other->lo.axis[i] : hi >= other->lo.axis[i])))
            return wanted;
    }
    if (wanted > 0) {
        double room = other->lo.axis[axis] - box->hi.axis[axis];
        bool is_ahead = exact
                            ? room >= 0
                            : box->hi.axis[axis] - margin < other->lo.axis[axis] && room >= -margin;
        return is_ahead ? lesser(wanted, room) : wanted;
    }
    double room = other->hi.axis[axis] - box->lo.axis[axis];
    bool is_ahead = box->lo.axis[axis] + margin >= other->hi.axis[axis] && room <= margin;
    return wanted < 0 && is_ahead ? greater(wanted, room) : wanted;
}

static double shorten(sweep *s, int axis, double wanted)
{
    bool has_margin = !s->rules->exact_collision;
    for (const obstacle *o = s->obstacles; o < s->obstacles + s->obstacle_count; o++) {
        if (has_margin && fabs(wanted) < EPSILON && !o->continues_shape)
            return 0;
        box3 box = {vec3_sub(s->box.lo, o->origin), vec3_sub(s->box.hi, o->origin)};
        double allowed = clip(&box, &o->box, axis, wanted, !has_margin);
        if (allowed != wanted) {
            s->met = o;
            s->met_floor = axis == AXIS_Y && wanted < 0;
        }
        wanted = allowed;
    }
    return wanted;
}

static double shorten_within(sweep *s, const box3 *space, int axis, double wanted)
{
    block_scan scan = tnt_blocks_near(s->terrain, space);
    for (bool is_last = false; !is_last && wanted != 0;) {
        const block *b = tnt_blocks_next(&scan);
        is_last = !b;
        s->blocks_seen += !is_last;
        s->obstacle_count = 0;
        if (b)
            tnt_sweep_add(s, &b->collision, scan.cell, b);
        else
            tnt_sweep_add_ground(s, s->ground);
        wanted = shorten(s, axis, wanted);
        if (s->met && s->met != &s->kept) {
            s->kept = *s->met;
            s->met = &s->kept;
        }
    }
    return wanted;
}

/* Only the blocks along a leg can shorten it, but any in the whole move drops a tiny remainder. */
static double shorten_in_terrain(sweep *s, int axis, double wanted)
{
    vec3 way = VEC3_ZERO;
    way.axis[axis] = wanted;
    box3 leg = box_stretched(&s->box, way);
    double allowed = shorten_within(s, &leg, axis, wanted);
    return allowed != 0 && fabs(allowed) < EPSILON ? shorten_within(s, &s->swept, axis, wanted)
                                                   : allowed;
}

static double travel(sweep *s, int axis, double wanted)
{
    if (s->rules->has_one_axis_moves && fabs(wanted) < EPSILON)
        return 0;
    wanted = (s->terrain ? shorten_in_terrain : shorten)(s, axis, wanted);
    return s->is_one_axis && fabs(wanted) < EPSILON ? 0 : wanted;
}

vec3 tnt_sweep_finish(sweep *s)
{
    vec3 move = s->wanted;
    for (int leg = 0; leg < AXES; leg++) {
        int axis = leg_axis(s->rules, s->wanted, leg);
        if (move.axis[axis] == 0)
            continue;
        move.axis[axis] = travel(s, axis, move.axis[axis]);
        s->box.lo.axis[axis] += move.axis[axis];
        s->box.hi.axis[axis] += move.axis[axis];
    }
    return move;
}

bool tnt_move_make(const sweep *s, vec3 allowed, tnt_projectile type, vec3 *position, box3 *box)
{
    const game_rules *rules = s->rules;
    double moved = vec3_dot(allowed, allowed);
    bool is_free =
        rules->allows_tiny_free_moves && vec3_dot(s->wanted, s->wanted) - moved < EPSILON;
    if (rules->drops_tiny_moves && !(moved > EPSILON) && !is_free)
        return false;
    tnt_move_by(rules, allowed, type, position, box);
    return true;
}

static bool is_stopped(const game_rules *rules, double wanted, double moved)
{
    return rules->forgives_tiny_stops ? fabs(moved - wanted) >= (double)1e-5F : moved != wanted;
}

void tnt_move_stop_at_walls(const sweep *s, vec3 allowed, vec3 *velocity)
{
    bool stops_z = is_stopped(s->rules, s->wanted.z, allowed.z);
    if (is_stopped(s->rules, s->wanted.x, allowed.x) && !(stops_z && s->rules->corner_keeps_x))
        velocity->x = 0;
    if (stops_z)
        velocity->z = 0;
}
