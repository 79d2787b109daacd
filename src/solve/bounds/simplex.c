#include "solve/bounds/bounds.h"

/* The nearest point of one face's affine hull, and its weights. */
typedef struct {
    vec3 point;
    double weights[4];
} foot_point;

static bool foot_on_line(const vec3 *p, foot_point *foot)
{
    vec3 edge = vec3_sub(p[1], p[0]);
    double size = vec3_dot(edge, edge);
    if (size == 0)
        return false;
    double share = -vec3_dot(p[0], edge) / size;
    vec3 point = vec3_add_scaled(p[0], share, edge);
    /* A second pass, because the point may be far shorter than the vertices that gave it. */
    point = vec3_add_scaled(point, -vec3_dot(point, edge) / size, edge);
    *foot = (foot_point){point, {1 - share, share}};
    return true;
}

static bool foot_on_plane(const vec3 *p, foot_point *foot)
{
    vec3 u = vec3_sub(p[1], p[0]);
    vec3 v = vec3_sub(p[2], p[0]);
    vec3 normal = vec3_cross(u, v);
    double size = vec3_dot(normal, normal);
    if (size <= 1e-26 * vec3_dot(u, u) * vec3_dot(v, v))
        return false;
    double b = vec3_dot(vec3_cross(v, p[0]), normal) / size;
    double c = vec3_dot(vec3_cross(p[0], u), normal) / size;
    *foot = (foot_point){vec3_scale(normal, vec3_dot(normal, p[0]) / size), {1 - b - c, b, c}};
    return true;
}

static bool foot_in_space(const vec3 *p, foot_point *foot)
{
    vec3 u = vec3_sub(p[1], p[0]);
    vec3 v = vec3_sub(p[2], p[0]);
    vec3 w = vec3_sub(p[3], p[0]);
    double volume = vec3_dot(u, vec3_cross(v, w));
    if (square(volume) <= 1e-26 * vec3_dot(u, u) * vec3_dot(v, v) * vec3_dot(w, w))
        return false;
    double b = -vec3_dot(p[0], vec3_cross(v, w)) / volume;
    double c = -vec3_dot(p[0], vec3_cross(w, u)) / volume;
    double d = -vec3_dot(p[0], vec3_cross(u, v)) / volume;
    *foot = (foot_point){VEC3_ZERO, {1 - b - c - d, b, c, d}};
    return true;
}

/* False if the face is degenerate or the foot falls outside it. */
static bool foot_within(const vec3 *points, int count, foot_point *foot)
{
    bool found = count == 2   ? foot_on_line(points, foot)
                 : count == 3 ? foot_on_plane(points, foot)
                              : foot_in_space(points, foot);
    for (int i = 0; found && i < count; i++)
        found = foot->weights[i] >= 0;
    return found;
}

/* The newest vertex was chosen to bring the simplex nearer, so only faces that have it are tried.
 */
vec3 tnt_simplex_add(simplex *s, vec3 point, vec3 direction)
{
    foot_point best = {point, {1}};
    unsigned best_face = 0;
    for (unsigned face = 1; face < 1U << (unsigned)s->count; face++) {
        vec3 points[4] = {point};
        int count = 1;
        for (int i = 0; i < s->count; i++)
            if (face >> (unsigned)i & 1)
                points[count++] = s->vertices[i].point;
        foot_point foot;
        if (foot_within(points, count, &foot) &&
            vec3_dot(foot.point, foot.point) < vec3_dot(best.point, best.point)) {
            best = foot;
            best_face = face;
        }
    }

    int kept = 0;
    for (int i = 0; i < s->count; i++) {
        if (best_face >> (unsigned)i & 1) {
            s->vertices[kept] = s->vertices[i];
            s->vertices[kept].weight = best.weights[kept + 1];
            kept++;
        }
    }
    s->vertices[kept] = (simplex_vertex){point, direction, best.weights[0]};
    s->count = kept + 1;
    return best.point;
}
