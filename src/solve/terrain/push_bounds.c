/* Interval arithmetic on the blasts that are still to come: boxes that hold every place where a
 * stack's charges can explode, and so every push that they can give. */
#include "solve/terrain/stages.h"

/* Covers the game's rounding, and the tiny moves that it drops. */
#define PLACE_SLACK 1e-3
#define PUSH_SLACK 1e-5
/* A blast gives a push of at most 1. */
#define RECOIL 1.01

double tnt_room_below(world *w, const entity *stack)
{
    entity probe = *stack;
    probe.velocity = vec3_of(0, -2 * BLAST_REACH, 0);
    tnt_entity_move(w, &probe);
    return probe.on_ground ? stack->position.y - probe.position.y : INFINITY;
}

/* Each blast pushes the rest of its stack back towards where it stands, so on no axis does a later
 * charge stray further than the first one, or than one recoil. */
static box3 blast_centres(const world *w, const entity *stack, box3 velocities, double room_below)
{
    const body_physics *tnt = &w->rules.bodies[TNT_PRIMED_TNT];
    double above_eye = w->blast_height - tnt->eye_height;
    vec3 recoil = vec3_of(RECOIL, RECOIL + fabs(above_eye) + tnt->gravity, RECOIL);
    box3 moves = {VEC3_ZERO, VEC3_ZERO};
    if (!stack->is_held) {
        moves = velocities;
        moves.lo.y -= tnt->gravity;
        box_include(&moves, vec3_scale(recoil, -1));
        box_include(&moves, recoil);
        moves.lo.y = greater(moves.lo.y, -room_below);
        /* On a floor, its own blasts only press it down. */
        if (above_eye > room_below + PLACE_SLACK)
            moves.hi.y = greater(velocities.hi.y, 0);
    }
    moves = box_grown(&moves, PLACE_SLACK);
    return box_moved(&moves, vec3_add(stack->position, vec3_of(0, w->blast_height, 0)));
}

/* The most that a blast pushes along an axis from `ways` behind, if it is `across` (squared) off
 * that axis. That is x/R - x/8, which is concave in x, so any tangent lies above it. */
static double strongest_along(span ways, double across)
{
    ways = (span){greater(ways.lo, 0), lesser(ways.hi, BLAST_REACH)};
    if (ways.lo >= ways.hi)
        return 0;
    /* A parabola through the peaks, which lie where R^3 = 8 * across. */
    double x = clamp(3.1 - 0.11 * square(sqrt(across) - 2.8), ways.lo, ways.hi);
    double length = sqrt(square(x) + across);
    if (length < PLACE_SLACK)
        return 1;
    double slope = across / (square(length) * length) - 1 / BLAST_REACH;
    double most = x / length - x / BLAST_REACH + slope * ((slope > 0 ? ways.hi : ways.lo) - x);
    return clamp(most + PUSH_SLACK, 0, 1);
}

/* Holds 0, since blocks may hide any part of a blast. */
static box3 pushes_on(const world *w, const entity *target, const box3 *centres)
{
    /* The push points at the eye, but its strength goes by the feet. */
    box3 ways = {vec3_sub(target->position, centres->hi), vec3_sub(target->position, centres->lo)};
    ways.hi.y += w->rules.bodies[target->type].eye_height;
    vec3 gap = box_nearest(&ways, VEC3_ZERO);
    double nearest = vec3_dot(gap, gap);
    box3 pushes = {VEC3_ZERO, VEC3_ZERO};
    if (target->is_held || nearest > square(BLAST_REACH))
        return pushes;
    for (int i = 0; i < AXES; i++) {
        double across = square(gap.axis[(i + 1) % AXES]) + square(gap.axis[(i + 2) % AXES]);
        span along = {ways.lo.axis[i], ways.hi.axis[i]};
        if (i == AXIS_Y && w->rules.bodies[target->type].eye_height > 0) {
            pushes.lo.y = -1;
            pushes.hi.y = 1;
            continue;
        }
        pushes.hi.axis[i] = strongest_along(along, across);
        pushes.lo.axis[i] = -strongest_along((span){-along.hi, -along.lo}, across);
    }
    return pushes;
}

box3 tnt_bound_launches(world *w, size_t first, const double *charges, const double *room_below)
{
    size_t last = w->entity_count - 1;
    box3 velocities[MOST_TREE_STACKS + 1];
    for (size_t i = first; i <= last; i++)
        velocities[i] = (box3){w->entities[i].velocity, w->entities[i].velocity};
    for (size_t i = first; i < last; i++) {
        box3 centres = blast_centres(w, &w->entities[i], velocities[i], room_below[i]);
        for (size_t j = i + 1; j <= last && charges[i] > 0; j++) {
            box3 pushes = pushes_on(w, &w->entities[j], &centres);
            velocities[j].lo = vec3_add_scaled(velocities[j].lo, charges[i], pushes.lo);
            velocities[j].hi = vec3_add_scaled(velocities[j].hi, charges[i], pushes.hi);
            w->steps += 6;
        }
    }
    return velocities[last];
}
