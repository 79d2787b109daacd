#include "shot/cannon.h"

#include "model/push.h"
#include "world/rays.h"
#include "world/world.h"

#include <stdlib.h>
#include <string.h>

static double now_of(const quantity *q)
{
    if (!quantity_is_set(q))
        return NAN;
    double now = q->has_now ? q->now : q->min;
    /* A `now` of 0.3 means the grid's 3 * 0.1. */
    double allowed = tnt_quantity_nearest(q, now);
    return q->step > 0 && fabs(allowed - now) < 1e-6 * q->step ? allowed : now;
}

static tnt_status read_now(const tnt_spec *spec, design *now, tnt_message *error)
{
    TRY(tnt_design_init(now, spec->stack_count, error));
    for (size_t k = 0; k < spec->stack_count; k++) {
        now->counts[k] = now_of(&spec->stacks[k].count);
        now->delays[k] = now_of(&spec->stacks[k].tick) - 1;
        for (int axis = 0; axis < AXES; axis++)
            now->places[k].axis[axis] = now_of(&spec->stacks[k].place[axis]);
    }
    /* The time allowed for an impact is no setting of the cannon. */
    bool has_ticks = quantity_is_set(&spec->ticks) && !ends_on_impact(spec);
    now->ticks = has_ticks ? (int)now_of(&spec->ticks) : 0;
    return TNT_OK;
}

tnt_status tnt_cannon_init(cannon *gun, const tnt_spec *spec, tnt_message *error)
{
    *gun = (cannon){.spec = spec,
                    .rules = tnt_game_rules(spec_release(spec)),
                    .blocks_shield = has_blocks(&spec->blocks)};
    if (spec->info.is_machine)
        return FAIL(error, machine_is_no_design, "presses", NULL);
    if (spec->mount.is_wired && !spec->mount.has_site)
        return FAIL(error, wired_needs_site, NULL, NULL);
    if (spec->mount.is_searched)
        TRY(tnt_spec_refuse_stages(spec, spec->mount.has_site ? "build" : "--vary mount", error));
    if (spec_is_fitted(spec))
        TRY(tnt_spec_refuse_stages(spec, "\"fit\"", error));
    TRY(tnt_spec_physics(spec, &gun->physics, error));
    if (spec->floor > spec->ceiling)
        return FAIL(error, floor_above_ceiling, "floor", EXACT(spec->floor), EXACT(spec->ceiling));
    gun->law = tnt_flight_law(gun->physics);
    gun->banks = calloc(spec->stack_count, sizeof *gun->banks);
    if (!gun->banks)
        return OUT_OF_MEMORY(error);
    for (size_t k = 0; k < spec->stack_count; k++) {
        const stack_spec *stack = &spec->stacks[k];
        if (quantity_is_continuous(&stack->exposure_range) && isnan(stack->exposure))
            return FAIL(error, exposure_is_range, tnt_stack_path(k, "exposure").text, NULL);
    }
    TRY(tnt_switch_banks_init(gun->banks, spec, error));
    return spec->minimize == MINIMIZE_CHANGES ? read_now(spec, &gun->now, error) : TNT_OK;
}

void tnt_cannon_release(cannon *gun)
{
    for (size_t k = 0; gun->banks && k < gun->spec->stack_count; k++)
        tnt_switch_bank_release(&gun->banks[k]);
    free(gun->banks);
    tnt_design_release(&gun->now);
}

bool tnt_target_is_sound(const tnt_target *target)
{
    for (int axis = 0; axis < AXES; axis++) {
        double min = target->min[axis];
        double max = target->max[axis];
        if (!(min <= max) || (min != -INFINITY && fabs(min) > MAX_COORDINATE) ||
            (max != INFINITY && fabs(max) > MAX_COORDINATE))
            return false;
    }
    return true;
}

tnt_status tnt_design_init(design *plan, size_t stack_count, tnt_message *error)
{
    *plan = (design){.counts = calloc(2 * stack_count, sizeof *plan->counts),
                     .places = calloc(stack_count, sizeof *plan->places)};
    plan->delays = plan->counts ? plan->counts + stack_count : NULL;
    return plan->counts && plan->places ? TNT_OK : OUT_OF_MEMORY(error);
}

void tnt_design_release(design *plan)
{
    free(plan->counts);
    free(plan->places);
}

void tnt_design_copy(design *to, const design *from, size_t stack_count)
{
    memcpy(to->counts, from->counts, stack_count * sizeof *to->counts);
    memcpy(to->places, from->places, stack_count * sizeof *to->places);
    to->ticks = from->ticks;
    for (size_t k = 0; to->delays && k < stack_count; k++)
        to->delays[k] = from->delays ? from->delays[k] : 0;
}

span tnt_design_stages(const design *plan, size_t stack_count)
{
    span ticks = {INFINITY, 1};
    for (size_t k = 0; k < stack_count; k++)
        if (plan->counts[k] > 0)
            ticks = span_including(ticks, design_tick(plan, k));
    return (span){lesser(ticks.lo, ticks.hi), ticks.hi};
}

