/* A spec made ready to fire, and the designs that it fires. */
#ifndef TNT_CANNON_H
#define TNT_CANNON_H

#include "spec/switches.h"
#include "world/rules.h"

/* One value for every quantity of a spec. */
typedef struct {
    double *counts;
    vec3 *places;
    int ticks;
    double *delays; /* Each stack's tick, less 1. May be NULL if all are 0. */
} design;

static inline double design_total(const design *plan, size_t stack_count)
{
    double total = 0;
    for (size_t k = 0; k < stack_count; k++)
        total += plan->counts[k];
    return total;
}

static inline int design_tick(const design *plan, size_t stack)
{
    return plan->delays ? (int)plan->delays[stack] + 1 : 1;
}

/* The same design with another T. It shares the memory. */
static inline design design_at(const design *plan, int ticks)
{
    return (design){plan->counts, plan->places, ticks, plan->delays};
}

typedef struct {
    const tnt_spec *spec;
    body_physics physics;
    flight_law law;
    game_rules rules;
    bool blocks_shield; /* Whether an exposure that is not stated is what the blocks leave. */
    switch_bank *banks; /* One for each stack; empty if it has no switches. */
    design now; /* Only if the spec minimizes changes. NAN, or 0 for T, where it has no value. */
} cannon;

/* Each init leaves something that its release accepts, even when it fails. */
tnt_status tnt_cannon_init(cannon *gun, const tnt_spec *spec, tnt_message *error);
void tnt_cannon_release(cannon *gun);

tnt_status tnt_design_init(design *plan, size_t stack_count, tnt_message *error);
void tnt_design_release(design *plan);
void tnt_design_copy(design *to, const design *from, size_t stack_count);

/* The first and the last tick in which charges explode; both are 1 if there are none. */
span tnt_design_stages(const design *plan, size_t stack_count);

/* Fills `plan` with the values of the cannon as built, which must all be there. */
tnt_status tnt_design_as_built(const cannon *gun, design *plan, tnt_message *error);

/* The push of one of a stack's charges at `place`. */
vec3 tnt_cannon_push(const cannon *gun, size_t stack, vec3 place);

/* The projectile just after the charges of tick 1 explode. */
motion tnt_cannon_launch(const cannon *gun, const design *plan);

/* A staged flight by the formulas, in which each stack explodes where it is put. Takes the
 * projectile from the start of a tick to its end. */
motion tnt_cannon_stage(const cannon *gun, const design *plan, motion now, int tick);

/* Whether a caller's target is in order, and within the limits. */
bool tnt_target_is_sound(const tnt_target *target);

static inline box3 target_box(const tnt_target *target)
{
    return (box3){vec3_load(target->min), vec3_load(target->max)};
}

#endif
