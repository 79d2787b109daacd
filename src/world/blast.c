#include "world/blast.h"

#include "world/rays.h"
#include "world/world.h"

enum { STEPS_PER_PUSH = 4, STEPS_PER_CAST_EXPOSURE = 40, STEPS_PER_TRACED_EXPOSURE = 150 };

/* Sets the target's last push, and its exposure, which is NAN if the blast does not reach it. */
static void work_out_push(world *w, const entity *source, entity *target, vec3 centre)
{
    const game_rules *rules = &w->rules;
    blast_line line;
    target->last_push = VEC3_ZERO;
    target->last_exposure = NAN;
    w->steps += STEPS_PER_PUSH;
    if (!blast_reaches(rules, target->type, target->position, centre, &line))
        return;

    double exposure = target == w->watched ? source->exposure : NAN;
    if (isnan(exposure)) {
        exposure = tnt_exposure(rules, w->blocks, &target->box, centre);
        if (has_blocks(w->blocks) && !w->rays_are_clear)
            w->steps += rules->walks_cells && !w->blocks->land ? STEPS_PER_CAST_EXPOSURE
                                                               : STEPS_PER_TRACED_EXPOSURE;
    }
    target->last_exposure = exposure;
    target->last_push = blast_push(&line, exposure);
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
