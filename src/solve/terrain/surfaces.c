#include "solve/terrain/stages.h"

#include "world/world.h"

static double gap_between(const box3 *a, const box3 *b)
{
    box3 differences = {vec3_sub(a->lo, b->hi), vec3_sub(a->hi, b->lo)};
    return box_distance(&differences, VEC3_ZERO);
}

/* Where the feet are when the projectile overlaps a box. A pearl is a point. */
static box3 feet_inside(tnt_projectile type, const box3 *solid)
{
    box3 body = tnt_entity_box(type, VEC3_ZERO);
    return is_thrown(type) ? *solid
                           : (box3){vec3_sub(solid->lo, body.hi), vec3_sub(solid->hi, body.lo)};
}

static bool is_covered(const block_set *blocks, vec3 corner, int axis, bool is_upper)
{
    corner.axis[axis] += is_upper ? 1 : -1;
    const block *neighbour = tnt_blocks_at(blocks, corner);
    return neighbour && shape_is_cube(&neighbour->collision);
}

vec3 tnt_surfaces_near(const tnt_spec *spec, const box3 *target, double tolerance)
{
    vec3 surfaces = vec3_of(NAN, NAN, NAN);
    double within = tolerance + EPSILON;
    vec3 gaps = vec3_of(within, within, within);
    for (const block *b = spec->blocks.blocks; b && b < spec->blocks.blocks + spec->blocks.count;
         b++) {
        for (size_t i = 0; i < b->collision.count; i++) {
            box3 solid = box_moved(&b->collision.boxes[i], b->cell);
            box3 inside = feet_inside(spec->info.projectile, &solid);
            for (int axis = 0; axis < AXES; axis++) {
                bool is_upper = axis == AXIS_Y || spec->info.position[axis] > solid.hi.axis[axis];
                box3 face = inside;
                face.lo.axis[axis] = face.hi.axis[axis] =
                    (is_upper ? inside.hi : inside.lo).axis[axis];
                double gap = gap_between(&face, target);
                if (gap < gaps.axis[axis] && !is_covered(&spec->blocks, b->cell, axis, is_upper)) {
                    gaps.axis[axis] = gap;
                    surfaces.axis[axis] = face.lo.axis[axis];
                }
            }
        }
    }
    return surfaces;
}
