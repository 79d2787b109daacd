/* Moving an entity against blocks. A move is three straight legs, one along each axis. */
#include "world/world.h"

enum { STEPS_PER_MOVE = 5, STEPS_PER_BLOCK = 2 };

static bool overlap_by_margin(const box3 *a, const box3 *b)
{
    for (int i = 0; i < AXES; i++)
        if (!(a->hi.axis[i] - EPSILON > b->lo.axis[i] && a->lo.axis[i] + EPSILON < b->hi.axis[i]))
            return false;
    return true;
}

/* With `in_own_cells`, every box near the path counts, and is tested in its block's coordinates. */
static size_t gather_obstacles(world *w, const box3 *swept, bool in_own_cells)
{
    size_t count = 0;
    block_scan scan = tnt_blocks_near(w->blocks, swept);
    for (const block *b = tnt_blocks_next(&scan); b; b = tnt_blocks_next(&scan)) {
        bool strictly = w->rules.exact_collision || shape_is_cube(&b->collision);
        w->steps += STEPS_PER_BLOCK;
        for (size_t i = 0; i < b->collision.count; i++) {
            box3 placed = box_moved(&b->collision.boxes[i], b->cell);
            if (in_own_cells)
                w->obstacles[count++] = (obstacle){b->collision.boxes[i], b->cell, b};
            else if (strictly ? boxes_overlap(swept, &placed) : overlap_by_margin(swept, &placed))
                w->obstacles[count++] = (obstacle){placed, VEC3_ZERO, b};
        }
    }
    if (swept->lo.y < w->ground) {
        box3 below = {vec3_of(-INFINITY, -INFINITY, -INFINITY),
                      vec3_of(INFINITY, w->ground, INFINITY)};
        w->obstacles[count++] = (obstacle){below, VEC3_ZERO, NULL};
    }
    return count;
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

typedef struct {
    const world *world;
    box3 box;
    size_t obstacle_count;
    bool is_one_axis;
    contact met;
} mover_state;

static double travel(mover_state *m, int axis, double wanted)
{
    const game_rules *rules = &m->world->rules;
    bool has_margin = !rules->exact_collision;
    if (rules->has_one_axis_moves && fabs(wanted) < EPSILON)
        return 0;
    for (size_t i = 0; i < m->obstacle_count; i++) {
        const obstacle *o = &m->world->obstacles[i];
        if (has_margin && fabs(wanted) < EPSILON)
            return 0;
        box3 box = {vec3_sub(m->box.lo, o->origin), vec3_sub(m->box.hi, o->origin)};
        double allowed = clip(&box, &o->box, axis, wanted, !has_margin);
        if (allowed != wanted)
            m->met = (contact){m->world->tick, o->block, false, axis == AXIS_Y && wanted < 0};
        wanted = allowed;
    }
    return m->is_one_axis && fabs(wanted) < EPSILON ? 0 : wanted;
}

static vec3 allowed_move(world *w, entity *e)
{
    vec3 move = e->velocity;
    int moving_axes = (move.x != 0) + (move.y != 0) + (move.z != 0);
    box3 swept = box_stretched(&e->box, move);
    mover_state m = {
        .world = w, .box = e->box, .is_one_axis = w->rules.has_one_axis_moves && moving_axes == 1};
    m.obstacle_count = gather_obstacles(w, &swept, m.is_one_axis);

    bool z_first = w->rules.sorts_axes && fabs(move.x) < fabs(move.z);
    const int order[AXES] = {AXIS_Y, z_first ? AXIS_Z : AXIS_X, z_first ? AXIS_X : AXIS_Z};
    for (int turn = 0; turn < AXES; turn++) {
        int axis = order[turn];
        if (move.axis[axis] == 0)
            continue;
        move.axis[axis] = travel(&m, axis, move.axis[axis]);
        m.box.lo.axis[axis] += move.axis[axis];
        m.box.hi.axis[axis] += move.axis[axis];
    }
    /* Meeting a wall says more about a shot than sliding up to it did. */
    if (m.met.tick && (!e->first_contact.tick || (e->first_contact.is_floor && !m.met.is_floor)))
        e->first_contact = m.met;
    return move;
}

static void shift(const game_rules *rules, entity *e, vec3 move)
{
    if (rules->box_is_primary) {
        e->box = box_moved(&e->box, move);
        e->position =
            vec3_of((e->box.lo.x + e->box.hi.x) / 2, e->box.lo.y, (e->box.lo.z + e->box.hi.z) / 2);
    } else {
        e->position = vec3_add(e->position, move);
        e->box = tnt_entity_box(e->type, e->position);
    }
}

static bool is_stopped(const game_rules *rules, double wanted, double moved)
{
    return rules->forgives_tiny_stops ? fabs(moved - wanted) >= (double)1e-5F : moved != wanted;
}

void tnt_entity_move(world *w, entity *e)
{
    const game_rules *rules = &w->rules;
    vec3 wanted = e->velocity;
    vec3 move = allowed_move(w, e);
    double moved = vec3_dot(move, move);
    bool is_free = rules->allows_tiny_free_moves && vec3_dot(wanted, wanted) - moved < EPSILON;
    if (!rules->drops_tiny_moves || moved > EPSILON || is_free)
        shift(rules, e, move);

    bool stops_z = is_stopped(rules, wanted.z, move.z);
    if (is_stopped(rules, wanted.x, move.x) && !(stops_z && rules->corner_keeps_x))
        e->velocity.x = 0;
    if (stops_z)
        e->velocity.z = 0;
    if (move.y != wanted.y)
        e->velocity.y = 0;
    e->on_ground = move.y != wanted.y && wanted.y < 0;
    w->steps += STEPS_PER_MOVE;
}
