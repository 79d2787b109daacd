/* The push of one fully exposed charge: V(d) = (1 - R/8) * e/|e|, where d is the offset, R = |d|,
 * and e = d + (0, eye, 0) runs from the blast centre to the projectile's eye. */
#ifndef TNT_PUSH_H
#define TNT_PUSH_H

#include "model/vec3.h"

#define BLAST_REACH 8.0

typedef struct {
    vec3 row[AXES];
} mat3;

static inline vec3 mat3_apply(const mat3 *m, vec3 v)
{
    return vec3_of(vec3_dot(m->row[0], v), vec3_dot(m->row[1], v), vec3_dot(m->row[2], v));
}

static inline vec3 mat3_apply_transposed(const mat3 *m, vec3 v)
{
    return vec3_add_scaled(vec3_add_scaled(vec3_scale(m->row[0], v.x), v.y, m->row[1]), v.z,
                           m->row[2]);
}

/* The push's length at a distance from 0 to 8. */
static inline double push_strength(double distance)
{
    return 1 - distance / BLAST_REACH;
}

vec3 tnt_push(vec3 offset, double eye);

/* row[i].axis[j] is dV_i/dd_j. At R = 8 it is the slope from inside. */
mat3 tnt_push_jacobian(vec3 offset, double eye);

/* The sum, over a `nudge` along each axis, of the squared change in the push. `gradient` may be
 * NULL. */
double tnt_push_wobble(vec3 offset, double eye, double nudge, vec3 *gradient);

/* The offset at `distance` whose push has this unit direction. There is one for every direction
 * if the distance is at least `eye`. */
vec3 tnt_push_offset(vec3 direction, double distance, double eye);

#endif
