/* A machine's run read as a shot, and volleys of such shots. */
#ifndef TNT_MACHINE_SHOT_H
#define TNT_MACHINE_SHOT_H

#include "replay/volley.h"

typedef struct {
    const machine_entity *projectile; /* The run's; NULL if no blast threw anything. */
    int ticks;                        /* T: its moves from the first push on. */
    const machine_blast *damage;      /* The first that could break the cannon itself, or NULL. */
} machine_shot;

/* The projectile is what blasts throw furthest, unless that ends in water as a charge does. Its
 * `push_count` is the charges that it really has. */
machine_shot tnt_machine_shot(const machine_run *run);

/* The spec's machine, which is to be freed even on failure. */
tnt_status tnt_machine_of_spec(const tnt_spec *spec, machine **made, tnt_message *error);

/* Plays the spec's ticks with kicks from `seed` alone, and records no changes or states. */
run_options tnt_machine_options(const tnt_spec *spec, uint64_t seed);

/* Grows a shot at a time, so that a search can fire more only where it matters. */
typedef struct {
    size_t shots;
    size_t landing_count; /* Those that had a projectile. */
    vec3 *landings;       /* The caller's, with room for every shot. */
    size_t damaging;      /* Shots that could break the cannon. */
    uint64_t steps;
    machine_shot last; /* Until the machine's next run. */
} machine_volley;

/* Fires `more` shots. Shot i of any volley with one `seed` has the same kicks. */
tnt_status tnt_machine_fire(machine *m, const tnt_spec *spec, uint64_t seed, size_t more,
                            machine_volley *volley, tnt_message *error);

/* A shot with no projectile misses. With no landings at all, the mean and the radii are NAN. */
volley_summary tnt_machine_summarise(const machine_volley *volley, const box3 *target,
                                     double tolerance, double *scratch);

/* In a builder's terms, what went wrong in a run. */
void tnt_warn_about_run(warning_list *warnings, const tnt_spec *spec, const machine_run *run);

#endif
