/* Finding the designs that hit a target. */
#ifndef TNTSOLVE_SOLVE_H
#define TNTSOLVE_SOLVE_H

#include <tntsolve/shot.h>

TNT_BEGIN_DECLARATIONS

typedef struct tnt_progress {
    uint64_t work;       /**< Steps spent on this target. */
    uint64_t work_limit; /**< Steps allowed. */
    double best_miss;    /**< Of the best design so far; INFINITY before the first. */
} tnt_progress;

/** Called about every million steps. Returning false ends the search with what it has. */
typedef bool (*tnt_progress_callback)(const tnt_progress *progress, void *context);

enum { TNT_DEFAULT_TOP = 5, TNT_MAX_TOP = 1000, TNT_DEFAULT_WORK_LIMIT = 400000000 };

/** Start from TNT_OPTIONS_DEFAULT, then set what you need. */
typedef struct tnt_options {
    size_t size;      /**< sizeof(tnt_options), so that the struct can grow. */
    size_t top;       /**< The most solutions to list, 1 to TNT_MAX_TOP. */
    bool explain;     /**< Whether to find `reason` and `single_change`, by further searches. */
    bool sensitivity; /**< Whether each solution gets its sensitivity. */
    tnt_progress_callback progress; /**< May be NULL. */
    void *progress_context;
    uint64_t work_limit; /**< Steps for each target: counted, not timed, so results repeat. */
} tnt_options;

#define TNT_OPTIONS_DEFAULT                                                                        \
    {                                                                                              \
        sizeof(tnt_options), TNT_DEFAULT_TOP, true, false, NULL, NULL, TNT_DEFAULT_WORK_LIMIT      \
    }

typedef struct tnt_result {
    bool hit;                         /**< If false, the solutions are the nearest misses. */
    bool proven;                      /**< No allowed design ranks ahead of the first. */
    bool cancelled;                   /**< The callback ended it. There is then no `reason`. */
    uint64_t work;                    /**< Steps spent. */
    size_t solution_count;            /**< 0 only if no design found keeps to the limits. */
    const tnt_shot *const *solutions; /**< Best first. */
    const tnt_message *reason;        /**< The limit in the way of a hit, or NULL. */
    size_t warning_count;
    const tnt_message *warnings;
    /** When minimizing changes and no single change hits, the one that comes nearest; or NULL. */
    const tnt_shot *single_change;
} tnt_result;

/** Holds everything that does not depend on the target, so that each further one is cheap. */
typedef struct tnt_solver tnt_solver;

/** `spec` must stay alive and unchanged until the solver is freed. `options` may be NULL, for the
 *  defaults. A machine is tuned in its own knobs, and must be set to minimize changes. */
TNT_API tnt_status tnt_solver_create(const tnt_spec *spec, const tnt_options *options,
                                     tnt_solver **solver, tnt_message *error);

/** Accepts NULL. */
TNT_API void tnt_solver_free(tnt_solver *solver);

/** Ranks the designs that hit `target`, or the spec's own target if that is NULL. The answer does
 *  not depend on earlier calls. The solver owns `*result` until its next call. */
TNT_API tnt_status tnt_solver_solve(tnt_solver *solver, const tnt_target *target,
                                    const tnt_result **result, tnt_message *error);

/** Gives the solver's last result its `reason`, if it is a miss. For a solver made without
 *  `explain`, so that the caller chooses which misses are worth the further searches. */
TNT_API tnt_status tnt_solver_explain(tnt_solver *solver, tnt_message *error);

/** Finds the longest shot that ends at y = `height`, in any direction, by the formulas. `proven`
 *  says that none is longer by 0.001 blocks. The solver owns `*result` until its next call. */
TNT_API tnt_status tnt_solver_reach(tnt_solver *solver, double height, const tnt_result **result,
                                    tnt_message *error);

/** The result as JSON. NULL if memory ran out; free with tnt_text_free. */
TNT_API char *tnt_result_json(const tnt_result *result);

TNT_END_DECLARATIONS

#endif
