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

typedef struct {
    const tnt_spec *spec;
    const box3 *target;
    vec3 surfaces, gaps;
    const block *owners[AXES];
} nearest_faces;

static void try_faces(nearest_faces *n, const block *b, vec3 at)
{
    const tnt_spec *spec = n->spec;
    for (size_t i = 0; i < b->collision.count; i++) {
        box3 solid = box_moved(&b->collision.boxes[i], at);
        box3 inside = feet_inside(spec->info.projectile, &solid);
        for (int axis = 0; axis < AXES; axis++) {
            bool is_upper = axis == AXIS_Y || spec->info.position[axis] > solid.hi.axis[axis];
            box3 face = inside;
            face.lo.axis[axis] = face.hi.axis[axis] = (is_upper ? inside.hi : inside.lo).axis[axis];
            double gap = gap_between(&face, n->target);
            /* A target at any height means the hill's top, not a cave's floor. */
            bool is_over =
                b->is_terrain && axis == AXIS_Y && gap == n->gaps.y && face.lo.y > n->surfaces.y;
            const block *rival = n->owners[axis];
            bool is_listed_first = rival && gap == n->gaps.axis[axis] && !b->is_terrain &&
                                   (rival->is_terrain || b < rival);
            if ((gap < n->gaps.axis[axis] || is_over || is_listed_first) &&
                !is_covered(&spec->blocks, at, axis, is_upper)) {
                n->gaps.axis[axis] = gap;
                n->owners[axis] = b;
                n->surfaces.axis[axis] = face.lo.axis[axis];
            }
        }
    }
}

vec3 tnt_surfaces_near(const tnt_spec *spec, const box3 *target, double tolerance)
{
    double within = tolerance + EPSILON;
    nearest_faces n = {
        spec, target, vec3_of(NAN, NAN, NAN), vec3_of(within, within, within), {NULL}};
    box3 near = box_grown(target, within + 1);
    block_scan scan = tnt_blocks_near(&spec->blocks, &near);
    for (const block *b = tnt_blocks_next(&scan); b; b = tnt_blocks_next(&scan))
        try_faces(&n, b, scan.cell);
    return n.surfaces;
}
