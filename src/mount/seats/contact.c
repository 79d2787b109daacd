#include "mount/seats/seats.h"

enum { NO_PAIR = -1 };

static bool spans_lane(const box3 *box, int axis, seat_coordinate s, bool is_pair)
{
    double near = inset_of(box, side_of(axis, s.way));
    double far = s.way > 0 ? box->hi.axis[axis] : 1 - box->lo.axis[axis];
    double face = (double)s.step / STEPS_PER_CELL;
    double trailing = 1 - TNT_WIDTH + (is_pair ? KICK_DRIFT : greater(face, KICK_DRIFT));
    return far - greater(near, trailing) >= LEAST_CONTACT && TNT_WIDTH - near >= LEAST_CONTACT &&
           (!is_pair || (lesser(far, face) - near >= LEAST_CONTACT &&
                         TNT_WIDTH - (1 + near - far) >= 2 * LEAST_CONTACT));
}

static bool holds(const part *candidate, const seat_coordinate coordinates[AXES], int axis,
                  int pair_axis)
{
    const shape *s = &candidate->piece->collision;
    double feet = level_height(coordinates[AXIS_Y].step) - candidate->row;
    for (const box3 *box = s->boxes; box < s->boxes + s->count; box++) {
        double inset = inset_of(box, side_of(axis, coordinates[axis].way));
        bool touches = axis == AXIS_Y
                           ? box->hi.y == feet
                           : inset * STEPS_PER_CELL == coordinates[axis].step &&
                                 lesser(box->hi.y, feet + TNT_WIDTH) - greater(box->lo.y, feet) >=
                                     LEAST_CONTACT;
        for (int lane = AXIS_X; lane < AXES; lane += 2)
            touches = touches &&
                      (lane == axis || spans_lane(box, lane, coordinates[lane], lane == pair_axis));
        if (touches)
            return true;
    }
    return false;
}

bool tnt_holds_alone(const part *candidate, const seat_coordinate coordinates[AXES], int axis)
{
    return holds(candidate, coordinates, axis, NO_PAIR);
}

bool tnt_holds_as_pair(const part *candidate, const seat_coordinate coordinates[AXES], int axis,
                       holder *h)
{
    if (tnt_holds_alone(candidate, coordinates, axis))
        return false;
    for (int lane = AXIS_X; lane < AXES; lane += 2) {
        if (lane == axis || !holds(candidate, coordinates, axis, lane))
            continue;
        int side = side_of(lane, coordinates[lane].way);
        h->second = h->block;
        h->second.cell = neighbour(h->block.cell, side);
        h->second.piece = tnt_piece_joined(candidate->piece, side ^ 1);
        h->block.piece = tnt_piece_joined(candidate->piece, side);
        return h->block.piece != NULL;
    }
    return false;
}
