#include "model/push.h"

static vec3 to_eye(vec3 offset, double eye)
{
    return vec3_of(offset.x, offset.y + eye, offset.z);
}

vec3 tnt_push(vec3 offset, double eye)
{
    vec3 line = to_eye(offset, eye);
    double distance = vec3_length(offset);
    double length = vec3_length(line);
    if (distance >= BLAST_REACH || length == 0)
        return VEC3_ZERO;
    return vec3_scale(line, push_strength(distance) / length);
}

/* With u = e/|e|:  dV/dd = (1 - R/8) (I - u u^T)/|e| - u d^T/(8R). */
mat3 tnt_push_jacobian(vec3 offset, double eye)
{
    mat3 slope = {0};
    vec3 line = to_eye(offset, eye);
    double distance = vec3_length(offset);
    double length = vec3_length(line);
    if (distance > BLAST_REACH || length == 0)
        return slope;
    vec3 direction = vec3_scale(line, 1 / length);
    double turning = push_strength(distance) / length;
    double fading = distance > 0 ? 1 / (BLAST_REACH * distance) : 0;
    vec3 along = vec3_add_scaled(vec3_scale(direction, turning), fading, offset);
    for (int i = 0; i < AXES; i++) {
        slope.row[i] = vec3_scale(along, -direction.axis[i]);
        slope.row[i].axis[i] += turning;
    }
    return slope;
}

double tnt_push_wobble(vec3 offset, double eye, double nudge, vec3 *gradient)
{
    vec3 push = tnt_push(offset, eye);
    vec3 changes = VEC3_ZERO;
    vec3 pull = VEC3_ZERO;
    double wobble = 0;
    for (int axis = 0; axis < AXES; axis++) {
        vec3 nudged = offset;
        nudged.axis[axis] += nudge;
        vec3 change = vec3_sub(tnt_push(nudged, eye), push);
        wobble += vec3_dot(change, change);
        if (gradient) {
            mat3 slope = tnt_push_jacobian(nudged, eye);
            pull = vec3_add(pull, mat3_apply_transposed(&slope, change));
            changes = vec3_add(changes, change);
        }
    }
    if (gradient) {
        mat3 slope = tnt_push_jacobian(offset, eye);
        *gradient = vec3_scale(vec3_sub(pull, mat3_apply_transposed(&slope, changes)), 2);
    }
    return wobble;
}

/* e = s u, and |e - (0, eye, 0)| = R is a quadratic in s. */
vec3 tnt_push_offset(vec3 direction, double distance, double eye)
{
    double across = square(eye) * (1 - square(direction.y));
    double length = eye * direction.y + sqrt(greater(square(distance) - across, 0));
    return to_eye(vec3_scale(direction, length), -eye);
}
