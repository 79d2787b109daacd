/* Fitting a cannon to shots that were really fired. */
#ifndef TNTSOLVE_CALIBRATE_H
#define TNTSOLVE_CALIBRATE_H

#include <tntsolve/solve.h>
#include <tntsolve/spec.h>

TNT_BEGIN_DECLARATIONS

/** A component of an offset or position, or an exposure, that the spec left free. */
typedef struct tnt_fitted_value {
    const char *stack;  /**< Its stack's name. */
    const char *label;  /**< Such as "offset x" or "exposure". */
    const char *path;   /**< Such as "charges[0].offset[0]". */
    double value;       /**< In blocks; an exposure is from 0 to 1. */
    double uncertainty; /**< One standard error; INFINITY if the shots do not determine it. */
} tnt_fitted_value;

typedef struct tnt_fitted_shot {
    int64_t line;       /**< In its table; for a shot that was added by hand, its number from 1. */
    int64_t ticks;      /**< T. */
    double observed[3]; /**< y is NAN if it is not known, here and in `residual`. */
    double predicted[3];
    double residual[3]; /**< Observed minus predicted. */
    double miss;        /**< The residual's length. */
    bool is_outlier;    /**< It disagrees with the rest, and was left out of the fit. */
} tnt_fitted_shot;

typedef struct tnt_calibration {
    const tnt_spec *spec; /**< With the fitted values fixed: ready to solve or to save. */
    double rms_miss;      /**< Over the shots that were kept. */
    double noise;         /**< The error of one coordinate, on which the uncertainties rest. */
    size_t value_count;
    const tnt_fitted_value *const *values;
    size_t shot_count;
    const tnt_fitted_shot *const *shots; /**< In the order given. */
    size_t warning_count;
    const tnt_message *warnings; /**< Among them, what the shots cannot tell apart. */
    bool cancelled;              /**< The callback ended the search, and this is the best so far. */
} tnt_calibration;

/** Collects shots, and fits a spec's unknowns to them. docs/calibrate.md says how. */
typedef struct tnt_calibrator tnt_calibrator;

/** `spec` must outlive the calibrator, and not change. */
TNT_API tnt_status tnt_calibrator_create(const tnt_spec *spec, tnt_calibrator **calibrator,
                                         tnt_message *error);

/** Accepts NULL. */
TNT_API void tnt_calibrator_free(tnt_calibrator *calibrator);

/** `counts` has an entry for each stack, in the spec's order. The y of `feet` may be NAN. */
TNT_API tnt_status tnt_calibrator_add_shot(tnt_calibrator *calibrator, const int64_t *counts,
                                           size_t stack_count, int64_t ticks, const double feet[3],
                                           tnt_message *error);

/** Adds a whole table of shots, or on failure none. With `centre`, coordinates name blocks. */
TNT_API tnt_status tnt_calibrator_read_shots(tnt_calibrator *calibrator, bool centre,
                                             tnt_read_callback read, void *context,
                                             tnt_message *error);

/** `progress` may be NULL. It is told the work and limit of the stage in hand, and the least
 * typical miss so far. */
TNT_API void tnt_calibrator_set_progress(tnt_calibrator *calibrator, tnt_progress_callback progress,
                                         void *context);

/** Fits the shots added so far. `*result` is the calibrator's until its next call. */
TNT_API tnt_status tnt_calibrator_fit(tnt_calibrator *calibrator, const tnt_calibration **result,
                                      tnt_message *error);

/** The calibration as JSON. NULL if memory ran out; free with tnt_text_free. */
TNT_API char *tnt_calibration_json(const tnt_calibration *calibration);

TNT_END_DECLARATIONS

#endif
