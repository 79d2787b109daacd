/* A blast's push, with the game's own rounding. */
#include "model/push.h"
#include "world/rays.h"
#include "world/world.h"

enum { STEPS_PER_PUSH = 4, STEPS_PER_EXPOSURE = 150 };

static double length_of(const game_rules *rules, vec3 v)
{
    double length = vec3_length(v);
    return rules->float_distances ? (double)(float)length : length;
}

/* Sets the target's last push, and its exposure, which is NAN if the blast does not reach it. */
static void work_out_push(world *w, const entity *source, entity *target, vec3 centre)
{
    const game_rules *rules = &w->rules;
    vec3 eye = target->position;
    eye.y += rules->bodies[target->type].eye_height;
    vec3 line = vec3_sub(eye, centre);
    double share = length_of(rules, vec3_sub(target->position, centre)) / BLAST_REACH;
    double length = length_of(rules, line);
    target->last_push = VEC3_ZERO;
    target->last_exposure = NAN;
    w->steps += STEPS_PER_PUSH;
    if (share > 1 || length == 0 || length < rules->least_push_length)
        return;

    double exposure = target == w->watched ? source->exposure : NAN;
    if (isnan(exposure)) {
        exposure = tnt_exposure(rules, w->blocks, &target->box, centre);
        w->steps += has_blocks(w->blocks) ? STEPS_PER_EXPOSURE : 0;
    }
    double strength = (1 - share) * exposure;
    target->last_exposure = exposure;
    for (int i = 0; i < AXES; i++)
        target->last_push.axis[i] = line.axis[i] / length * strength;
}

void tnt_world_blast(world *w, entity *source, vec3 centre)
{
    bool is_first = source->ending_tick == 0;
    for (entity *target = w->entities; target < w->entities + w->entity_count; target++) {
        if (target->count == 0 || target->is_held)
            continue;
        /* Nothing moves during a stack's turn, so one centre gives one push. */
        if (is_first || !vec3_equal(centre, target->last_centre))
            work_out_push(w, source, target, centre);
        target->last_centre = centre;
        target->velocity = vec3_add(target->velocity, target->last_push);
        if (is_first && target == w->watched)
            source->seen_exposure = target->last_exposure;
        if (target != source && !vec3_equal(target->last_push, VEC3_ZERO))
            target->was_pushed = true;
    }
    w->steps += 1 + w->entity_count / 4;
}
