/* Where a block has to be, to stop sand or a pearl that would fly on through its target. */
#include "replay/warnings.h"

#include "world/world.h"

/* Well clear of the game's own margins, so that the flight so far does not graze the block. */
#define CLEARANCE 1e-3

static int longest_axis(vec3 move)
{
    vec3 size = vec3_abs(move);
    int level = size.x < size.z ? AXIS_Z : AXIS_X;
    return size.y > size.axis[level] ? AXIS_Y : level;
}

/* A pearl is a point on a straight line. Sand goes up or down first, and then along `axis`. */
static vec3 centre_on_meeting(const box3 *body, bool is_point, vec3 move, int axis, double share)
{
    vec3 leg = is_point ? vec3_scale(move, share) : vec3_of(0, axis == AXIS_Y ? 0 : move.y, 0);
    return vec3_add(box_centre(body), leg);
}

vec3 tnt_backstop_cell(tnt_projectile type, const flight_law *law, motion now)
{
    bool is_point = is_thrown(type);
    /* Gravity ends this within a few dozen ticks. */
    for (;;) {
        motion next = tnt_flight_after(law, now, 1);
        vec3 move = vec3_sub(next.position, now.position);
        box3 body =
            is_point ? (box3){now.position, now.position} : tnt_entity_box(type, now.position);
        int axis = longest_axis(move);
        double way = move.axis[axis] > 0 ? 1 : -1;
        double front = box_corner(&body, move).axis[axis];
        double face = way * ceil(way * front + CLEARANCE);
        double share = (face + way * CLEARANCE - front) / move.axis[axis];
        if (!(share > 1)) {
            vec3 cell = vec3_floor(centre_on_meeting(&body, is_point, move, axis, share));
            cell.axis[axis] = floor(face + way / 2);
            return cell;
        }
        now = next;
    }
}
