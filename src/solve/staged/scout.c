/* In open air a stack's blasts all lie on one line through its feet. A blast at r along it pushes
 * the rest back by 1 - r/8, so the next is at 9r/8 - 1, and likewise from the other side. That
 * gives the launch after each count for a twentieth of the replay's cost. But it also magnifies the
 * game's rounding, so it is trusted only while a bound on the error stays small. */
#include "solve/staged/parts.h"

/* Of the launch. Over the longest flight that is well within the formulas' error. */
#define MOST_ERROR 1e-5
/* Nearer its own stack than this, a blast may push it any way, or not at all. */
#define LEAST_RECOIL_LINE 1e-4
#define LEAST_PUSH_LINE 0.1
/* A push changes by less than this for each block that its blast moves, if no nearer than that. */
#define STEEPEST_PUSH 21

enum { BLASTS_PER_CHECK = 8, STEPS_PER_CHECK = 6 };

static double rounding_near(const world *w, vec3 at)
{
    double size = fabs(at.x) + fabs(at.y) + fabs(at.z) + 4 * BLAST_REACH;
    return 4e-16 * size + (w->rules.float_distances ? 2e-6 : 0);
}

static bool is_in_open_air(const world *w, const entity *stack, const scatter *blasts)
{
    if (!blasts->is_free)
        return false;
    box3 blocks = box_grown(&w->blocks->cells, BLOCK_REACH);
    box3 rays = {stack->position, stack->position};
    box_include(&rays, blasts->first);
    box_include(&rays, w->watched->position);
    rays = box_grown(&rays, 2);
    return !has_blocks(w->blocks) || !boxes_overlap(&rays, &blocks);
}

static bool may_end_within(staged_search *s, vec3 launch, double miss)
{
    entity *projectile = s->firing.world.watched;
    vec3 own = projectile->velocity;
    projectile->velocity = launch;
    bool may = tnt_staged_may_end_within(s, miss);
    projectile->velocity = own;
    return may;
}

double tnt_staged_scout(staged_search *s, const entity *stack, const scatter *blasts,
                        const launch_window *window, span counts)
{
    world *w = &s->firing.world;
    const entity *projectile = w->watched;
    vec3 line = vec3_sub(blasts->first, stack->position);
    double r = vec3_length(line);
    if (!is_in_open_air(w, stack, blasts) || r < LEAST_RECOIL_LINE)
        return counts.lo;
    line = vec3_scale(line, 1 / r);
    double eye_height = w->rules.bodies[projectile->type].eye_height;
    double exposure = isnan(stack->exposure) ? 1 : stack->exposure;
    vec3 to_feet = vec3_sub(projectile->position, stack->position);
    vec3 launch = projectile->velocity;
    double rounding = rounding_near(w, stack->position);
    double error_along = rounding;
    double error_across = rounding / r;
    double error = 0;
    /* Only if the line is upright can a last move be so short that the game drops it. */
    bool is_upright = square(w->blast_height) * (1 - square(line.y)) < square(TINY_MOVE);
    for (int count = 1; count <= counts.hi; count++) {
        vec3 way = vec3_add_scaled(to_feet, -r, line);
        double distance = vec3_length(way);
        way.y += eye_height;
        double length = eye_height > 0 ? vec3_length(way) : distance;
        double size = fabs(r);
        error += STEEPEST_PUSH * (error_along + size * error_across);
        if (error > MOST_ERROR || length < LEAST_PUSH_LINE || size < LEAST_RECOIL_LINE ||
            (is_upright && fabs(r * line.y - w->blast_height) < TINY_MOVE))
            return greater(count, counts.lo);
        double strength = greater(1 - distance / BLAST_REACH, 0) * exposure;
        launch = vec3_add_scaled(launch, strength / length, way);
        if (count >= counts.lo && window_holds(window, launch) &&
            may_end_within(s, launch, window->miss))
            return count;
        if (count % BLASTS_PER_CHECK == 1) {
            w->steps += STEPS_PER_CHECK;
            if (!tnt_window_is_in_reach(window, launch, counts.hi - count))
                break;
        }
        if (size < BLAST_REACH + TINY_MOVE) {
            r -= copysign(greater(1 - size / BLAST_REACH, 0), r);
            error_along = error_along * (1 + 1 / BLAST_REACH) + rounding;
            error_across += rounding / size;
        }
    }
    return INFINITY;
}
