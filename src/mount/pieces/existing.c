#include "mount/pieces/pieces.h"

static bool has_piston(const tnt_spec *spec, vec3 primed, int axis, int way)
{
    primed.axis[axis] -= 2 * way;
    const block *b = tnt_blocks_at(&spec->blocks, primed);
    const piece *p = b && b->is_piston ? tnt_piece_of(b) : NULL;
    return p && p->facing == side_of(axis, way);
}

/* Seated TNT is between 0.01 and 0.95 from where it was primed, so each way has one priming cell.
 */
static bool find_seat(const tnt_spec *spec, vec3 feet, int seat, existing_mount *found)
{
    for (int ways = 0; ways < 4; ways++) {
        vec3 way = vec3_of(ways & 1 ? 1 : -1, 0, ways & 2 ? 1 : -1);
        vec3 primed = vec3_floor(vec3_add_scaled(feet, -0.48, way));
        primed.y = ceil(feet.y - 1e-6);
        vec3 cell = vec3_sub(primed, found->site);
        if (!has_piston(spec, primed, AXIS_X, (int)way.x) ||
            !has_piston(spec, primed, AXIS_Z, (int)way.z) || vec3_length(cell) > 12)
            continue;
        found->primed[seat] = cell;
        found->shoves[seat] = way;
        for (int axis = 0; axis < AXES; axis++) {
            found->cells.lo.axis[axis] =
                lesser(found->cells.lo.axis[axis], primed.axis[axis] - (axis == AXIS_Y ? 3 : 2));
            found->cells.hi.axis[axis] =
                greater(found->cells.hi.axis[axis], primed.axis[axis] + (axis == AXIS_Y ? 1 : 2));
        }
        return true;
    }
    return false;
}

existing_mount tnt_find_mount(const tnt_spec *spec)
{
    vec3 start = spec->mount.built_at;
    existing_mount found = {.site = vec3_floor(start)};
    found.cells = (box3){found.site, found.site};
    const stack_spec *stack = &spec->stacks[0];
    if (spec->stack_count == 1 && stack->by_position && tnt_stack_place_now(stack, &found.charges))
        found.is_found = find_seat(spec, start, PROJECTILE_SEAT, &found) &&
                         find_seat(spec, found.charges, CHARGE_SEAT, &found);
    size_t pieces = 0;
    for (size_t i = 0; i < spec->blocks.count; i++)
        pieces += tnt_mount_piece(&found, &spec->blocks.blocks[i]) != NULL;
    found.is_crowded = pieces > MOST_PLACEMENTS;
    return found;
}

/* Its two pistons, their blocks, and three rows of the four columns that the TNT passes over. */
static bool is_at_seat(const existing_mount *mount, int seat, vec3 cell)
{
    vec3 ahead = vec3_sub(vec3_sub(cell, mount->site), mount->primed[seat]);
    ahead.x *= mount->shoves[seat].x;
    ahead.z *= mount->shoves[seat].z;
    const box3 parts[] = {{vec3_of(-2, 0, 0), VEC3_ZERO},
                          {vec3_of(0, 0, -2), VEC3_ZERO},
                          {vec3_of(0, -2, 0), vec3_of(1, 0, 1)}};
    for (size_t i = 0; i < sizeof parts / sizeof *parts; i++)
        if (box_distance(&parts[i], ahead) == 0)
            return true;
    return false;
}

const piece *tnt_mount_piece(const existing_mount *mount, const block *b)
{
    bool is_inside = mount->is_found && box_distance(&mount->cells, b->cell) == 0 &&
                     (!mount->is_crowded || is_at_seat(mount, PROJECTILE_SEAT, b->cell) ||
                      is_at_seat(mount, CHARGE_SEAT, b->cell));
    return is_inside ? tnt_piece_of(b) : NULL;
}
