/* A design with every value chosen. */
#ifndef TNTSOLVE_SHOT_H
#define TNTSOLVE_SHOT_H

#include <tntsolve/spec.h>

TNT_BEGIN_DECLARATIONS

/** One stack's part in a shot. */
typedef struct tnt_charge {
    const char *name;
    int64_t count;
    double offset[3];              /**< The projectile's feet minus the blast centre. */
    double position[3];            /**< The charges' feet, in the world. */
    size_t switch_count;           /**< 0 unless the stack has switches. */
    const bool *switches;          /**< Which of them are on, in the spec's order. */
    const int32_t *switch_weights; /**< The TNT that each adds. */
} tnt_charge;

/** A design with every value chosen, and where it lands. */
typedef struct tnt_shot {
    double miss; /**< Distance from `landing` to the target; NAN if there is no target. */
    int64_t total_charges;
    int64_t ticks;      /**< T: moves after the push, which is the ignition delay plus 1. */
    double landing[3];  /**< The projectile's feet after T ticks. */
    double velocity[3]; /**< Its velocity then. */
    double apex;        /**< The greatest height of its feet. */
    size_t charge_count;
    const tnt_charge *const *charges; /**< Every stack, in the spec's order. */
} tnt_shot;

/** The spec as JSON. With a `shot` found for this spec, that shot's values are written as `now`,
 *  which makes the text a design. NULL if memory ran out; free with tnt_text_free. */
TNT_API char *tnt_spec_json(const tnt_spec *spec, const tnt_shot *shot);

TNT_END_DECLARATIONS

#endif
