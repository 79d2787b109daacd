#include "solve/offsets/offsets.h"

enum { STEPS_PER_MOVER = 4, STEPS_PER_CALL = 20 };

/* Just enough to step off a limit, or onto it, in spite of rounding. */
#define NUDGE 2e-14

vec3 tnt_system_push(const push_system *system)
{
    vec3 push = system->fixed_push;
    for (size_t k = 0; k < system->mover_count; k++) {
        const mover *m = &system->movers[k];
        push = vec3_add_scaled(push, m->weight, tnt_push(m->offset, system->eye));
    }
    return push;
}

/* Weighted so that a large stack moves no further than a small one. */
static double overlap(const push_system *system, size_t i, size_t j)
{
    double sum = 0;
    double weights = 0;
    for (size_t k = 0; k < system->mover_count; k++) {
        const mover *m = &system->movers[k];
        sum += m->weight * vec3_dot(m->directions[i], m->directions[j]);
        weights += m->weight;
    }
    return sum / weights;
}

/* Gram-Schmidt, dropping the directions that add nothing. */
static size_t orthonormalise(push_system *system)
{
    size_t kept = 0;
    for (size_t row = 0; row < AXES; row++) {
        double original = overlap(system, row, row);
        for (size_t earlier = 0; earlier < kept; earlier++) {
            double shared = overlap(system, row, earlier);
            for (size_t k = 0; k < system->mover_count; k++) {
                vec3 *directions = system->movers[k].directions;
                directions[row] = vec3_add_scaled(directions[row], -shared, directions[earlier]);
            }
        }
        double left = overlap(system, row, row);
        if (!(left > 1e-18 * original + 1e-60))
            continue;
        for (size_t k = 0; k < system->mover_count; k++) {
            vec3 *directions = system->movers[k].directions;
            directions[kept] = vec3_scale(directions[row], 1 / sqrt(left));
        }
        kept++;
    }
    return kept;
}

void tnt_system_anchor(push_system *system, vec3 rows, vec3 descent)
{
    for (size_t k = 0; k < system->mover_count; k++) {
        mover *m = &system->movers[k];
        const box3 *box = &m->offsets.box;
        mat3 slope = tnt_push_jacobian(m->offset, system->eye);
        vec3 has_room =
            vec3_of(box->lo.x < box->hi.x, box->lo.y < box->hi.y, box->lo.z < box->hi.z);
        vec3 downhill = VEC3_ZERO;
        for (int row = 0; row < AXES; row++) {
            m->directions[row] = vec3_scale(vec3_mul(slope.row[row], has_room), rows.axis[row]);
            downhill = vec3_add_scaled(downhill, descent.axis[row], m->directions[row]);
        }
        m->anchor = vec3_add_scaled(m->offset, NUDGE, vec3_unit(downhill));
    }
    system->unknowns = orthonormalise(system);
    system->steps += STEPS_PER_CALL + 2 * system->mover_count * STEPS_PER_MOVER;
}

vec3 tnt_system_try(push_system *system, const double *unknowns)
{
    vec3 push = system->fixed_push;
    for (size_t k = 0; k < system->mover_count; k++) {
        mover *m = &system->movers[k];
        vec3 point = m->anchor;
        for (size_t j = 0; j < system->unknowns; j++)
            point = vec3_add_scaled(point, unknowns[j], m->directions[j]);
        m->trial = tnt_cell_project(&m->offsets, point);
        push = vec3_add_scaled(push, m->weight, tnt_push(m->trial.offset, system->eye));
    }
    system->steps += STEPS_PER_CALL + system->mover_count * STEPS_PER_MOVER;
    return push;
}

void tnt_system_slopes(push_system *system, vec3 slopes[AXES])
{
    for (size_t j = 0; j < AXES; j++)
        slopes[j] = VEC3_ZERO;
    for (size_t k = 0; k < system->mover_count; k++) {
        const mover *m = &system->movers[k];
        mat3 slope = tnt_push_jacobian(m->trial.offset, system->eye);
        for (size_t j = 0; j < system->unknowns; j++) {
            vec3 move = tnt_projection_slope(&m->trial, m->directions[j]);
            slopes[j] = vec3_add_scaled(slopes[j], m->weight, mat3_apply(&slope, move));
        }
    }
    system->steps += STEPS_PER_CALL + system->mover_count * STEPS_PER_MOVER;
}
