/* A saved design has only blocks and positions, from which the seats and the roles follow. */
#include "mount/tune/tune.h"

static seat_coordinate coordinate_at(seat_coordinate kept, double feet)
{
    double past = feet - coordinate_position(kept, 0);
    kept.step = (int8_t)lround(STEPS_PER_CELL * (kept.way < 0 ? -past : past));
    return kept;
}

/* The job that its place gives a block at this seat; TNT_ROLE_SPARE for none. */
static tnt_block_role role_at(as_built_mount *b, const placement *p, int seat)
{
    const seat_coordinate *coordinates = b->shot.coordinates[seat];
    vec3 from = vec3_sub(p->cell, priming_cell(&b->shot, seat));
    vec3 ahead = vec3_mul(from, shove_ways(&b->shot, seat));
    int axis = ahead.x != 0 ? AXIS_X : AXIS_Z;
    double along = ahead.x + ahead.z;
    if (from.y > 0 || from.y < -2 || ahead.x * ahead.z != 0 || along > 1 || along < -2)
        return TNT_ROLE_SPARE;
    if (along < 0)
        return from.y < 0 ? TNT_ROLE_SPARE : along == -1 ? TNT_ROLE_CARRIED : TNT_ROLE_PISTON;
    if (along == 0)
        return tnt_floor_level(p->piece, (int)from.y) == coordinates[AXIS_Y].step ? TNT_ROLE_FLOOR
                                                                                  : TNT_ROLE_SPARE;
    part wall = {.piece = p->piece, .row = (int)from.y};
    if (tnt_wall_face(&wall, coordinates[AXIS_Y].step, side_of(axis, coordinates[axis].way)) !=
        coordinates[axis].step)
        return TNT_ROLE_SPARE;
    if (seat == PROJECTILE_SEAT && wall.ready > b->ready)
        b->ready = wall.ready;
    return TNT_ROLE_WALL;
}

static void assign_role(as_built_mount *b, placement *p)
{
    for (int seat = 0; seat < SEATS; seat++) {
        p->seat = seat;
        p->role = role_at(b, p, seat);
        if (p->role != TNT_ROLE_SPARE)
            return;
    }
    vec3 gap = vec3_sub(p->cell, vec3_floor(b->rays.blast));
    double squared = vec3_dot(gap, gap);
    if (p->is_wet || (squared == 1 && gap.y <= 0))
        p->role = p->is_wet ? TNT_ROLE_WATER : TNT_ROLE_DAM;
    else if (p->piece->collision.count > 0 && tnt_rays_crossing(&b->rays, p->cell))
        p->role = TNT_ROLE_SHIELD;
}

void tnt_as_built_measure(as_built_mount *b, mount_problem *problem)
{
    const existing_mount *found = &problem->found;
    const tnt_spec *spec = problem->gun->spec;
    layout *mount = &problem->existing;
    vec3 feet[SEATS] = {vec3_sub(spec_start(spec), found->site), vec3_sub(b->place, found->site)};
    mount->site = &problem->site;
    b->walls_clear_drift = true;
    for (int seat = 0; seat < SEATS; seat++) {
        seat_coordinate *coordinates = b->shot.coordinates[seat];
        for (int axis = 0; axis < AXES; axis++)
            coordinates[axis] =
                coordinate_at(existing_coordinate(found, seat, axis), feet[seat].axis[axis]);
        int nearest = nearest_face(coordinates[AXIS_Y].step);
        b->walls_clear_drift &=
            coordinates[AXIS_X].step >= nearest && coordinates[AXIS_Z].step >= nearest;
        mount->primed[seat] = priming_cell(&b->shot, seat);
        mount->shoves[seat] = shove_ways(&b->shot, seat);
    }
    tnt_rays_init(&b->rays, &problem->gun->rules, feet[PROJECTILE_SEAT],
                  vec3_add(feet[CHARGE_SEAT], vec3_of(0, spec_blast_height(spec), 0)));
    b->ready = tnt_floor_ready(b->shot.coordinates[PROJECTILE_SEAT][AXIS_Y].step);
    for (size_t i = 0; i < mount->count; i++)
        assign_role(b, &mount->items[i]);
}
