/* Where the charges of a stack can explode, however many there are, and so how they can push. Each
 * makes one last move with the velocity that the stack has then, and its blast pushes the rest of
 * the stack back the other way, by at most 1. */
#include "solve/staged/parts.h"

/* Covers the game's rounding, and the tiny moves that it drops. */
#define PLACE_SLACK 1e-3
#define RECOIL (1 + 2 * PLACE_SLACK)

enum { STEPS_PER_SCATTER = 3 };

static bool meets_nothing(const world *w, const box3 *feet)
{
    if (feet->lo.y < w->ground + PLACE_SLACK)
        return false;
    box3 blocks = box_grown(&w->blocks->cells, BLOCK_REACH);
    return !has_blocks(w->blocks) || !boxes_overlap(feet, &blocks);
}

scatter tnt_scatter_of(world *w, const entity *stack)
{
    vec3 move = stack->velocity;
    move.y -= w->rules.bodies[TNT_PRIMED_TNT].gravity;
    vec3 up = vec3_of(0, w->blast_height, 0);
    box3 feet = {stack->position, stack->position};
    feet = box_grown(&feet, RECOIL + fabs(up.y));
    vec3 first = vec3_add(stack->position, move);
    box_include(&feet, first);
    w->steps += STEPS_PER_SCATTER;
    bool is_free = meets_nothing(w, &feet);
    if (!is_free) {
        entity probe = *stack;
        probe.velocity = move;
        tnt_entity_move(w, &probe);
        first = probe.position;
    }
    first = vec3_add(first, up);
    vec3 thrown = vec3_sub(first, stack->position);
    /* A blast that does not reach its own stack is repeated exactly. */
    if (vec3_dot(thrown, thrown) > square(BLAST_REACH + PLACE_SLACK))
        return (scatter){.is_free = is_free, .first = first, .last = first, .radius = PLACE_SLACK};
    /* Each recoil is along the line to the stack, until the blasts are within one recoil of it. */
    if (is_free)
        return (scatter){
            .is_free = true, .first = first, .last = stack->position, .radius = RECOIL};
    /* Blocks only shorten a move, so on no axis does a later one go further than the first would.
     */
    feet.lo.y =
        greater(feet.lo.y, stack->position.y >= w->ground && !w->rules.exact_collision ? w->ground
                                                                                       : -INFINITY);
    feet = box_grown(&feet, PLACE_SLACK);
    return (scatter){.is_box = true, .box = box_moved(&feet, up)};
}

double tnt_scatter_distance(const scatter *blasts, vec3 to)
{
    if (blasts->is_box)
        return box_distance(&blasts->box, to);
    vec3 line = vec3_sub(blasts->first, blasts->last);
    vec3 way = vec3_sub(to, blasts->last);
    double along = vec3_dot(way, line);
    double length = vec3_dot(line, line);
    double share = along <= 0 ? 0 : along >= length ? 1 : along / length;
    return greater(vec3_length(vec3_add_scaled(way, -share, line)) - blasts->radius, 0);
}

double tnt_scatter_behind(const scatter *blasts, vec3 point, vec3 direction)
{
    if (blasts->is_box)
        return vec3_dot(direction,
                        vec3_sub(point, box_corner(&blasts->box, vec3_scale(direction, -1))));
    return greater(vec3_dot(direction, vec3_sub(point, blasts->first)) + PLACE_SLACK,
                   vec3_dot(direction, vec3_sub(point, blasts->last)) + blasts->radius);
}
