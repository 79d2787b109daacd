/* Describing a cannon. */
#ifndef TNTSOLVE_SPEC_H
#define TNTSOLVE_SPEC_H

#include <tntsolve/base.h>

TNT_BEGIN_DECLARATIONS

/** A cannon, what may vary in it, and perhaps a target. docs/spec.md describes its keys. */
typedef struct tnt_spec tnt_spec;

/** The longest text that tnt_spec_parse accepts, in bytes. */
enum { TNT_MAX_SPEC_BYTES = 4 << 20 };

/** A box to land in. A point has min == max; a free axis runs from -INFINITY to INFINITY. */
typedef struct tnt_target {
    double min[3];
    double max[3];
} tnt_target;

/** Makes the spec in which every key is absent: one free stack, and TNT at the origin. */
TNT_API tnt_status tnt_spec_create(tnt_spec **spec, tnt_message *error);

/** Reads a spec from JSON in UTF-8 or UTF-16. `text` needs no terminator and is not kept. */
TNT_API tnt_status tnt_spec_parse(const char *text, size_t length, tnt_spec **spec,
                                  tnt_message *error);

/** Accepts NULL. */
TNT_API void tnt_spec_free(tnt_spec *spec);

/** Overrides one setting, spelt as the command's flag of that name takes it: "from", "target",
 *  "game", "ticks", "delay", "max-charges", "tolerance", "minimize", "floor", "ceiling", "ground",
 *  "loose", "dimension", "vary", or, to search over mounts, "site", "blocks" and "without".
 *  "count" and "offset" are the only stack's, "type" is the projectile's, and "repeaters" gives T
 * as a row's settings. One value is the cannon as built, which a later "vary" frees; a range is
 * what may be searched. "centre" ignores `value`, which may be NULL, and moves the target to the
 * middle of its block. "encoding" names, as iconv does, the encoding of the lists and shots read
 * with this spec. "turn" and "mirror" stand the cannon as it then is another way, the mirror first
 * whichever is set first, and add a warning to the spec's info if it no longer shoots as it did.
 *  "max-count" lets each stack have any count from 0 to its value.
 *  "none" clears "max-charges", "floor", "ceiling", "ground", "without", "turn" or "mirror".
 *  Settings apply in the order given. On failure the spec is unchanged. */
TNT_API tnt_status tnt_spec_set(tnt_spec *spec, const char *setting, const char *value,
                                tnt_message *error);

/** Reads a schematic as the obstacles and ground, in place of any earlier one. The spec's own
 * blocks win over its blocks, and it is saved with the spec. `at` is its lowest corner, as "X,Y,Z",
 * or NULL for the origin. On failure the spec is unchanged. */
TNT_API tnt_status tnt_spec_set_terrain(tnt_spec *spec, tnt_read_callback read, void *context,
                                        const char *at, tnt_message *error);

/** Fails, naming the key, unless the spec is a design: one whose quantities are all fixed or have a
 *  `now`. */
TNT_API tnt_status tnt_spec_check_design(const tnt_spec *spec, tnt_message *error);

/** Fails unless tnt_spec_parse would read `text`, which is from tnt_spec_json. Call it before
 * saving: a design can outgrow the limits that its spec kept to. */
TNT_API tnt_status tnt_spec_check_saved(const char *text, tnt_message *error);

typedef enum tnt_projectile { TNT_PRIMED_TNT, TNT_FALLING_BLOCK, TNT_ENDER_PEARL } tnt_projectile;

/** What a spec says that a program needs in order to present its answers. */
typedef struct tnt_spec_info {
    tnt_projectile projectile;
    double position[3]; /**< The projectile's feet as the charges explode. */
    bool has_target;
    tnt_target target;
    double tolerance; /**< The largest miss that is a hit. */
    size_t warning_count;
    const tnt_message *warnings; /**< From importing or turning it. */
    bool has_blocks;             /**< Whether the spec lists any. */
    bool is_fitted;              /**< Whether it was calibrated, so that its shots are uncertain. */
    bool is_machine;             /**< Whether it has `presses`, and so is fired from its button. */
    bool is_staged;              /**< Whether a stack may explode after tick 1. */
    /** Whether it is a machine that keeps its design's keys, as a saved wired cannon does. Its
     *  `ticks` is then T, and a solver aims it by its knobs. */
    bool is_wired;
} tnt_spec_info;

/** Lives as long as the spec, and follows its changes. */
TNT_API const tnt_spec_info *tnt_spec_get_info(const tnt_spec *spec);

TNT_END_DECLARATIONS

#endif
