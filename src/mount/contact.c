#include "mount/contact.h"

enum { NO_TWIN = -1 };

static bool spans_lane(const box3 *box, int axis, stop s, bool has_twin)
{
    double near = inset_of(box, side_of(axis, s.way));
    double far = s.way > 0 ? box->hi.axis[axis] : 1 - box->lo.axis[axis];
    double face = (double)s.step / STEPS_PER_CELL;
    double trailing = 1 - TNT_WIDTH + (has_twin ? KICK_DRIFT : greater(face, KICK_DRIFT));
    return far - greater(near, trailing) >= LEAST_CONTACT && TNT_WIDTH - near >= LEAST_CONTACT &&
           (!has_twin || (lesser(far, face) - near >= LEAST_CONTACT &&
                          TNT_WIDTH - (1 + near - far) >= 2 * LEAST_CONTACT));
}

static bool holds(const part *candidate, const stop stops[AXES], int axis, int twin_axis)
{
    const shape *s = &candidate->piece->collision;
    double feet = level_height(stops[AXIS_Y].step) - candidate->row;
    for (const box3 *box = s->boxes; box < s->boxes + s->count; box++) {
        double inset = inset_of(box, side_of(axis, stops[axis].way));
        bool touches = axis == AXIS_Y
                           ? box->hi.y == feet
                           : inset * STEPS_PER_CELL == stops[axis].step &&
                                 lesser(box->hi.y, feet + TNT_WIDTH) - greater(box->lo.y, feet) >=
                                     LEAST_CONTACT;
        for (int lane = AXIS_X; lane < AXES; lane += 2)
            touches =
                touches && (lane == axis || spans_lane(box, lane, stops[lane], lane == twin_axis));
        if (touches)
            return true;
    }
    return false;
}

bool tnt_holds_alone(const part *candidate, const stop stops[AXES], int axis)
{
    return holds(candidate, stops, axis, NO_TWIN);
}

bool tnt_holds_with_twin(const part *candidate, const stop stops[AXES], int axis, holder *h)
{
    if (tnt_holds_alone(candidate, stops, axis))
        return false;
    for (int lane = AXIS_X; lane < AXES; lane += 2) {
        if (lane == axis || !holds(candidate, stops, axis, lane))
            continue;
        int side = side_of(lane, stops[lane].way);
        h->twin = h->block;
        h->twin.cell = neighbour(h->block.cell, side);
        h->twin.piece = tnt_piece_beside_twin(candidate->piece, side ^ 1);
        h->block.piece = tnt_piece_beside_twin(candidate->piece, side);
        return h->block.piece != NULL;
    }
    return false;
}
