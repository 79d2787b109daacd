/* Finding the one cannon that serves a whole list, or an area. docs/optimize.md describes it. */
#ifndef TNTSOLVE_OPTIMIZE_H
#define TNTSOLVE_OPTIMIZE_H

#include <tntsolve/solve.h>

TNT_BEGIN_DECLARATIONS

typedef struct tnt_optimize_progress {
    double share;        /**< Of the effort allowed, from 0 to 1. */
    size_t target_count; /**< That cannons are compared on: of a long list, a sample. */
    size_t hit_count;    /**< Of those, by the best cannon so far. */
} tnt_optimize_progress;

/** Called often. Returning false ends the search, and the answer is the best cannon so far. */
typedef bool (*tnt_optimize_callback)(const tnt_optimize_progress *progress, void *context);

enum { TNT_DEFAULT_EVALUATIONS = 900, TNT_MAX_EVALUATIONS = 1000000 };

/** Start from TNT_OPTIMIZE_OPTIONS_DEFAULT, then set what you need. */
typedef struct tnt_optimize_options {
    size_t size;                    /**< sizeof(tnt_optimize_options), so that it can grow. */
    size_t threads;                 /**< The most to use. The answer does not depend on it. */
    tnt_optimize_callback progress; /**< May be NULL. */
    void *progress_context;
    uint64_t evaluations; /**< The most times that the list is aimed, from 1. */
    /** Steps in all, as in tnt_options. Evaluations beyond the default raise it in proportion. */
    uint64_t work_limit;
} tnt_optimize_options;

#define TNT_OPTIMIZE_OPTIONS_DEFAULT                                                               \
    {                                                                                              \
        sizeof(tnt_optimize_options), 1, NULL, NULL, TNT_DEFAULT_EVALUATIONS,                      \
            TNT_DEFAULT_WORK_LIMIT                                                                 \
    }

/** How the cannon is set for one target. */
typedef struct tnt_setting {
    const char *name; /**< Empty if the target has none. */
    tnt_target target;
    /** Its solution, if it has one, gives the counts, T, landing and miss. A miss has a reason. */
    const tnt_result *result;
} tnt_setting;

/** A cannon, and what it does for each target. */
typedef struct tnt_coverage {
    const tnt_spec *cannon; /**< Its offsets are fixed; its counts and T keep their limits. */
    /** With a site: the cannon as it is to be built, whose `mount` has its blocks. Or NULL. */
    const tnt_shot *built;
    size_t stack_count;
    const tnt_charge *const *stacks; /**< Their names, offsets and positions. The counts are 0. */
    size_t setting_count;
    /** In the order added. For an area, at points that the search never saw. */
    const tnt_setting *const *settings;
    size_t hit_count;
    double mean_miss;       /**< Over the settings that have a shot; NAN if none has. */
    const tnt_target *area; /**< NULL for a list. */
    uint64_t evaluations;   /**< How many times the list, or its sample, was aimed. */
    bool proven;            /**< No allowed cannon hits more, or as many with less miss. */
    bool cancelled;         /**< The callback ended the search. */
    size_t warning_count;
    const tnt_message *warnings; /**< One of each kind that any setting has. */
} tnt_coverage;

typedef struct tnt_optimizer tnt_optimizer;

/** `spec` must stay alive and unchanged until the optimizer is freed. Its target and `minimize`
 *  play no part. `options` may be NULL, for the defaults. */
TNT_API tnt_status tnt_optimizer_create(const tnt_spec *spec, const tnt_optimize_options *options,
                                        tnt_optimizer **optimizer, tnt_message *error);

/** Accepts NULL. */
TNT_API void tnt_optimizer_free(tnt_optimizer *optimizer);

/** Adds a target to the list. `name` may be NULL. */
TNT_API tnt_status tnt_optimizer_add_target(tnt_optimizer *optimizer, const char *name,
                                            const tnt_target *target, tnt_message *error);

/** Finds the cannon that hits the most, and then misses least: of the targets added, or else, if
 *  `area` is not NULL, of its points. An area's height may be free. The optimizer owns `*coverage`
 *  until its next call. */
TNT_API tnt_status tnt_optimizer_run(tnt_optimizer *optimizer, const tnt_target *area,
                                     const tnt_coverage **coverage, tnt_message *error);

/** The coverage as JSON. NULL if memory ran out; free with tnt_text_free. */
TNT_API char *tnt_coverage_json(const tnt_coverage *coverage);

TNT_END_DECLARATIONS

#endif
