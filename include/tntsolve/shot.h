/* A design with every value chosen. */
#ifndef TNTSOLVE_SHOT_H
#define TNTSOLVE_SHOT_H

#include <tntsolve/mount.h>
#include <tntsolve/spec.h>

TNT_BEGIN_DECLARATIONS

/** The step behind tnt_charge's `per_offset`, in blocks. */
#define TNT_OFFSET_NUDGE 0.01

/** One stack's part in a shot. */
typedef struct tnt_charge {
    const char *name;
    int64_t count;
    double offset[3];              /**< The projectile's feet minus the blast centre. */
    double position[3];            /**< The charges' feet, in the world. */
    size_t switch_count;           /**< 0 unless the stack has switches. */
    const bool *switches;          /**< Which of them are on, in the spec's order. */
    const int32_t *switch_weights; /**< The TNT that each adds. */
    /* Zero unless the shot has its sensitivity. */
    double per_charge[3];    /**< How far the landing moves for one charge more. */
    double per_offset[3][3]; /**< And for TNT_OFFSET_NUDGE more of offset x, y and z. */
    int64_t tick;            /**< In which it explodes. `offset` and `position` are as of tick 1. */
} tnt_charge;

typedef enum tnt_change_kind {
    TNT_CHANGE_COUNT,
    TNT_CHANGE_TICKS,
    TNT_CHANGE_OFFSET,
    TNT_CHANGE_POSITION,
    TNT_CHANGE_BLOCK,
    TNT_CHANGE_DELAY, /**< Of a machine's repeater, from 1 to 4. */
    TNT_CHANGE_LOAD,  /**< The TNT in a machine's dispenser. */
    TNT_CHANGE_STAGE, /**< The tick in which a stack explodes. */
} tnt_change_kind;

/** A quantity that leaves the value that it has in the cannon as built. */
typedef struct tnt_change {
    tnt_change_kind kind;
    char path[64];   /**< Its key, such as "charges[1].count". */
    size_t stack;    /**< The index of the stack whose count, place or tick changes. */
    int axis;        /**< Of an offset or a position: 0, 1 or 2 for x, y or z. */
    double from, to; /**< Unless it is a block. */
    int32_t cell[3]; /**< Of a block, a repeater or a dispenser. */
    const char *from_block, *to_block; /**< Its states; NULL for air. */
} tnt_change;

/** How to get the delay of T - 1 game ticks from lighting the charges to lighting the projectile.
 */
typedef enum tnt_timing {
    TNT_TIMING_UNLIT,     /**< The projectile is not TNT. */
    TNT_TIMING_REPEATERS, /**< The shot's `repeaters`, in a row. */
    TNT_TIMING_PISTONS,   /**< Those, and then two pistons in a row, for an even T. */
    TNT_TIMING_TOO_SHORT, /**< An even T that leaves no time for a repeater and the pistons. */
    TNT_TIMING_TOO_LONG,  /**< T outlasts the fuse. */
} tnt_timing;

enum { TNT_MAX_REPEATERS = 10 };

/** A design with every value chosen, and where it lands. For a machine it is a setting: its figures
 *  are means over `shots`, `changes` say how to get it, and it has no `charges` or `timing`. */
/* NOLINTNEXTLINE(clang-analyzer-optin.performance.Padding): released fields keep their places. */
typedef struct tnt_shot {
    double miss; /**< Distance from `landing` to the target; NAN if there is no target. */
    int64_t total_charges;
    int64_t ticks;      /**< T: moves after the push, which is the ignition delay plus 1. */
    double landing[3];  /**< The projectile's feet after T ticks. */
    double velocity[3]; /**< Its velocity then. */
    double apex;        /**< The greatest y of its feet. */
    size_t charge_count;
    const tnt_charge *const *charges; /**< Every stack, in the spec's order. */
    double range;                     /**< The level distance from the start to `landing`. */
    size_t change_count;
    const tnt_change *const *changes; /**< NULL unless the spec minimizes changes. */
    bool has_sensitivity;
    double per_tick[3];     /**< If so, how far the landing moves for one tick more. */
    double start[3];        /**< The projectile's feet as the charges explode. */
    const tnt_mount *mount; /**< NULL unless the spec has a site, or varies its mount. */
    bool is_hit; /**< It ends within the tolerance; if it is uncertain, 19 times in 20. */
    /** The miss that 19 shots in 20 stay within, given loose TNT or a calibration's uncertainty;
     *  NAN if the shot is certain. */
    double miss_95;
    double hit_chance; /**< From 0 to 1, over random kicks; NAN unless a search met any. */
    const char *heading_switches; /**< Of the first stack that fires and has them, or NULL. */
    tnt_timing timing;
    size_t repeater_count;
    uint8_t repeaters[TNT_MAX_REPEATERS]; /**< The setting of each, from 1 to 4. */
    int64_t
        shots; /**< Fired to confirm a machine's setting. 0 for a design, as are the next two. */
    double hit_chance_error; /**< The standard error of `hit_chance`. */
    double radius_95;        /**< Around `landing`, holding 19 of those shots in 20. */
    /** If it `has_sensitivity`, the root of the summed squares of every `per_offset`, in blocks. */
    double sensitivity;
    size_t built_repeater_count;
    uint8_t built_repeaters[TNT_MAX_REPEATERS]; /**< With changes, the row before them. */
    tnt_timing built_timing; /**< Likewise; TNT_TIMING_UNLIT if it is not known. */
} tnt_shot;

/** How many decimals to show of the shot's offsets and positions, so that typed back they still
 *  hit, and land within a hundredth of a block. */
TNT_API int tnt_shot_decimals(const tnt_shot *shot, const tnt_spec_info *spec);

/** Makes the design that saving tnt_spec_json's text and parsing it would give, without the limits
 *  on a file's size. `shot` was found for `spec`, or is NULL to copy the spec. Neither is kept.
 * Free
 *  `*design` with tnt_spec_free. */
TNT_API tnt_status tnt_spec_of_shot(const tnt_spec *spec, const tnt_shot *shot, tnt_spec **design,
                                    tnt_message *error);

/** The spec as JSON. `shot` may be NULL. With one found for this spec, that shot's values are
 *  written as `now`, which makes the text a design. NULL if memory ran out; free with
 *  tnt_text_free. */
TNT_API char *tnt_spec_json(const tnt_spec *spec, const tnt_shot *shot);

TNT_END_DECLARATIONS

#endif
