/* What entities, rays and attached blocks meet in the cell of a moving block. */
#include "machine/level/merge.h"
#include "machine/pistons/internal.h"

#define PIXELS 16

/* Of the head that faces as `s` does. */
static const shape *head_shape(level *l, const state *s, bool is_short)
{
    const state *head = tnt_state_with(l, l->pistons->head, P_FACING, (int)facing_of(s));
    return &tnt_state_with(l, head, P_SHORT, is_short)->block.collision;
}

static void add_boxes(shape *to, const shape *from, vec3 offset)
{
    for (size_t i = 0; i < from->count && to->count < MAX_BLOCK_BOXES; i++)
        to->boxes[to->count++] = box_moved(&from->boxes[i], offset);
}

static shape shape_now(level *l, cell at, box3 room[MAX_BLOCK_BOXES])
{
    shape s = {0, room};
    const moving_block *m = tnt_moving_at(l, at);
    if (!m)
        return s;
    if (m->role == RETRACTING_PISTON)
        add_boxes(&s, &tnt_state_with(l, m->carried, P_EXTENDED, true)->block.collision, VEC3_ZERO);
    if (m->to_go > 0 && m->heading == l->pistons->shoving)
        return s;
    const shape *moved = &m->carried->block.collision;
    if (m->role != LOAD)
        moved = head_shape(l, state_at(l, at), m->is_pushed == (m->to_go > 0));
    add_boxes(&s, moved, vec3_towards(m->heading, -m->to_go));
    l->steps += 4 * s.count;
    return tnt_boxes_merged(s, room);
}

const shape *tnt_moving_boxes(level *l, cell at)
{
    l->pistons->last_shape = shape_now(l, at, l->pistons->last_boxes);
    return &l->pistons->last_shape;
}

shape tnt_shoving_boxes(level *l, const moving_block *m, box3 room[MAX_BLOCK_BOXES])
{
    const shape *moved = &m->carried->block.collision;
    if (m->role == RETRACTING_PISTON)
        moved = head_shape(l, m->carried, m->to_go < 1);
    l->steps += 4 * moved->count;
    return tnt_boxes_merged(*moved, room);
}

static bool holds(const shape *s, vec3 place)
{
    box3 point = {place, place};
    for (size_t i = 0; i < s->count; i++)
        if (boxes_overlap(&s->boxes[i], &point))
            return true;
    return false;
}

static bool is_pixel_needed(int face, int u, int v)
{
    double off_centre = greater(fabs(u - 7.5), fabs(v - 7.5));
    return face < DIRECTIONS || (face == HOLDS_RIM_ABOVE ? off_centre > 6 : off_centre < 1);
}

bool tnt_moving_is_sturdy(level *l, cell at, int face)
{
    box3 room[MAX_BLOCK_BOXES];
    shape s = shape_now(l, at, room);
    direction side = face < DIRECTIONS ? (direction)face : face == HOLDS_CENTRE_BELOW ? DOWN : UP;
    int axis = axis_of(side);
    vec3 place = VEC3_ZERO;
    place.axis[axis] = is_positive(side) ? 1 - EPSILON : EPSILON;
    for (int u = 0; u < PIXELS; u++) {
        l->steps += 4;
        for (int v = 0; v < PIXELS; v++) {
            place.axis[(axis + 1) % AXES] = (u + 0.5) / PIXELS;
            place.axis[(axis + 2) % AXES] = (v + 0.5) / PIXELS;
            if (is_pixel_needed(face, u, v) && !holds(&s, place))
                return false;
        }
    }
    return true;
}
