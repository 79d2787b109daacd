#include "mount/seats/seats.h"

#include "world/world.h"

/* From the end of the shoving until the last block is at rest. */
enum { RETRACTING_TICKS = 2 };

void tnt_first_legs(const proposal *p, box3 legs[AXES])
{
    box3 box = tnt_entity_box(TNT_PRIMED_TNT, proposal_feet(p, PROJECTILE_SEAT, VEC3_ZERO));
    vec3 move = vec3_sub(p->launch, vec3_of(0, TNT_GRAVITY, 0));
    int faster = fabs(move.x) < fabs(move.z) ? AXIS_Z : AXIS_X;
    const int order[AXES] = {AXIS_Y, faster, AXIS_Z - faster};
    for (int turn = 0; turn < AXES; turn++) {
        vec3 leg = VEC3_ZERO;
        leg.axis[order[turn]] = move.axis[order[turn]];
        legs[turn] = box_stretched(&box, leg);
        box = box_moved(&box, leg);
    }
}

/* The part of a cell that is within `depth` of one side. */
static box3 slab_at(int side, double depth)
{
    box3 slab = box_of_cell(VEC3_ZERO);
    if (side % 2)
        slab.lo.axis[side / 2] = 1 - depth;
    else
        slab.hi.axis[side / 2] = depth;
    return slab;
}

/* Halfway back, the carried block fills the front half of its cell, and the piston has no head. */
static bool changes_exposure(const blast_rays *rays, vec3 primed, int facing)
{
    vec3 carried = neighbour(primed, facing ^ 1);
    vec3 piston = neighbour(carried, facing ^ 1);
    ray_set at_rest = tnt_rays_crossing(rays, carried) | tnt_rays_crossing(rays, piston);
    return at_rest & ~(tnt_rays_stopped_by_box(rays, carried, slab_at(facing, 0.5)) |
                       tnt_rays_stopped_by_box(rays, piston, slab_at(facing ^ 1, 0.75)));
}

/* Its other half is in the priming cell, and stops TNT that is not inside it already. */
static bool blocks_flight(const proposal *p, vec3 primed, int facing)
{
    int axis = facing / 2;
    seat_coordinate wall = p->coordinates[PROJECTILE_SEAT][axis];
    if (wall.step < STEPS_PER_CELL / 2 || p->launch.axis[axis] * wall.way >= 0)
        return false;
    box3 legs[AXES];
    box3 half = slab_at(facing ^ 1, 0.5);
    half = box_moved(&half, primed);
    tnt_first_legs(p, legs);
    return boxes_overlap(&legs[1], &half) || boxes_overlap(&legs[2], &half);
}

static bool must_be_at_rest(const proposal *p, const blast_rays *rays, int axis)
{
    vec3 primed = priming_cell(p, PROJECTILE_SEAT);
    int facing = side_of(axis, p->coordinates[PROJECTILE_SEAT][axis].way);
    return changes_exposure(rays, primed, facing) || blocks_flight(p, primed, facing);
}

int tnt_latest_shove(const proposal *p, const blast_rays *rays)
{
    bool waits = must_be_at_rest(p, rays, AXIS_X) || must_be_at_rest(p, rays, AXIS_Z);
    return SEATING_TIME - p->ticks - (waits ? RETRACTING_TICKS : 0);
}

int tnt_first_shove(const proposal *p, const layout *mount, int seat)
{
    if (mount->feed != FEED_BY_HAND)
        return seat == PROJECTILE_SEAT ? mount->latest_shove : WIRED_SHOVE_TICK;
    int landed = tnt_moves_to_fall_to(level_height(p->coordinates[seat][AXIS_Y].step));
    return seat == PROJECTILE_SEAT ? (int)clamp(mount->latest_shove, 0, landed) : landed;
}

bool tnt_seats_move_together(const proposal *p)
{
    int charges_at_rest =
        tnt_moves_to_fall_to(level_height(LOWEST_LEVEL)) + MOVES_OF_SHOVING + RETRACTING_TICKS;
    return p->ticks <= charges_at_rest;
}