static tnt_status stage_as_built(const tnt_spec *spec, design *plan, tnt_message *error)
{
    for (size_t k = 0; k < spec->stack_count; k++) {
        const stack_spec *stack = &spec->stacks[k];
        if (!quantity_is_set(&stack->tick))
            return FAIL(error, not_a_design, tnt_stack_path(k, "tick").text, NULL);
        plan->delays[k] = quantity_value(&stack->tick) - 1;
        if (plan->counts[k] > 0 && design_tick(plan, k) > plan->ticks)
            return FAIL(error, stage_after_flight, tnt_stack_path(k, "tick").text, stack->name,
                        EXACT(design_tick(plan, k)), EXACT(plan->ticks));
    }
    return tnt_design_stages(plan, spec->stack_count).lo == 1
               ? TNT_OK
               : FAIL(error, no_first_stage, "charges", NULL);
}

static bool one_mode_fires(const tnt_spec *spec, const design *plan)
{
    size_t loaded = 0;
    for (size_t k = 0; k < spec->stack_count; k++)
        loaded += plan->counts[k] > 0;
    for (size_t i = 0; i < spec->mode_count; i++) {
        size_t fired = 0;
        for (size_t j = 0; j < spec->modes[i].stack_count; j++)
            fired += plan->counts[spec->modes[i].stacks[j]] > 0;
        if (fired == loaded)
            return true;
    }
    return spec->mode_count == 0;
}

tnt_status tnt_design_as_built(const cannon *gun, design *plan, tnt_message *error)
{
    const tnt_spec *spec = gun->spec;
    for (size_t k = 0; k < spec->stack_count; k++) {
        const stack_spec *stack = &spec->stacks[k];
        if (!quantity_is_set(&stack->count))
            return FAIL(error, not_a_design, tnt_stack_path(k, "count").text, NULL);
        double count = plan->counts[k] = quantity_value(&stack->count);
        if (stack->switch_count > 0 && !tnt_switch_bank_makes(&gun->banks[k], (int64_t)count))
            return FAIL(error, no_switch_sum, tnt_stack_path(k, "switches").text, EXACT(count),
                        EXACT(count));
        for (int axis = 0; axis < AXES; axis++) {
            if (!quantity_is_set(&stack->place[axis]))
                return FAIL(error, not_a_design, tnt_place_path(spec, k, axis).text, NULL);
            plan->places[k].axis[axis] = quantity_value(&stack->place[axis]);
        }
    }
    if (!quantity_is_set(&spec->ticks))
        return FAIL(error, not_a_design, "ticks", NULL);
    plan->ticks = (int)quantity_value(&spec->ticks);
    if (spec->info.is_staged)
        TRY(stage_as_built(spec, plan, error));
    return one_mode_fires(spec, plan) ? TNT_OK : FAIL(error, no_mode_fires, "modes", NULL);
}

/* Of one charge, on a projectile at `feet`. */
static vec3 push_at(const cannon *gun, const stack_spec *source, vec3 offset, vec3 feet)
{
    double exposure = stack_exposure(source);
    if (gun->blocks_shield && isnan(source->exposure) && vec3_length(offset) < BLAST_REACH) {
        box3 box = tnt_entity_box(gun->spec->info.projectile, feet);
        exposure = tnt_exposure(&gun->rules, &gun->spec->blocks, &box, vec3_sub(feet, offset));
    }
    return vec3_scale(tnt_push(offset, gun->physics.eye_height), exposure);
}

vec3 tnt_cannon_push(const cannon *gun, size_t stack, vec3 place)
{
    const stack_spec *source = &gun->spec->stacks[stack];
    return push_at(gun, source, tnt_place_to_offset(gun->spec, source, place),
                   spec_start(gun->spec));
}

motion tnt_cannon_stage(const cannon *gun, const design *plan, motion now, int tick)
{
    const tnt_spec *spec = gun->spec;
    vec3 moved = vec3_sub(now.position, spec_start(spec));
    for (size_t k = 0; tick <= FUSE_TICKS && k < spec->stack_count; k++) {
        if (plan->counts[k] == 0 || design_tick(plan, k) != tick)
            continue;
        vec3 offset = vec3_add(tnt_place_to_offset(spec, &spec->stacks[k], plan->places[k]), moved);
        now.velocity = vec3_add_scaled(now.velocity, plan->counts[k],
                                       push_at(gun, &spec->stacks[k], offset, now.position));
    }
    return tnt_flight_after(&gun->law, now, 1);
}

motion tnt_cannon_launch(const cannon *gun, const design *plan)
{
    vec3 push = VEC3_ZERO;
    for (size_t k = 0; k < gun->spec->stack_count; k++)
        if (plan->counts[k] > 0 && design_tick(plan, k) == 1)
            push = vec3_add_scaled(push, plan->counts[k], tnt_cannon_push(gun, k, plan->places[k]));
    return (motion){spec_start(gun->spec), vec3_add(push, gun->spec->velocity)};
}
