/* What a moving block does to entities: any shoves them, slime throws them, honey carries them. */
#include "machine/physics/physics.h"
#include "machine/pistons/internal.h"

#define CLEARANCE 0.01                 /* A shove goes this much further than it must. */
#define MOST_PER_TICK 0.51             /* Along each axis, by all pistons together. */
#define LEAST_SHOVE 1e-5F              /* What is left of that limit may be too little to count. */
#define HONEY_REACH 1.5000010000000001 /* Above the floor of its cell. */

/* `heading` is the block's, and `towards` the entity's. */
static void shove(level *l, body *b, direction heading, direction towards, double length)
{
    if (b->shoved_tick != l->tick)
        b->shoved = VEC3_ZERO;
    b->shoved_tick = l->tick;
    int axis = axis_of(towards);
    double before = b->shoved.axis[axis];
    double wanted = is_positive(towards) ? length : -length;
    b->shoved.axis[axis] = clamp(before + wanted, -MOST_PER_TICK, MOST_PER_TICK);
    vec3 by = VEC3_ZERO;
    if (fabs(b->shoved.axis[axis] - before) > (double)LEAST_SHOVE)
        by.axis[axis] = b->shoved.axis[axis] - before;

    /* Both changes alter the shapes of moving blocks. */
    l->pistons->shoving = heading;
    l->edits++;
    tnt_shove(l, b, by);
    l->pistons->shoving = DIRECTIONS;
    l->edits++;
}

/* How far `box` must go that way to be clear of `pusher`. */
static double depth_in(const box3 *pusher, const box3 *box, direction d)
{
    int axis = axis_of(d);
    return is_positive(d) ? pusher->hi.axis[axis] - box->lo.axis[axis]
                          : box->hi.axis[axis] - pusher->lo.axis[axis];
}

/* The space that a box's leading face crosses in one step. */
static box3 space_ahead(box3 box, direction heading)
{
    int axis = axis_of(heading);
    box.lo.axis[axis] = box.hi.axis[axis] = (is_positive(heading) ? box.hi : box.lo).axis[axis];
    return box_stretched(&box, vec3_towards(heading, PISTON_SPEED));
}

static box3 bounds_of(const shape *s)
{
    box3 bounds = s->boxes[0];
    for (size_t i = 1; i < s->count; i++) {
        box_include(&bounds, s->boxes[i].lo);
        box_include(&bounds, s->boxes[i].hi);
    }
    return bounds;
}

static vec3 corner_now(const moving_block *m)
{
    return vec3_add(cell_corner(m->at), vec3_towards(m->heading, -m->to_go));
}

/* An entity that the head has drawn into the piston is put back out, unless it sticks out behind.
 */
static void push_out_of_piston(level *l, const moving_block *m, body *b)
{
    box3 piston = box_of_cell(cell_corner(m->at));
    if (!boxes_overlap(&piston, &b->box))
        return;
    direction out = opposite(m->heading);
    box3 within = {box_nearest(&piston, b->box.lo), box_nearest(&piston, b->box.hi)};
    double needed = depth_in(&piston, &b->box, out) + CLEARANCE;
    if (fabs(needed - (depth_in(&piston, &within, out) + CLEARANCE)) < CLEARANCE)
        shove(l, b, m->heading, out, lesser(needed, PISTON_SPEED) + CLEARANCE);
}

static void push(level *l, const moving_block *m, const shape *pusher, body *b)
{
    if (m->carried->part == &TNT_SLIME)
        b->velocity.axis[axis_of(m->heading)] = is_positive(m->heading) ? 1 : -1;
    double depth = 0;
    for (size_t i = 0; i < pusher->count; i++) {
        box3 ahead = space_ahead(box_moved(&pusher->boxes[i], corner_now(m)), m->heading);
        if (boxes_overlap(&ahead, &b->box))
            depth = greater(depth, depth_in(&ahead, &b->box, m->heading));
    }
    if (depth == 0)
        return;
    shove(l, b, m->heading, m->heading, lesser(depth, PISTON_SPEED) + CLEARANCE);
    if (m->role == RETRACTING_PISTON)
        push_out_of_piston(l, m, b);
}

static bool rides_on(const moving_block *m, double top, const body *b)
{
    box3 above = {vec3_of(0, top, 0), vec3_of(1, HONEY_REACH, 1)};
    above = box_moved(&above, corner_now(m));
    vec3 nearest = box_nearest(&above, b->position);
    return b->on_ground && boxes_overlap(&above, &b->box) &&
           ((b->has_support && cell_equal(b->support, m->at)) ||
            (nearest.x == b->position.x && nearest.z == b->position.z));
}

void tnt_shove_entities(level *l, const moving_block *m)
{
    size_t count;
    body *bodies = tnt_bodies(l, &count);
    if (count == 0)
        return;
    box3 room[MAX_BLOCK_BOXES];
    shape pusher = tnt_shoving_boxes(l, m, room);
    if (pusher.count == 0)
        return;
    box3 bounds = bounds_of(&pusher);
    box3 swept = box_moved(&bounds, corner_now(m));
    swept = box_stretched(&swept, vec3_towards(m->heading, PISTON_SPEED));
    bool carries = m->carried->part == &TNT_HONEY && is_level_direction(m->heading);
    l->steps += 2 + count / 4;
    for (size_t i = 0; i < count; i++) {
        body *b = &bodies[i];
        if (boxes_overlap(&swept, &b->box))
            push(l, m, &pusher, b);
        if (carries && rides_on(m, bounds.hi.y, b))
            shove(l, b, m->heading, m->heading, PISTON_SPEED);
    }
    tnt_press_plates(l);
}
