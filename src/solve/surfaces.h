/* The faces of blocks that could stop a projectile on its target. */
#ifndef TNT_SURFACES_H
#define TNT_SURFACES_H

#include "spec/spec.h"

/* For each axis, the coordinate of the projectile's feet when they rest against the face nearest to
 * the target: a top for y, and otherwise a side that faces the start. NAN if there is none within
 * the tolerance. */
vec3 tnt_surfaces_near(const tnt_spec *spec, const box3 *target, double tolerance);

#endif
