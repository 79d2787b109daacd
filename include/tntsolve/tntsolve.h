/* tntsolve: designs TNT cannons for Minecraft Java Edition.
 *
 * A job has three steps: describe the cannon in a spec, make a solver from the spec, and ask the
 * solver for as many targets as you like.
 *
 * Units are blocks and game ticks; y is up. A position is always an entity's feet.
 *
 * Errors. A call that can fail returns a status and, if `error` is not NULL, describes the failure
 * there. A target that cannot be hit is an answer, not a failure. The library never prints, never
 * exits, and reads and writes numbers alike in every locale.
 *
 * GSL. Its default error handler aborts the process, and the handler is one global that belongs
 * to the program. Call gsl_set_error_handler_off() once, before the first search.
 *
 * Threads. Calls on different objects may run at once, and so may calls that take the same object
 * as const. Give each thread its own solver.
 *
 * Growth. Structs that the library hands out by pointer may gain fields at their end, so never
 * allocate or copy one. Lists of them are arrays of pointers for that reason. */
#ifndef TNTSOLVE_H
#define TNTSOLVE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#if defined(__GNUC__)
#define TNT_API __attribute__((visibility("default")))
#else
#define TNT_API
#endif

#ifdef __cplusplus
extern "C" {
#endif

/** The library's release, such as "0.1.0". */
TNT_API const char *tnt_version(void);

/* ---- Statuses and messages ------------------------------------------------------------------ */

typedef enum tnt_status {
    TNT_OK = 0,
    TNT_ERR_INPUT = 1,  /**< The caller's data is wrong or past a limit. */
    TNT_ERR_SYSTEM = 2, /**< Memory ran out, or a read failed. */
} tnt_status;

enum { TNT_MESSAGE_ARGUMENTS = 6 };

/** An error, a warning, or the reason for a miss. Holds no memory of its own. */
typedef struct tnt_message {
    const char *code;    /**< Stable, such as "unknown_key". Static storage. */
    const char *pattern; /**< The English wording, with {0}, {1}, ... for the arguments. */
    char path[128];      /**< The key concerned, such as "charges[0].count"; may be empty. */
    int64_t line;        /**< From 1; 0 if the message concerns no one line. */
    int64_t column;      /**< In characters, from 1; 0 if it concerns no one column. */
    char arguments[TNT_MESSAGE_ARGUMENTS][192]; /**< Unused ones are empty. */
    char text[512];                             /**< The pattern, filled in. */
} tnt_message;

/** Frees text that a function of this library returned. Accepts NULL. */
TNT_API void tnt_text_free(char *text);

/** The message as one line of JSON, naming `file` unless that is NULL. NULL if memory ran out. */
TNT_API char *tnt_message_json(const tnt_message *message, const char *file);

enum { TNT_NUMBER_SIZE = 32 };

/** Writes a finite `value` in few digits that read back as the same double. Returns the length. */
TNT_API size_t tnt_number_format(double value, char text[TNT_NUMBER_SIZE]);

/* ---- Specs ---------------------------------------------------------------------------------- */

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

/** Start from TNT_IMPORT_OPTIONS_DEFAULT, then set what you need. */
typedef struct tnt_import_options {
    size_t size;      /**< sizeof(tnt_import_options), so that the struct can grow. */
    const char *game; /**< The release. Needed if the file does not say; otherwise overrides it. */
    const char *cannon; /**< Which cannon, if the file holds several. */
} tnt_import_options;

#define TNT_IMPORT_OPTIONS_DEFAULT                                                                 \
    {                                                                                              \
        sizeof(tnt_import_options), NULL, NULL                                                     \
    }

/** Reads a pearl calculator's config; docs/import.md lists the formats. `options` may be NULL. */
TNT_API tnt_status tnt_spec_import(const char *text, size_t length,
                                   const tnt_import_options *options, tnt_spec **spec,
                                   tnt_message *error);

/** Accepts NULL. */
TNT_API void tnt_spec_free(tnt_spec *spec);

/** Overrides one setting, spelt as the command's flag of that name takes it: "from", "target",
 *  "game", "ticks", "delay", "max-charges", "tolerance", "minimize", "floor", "ceiling", "ground",
 *  "loose" or "vary".
 *  "centre" ignores `value` and moves the target to the middle of its block.
 *  Settings apply in the order given. On failure the spec is unchanged. */
TNT_API tnt_status tnt_spec_set(tnt_spec *spec, const char *setting, const char *value,
                                tnt_message *error);

typedef enum tnt_projectile { TNT_PRIMED_TNT, TNT_FALLING_BLOCK, TNT_ENDER_PEARL } tnt_projectile;

/** What a spec says that a program needs in order to present its answers. */
typedef struct tnt_spec_info {
    tnt_projectile projectile;
    double position[3]; /**< The projectile's feet as the charges explode. */
    bool has_target;
    tnt_target target;
    double tolerance; /**< The largest miss that is a hit. */
    size_t warning_count;
    const tnt_message *warnings; /**< What tnt_spec_import had to assume. */
} tnt_spec_info;

/** Lives as long as the spec, and follows its changes. */
TNT_API const tnt_spec_info *tnt_spec_get_info(const tnt_spec *spec);

/* ---- Shots ---------------------------------------------------------------------------------- */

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

/* ---- Solving -------------------------------------------------------------------------------- */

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
    size_t size;         /**< sizeof(tnt_options), so that the struct can grow. */
    size_t top;          /**< The most solutions to list, 1 to TNT_MAX_TOP. */
    uint64_t work_limit; /**< Steps for each target: counted, not timed, so results repeat. */
    bool explain;        /**< Whether a miss gets its reason, which takes further searches. */
    tnt_progress_callback progress; /**< May be NULL. */
    void *progress_context;
} tnt_options;

#define TNT_OPTIONS_DEFAULT                                                                        \
    {                                                                                              \
        sizeof(tnt_options), TNT_DEFAULT_TOP, TNT_DEFAULT_WORK_LIMIT, true, NULL, NULL             \
    }

typedef struct tnt_result {
    bool hit;                         /**< If false, the solutions are the nearest misses. */
    bool proven;                      /**< No allowed design ranks ahead of the first. */
    bool cancelled;                   /**< The callback ended the search. */
    uint64_t work;                    /**< Steps spent. */
    size_t solution_count;            /**< 0 only if no design found keeps to the limits. */
    const tnt_shot *const *solutions; /**< Best first. */
    const tnt_message *reason;        /**< The limit in the way of a hit, or NULL. */
    size_t warning_count;
    const tnt_message *warnings;
} tnt_result;

/** Holds everything that does not depend on the target, so that each further one is cheap. */
typedef struct tnt_solver tnt_solver;

/** `spec` must stay alive and unchanged until the solver is freed. `options` may be NULL. */
TNT_API tnt_status tnt_solver_create(const tnt_spec *spec, const tnt_options *options,
                                     tnt_solver **solver, tnt_message *error);

/** Accepts NULL. */
TNT_API void tnt_solver_free(tnt_solver *solver);

/** Ranks the designs that hit `target`, or the spec's own target if that is NULL. The answer does
 *  not depend on earlier calls. The solver owns `*result` until its next call. */
TNT_API tnt_status tnt_solver_solve(tnt_solver *solver, const tnt_target *target,
                                    const tnt_result **result, tnt_message *error);

/** NULL if memory ran out; free with tnt_text_free. */
TNT_API char *tnt_result_json(const tnt_result *result);

/* ---- Target lists --------------------------------------------------------------------------- */

/** Reads up to `size` bytes. Returns how many, 0 at the end, or a negative number on failure. */
typedef ptrdiff_t (*tnt_read_callback)(char *buffer, size_t size, void *context);

typedef struct tnt_target_row {
    const char *name; /**< UTF-8; empty if the row has none. */
    int64_t line;
    tnt_target target;
    const tnt_message *error; /**< NULL, or why this row has no target. Later rows are unharmed. */
} tnt_target_row;

/** Streams targets in constant memory, from any of the formats in docs/batch.md. */
typedef struct tnt_target_reader tnt_target_reader;

/** `spec` gives the origin of relative coordinates. With `centre`, plain numbers name blocks. */
TNT_API tnt_status tnt_target_reader_create(const tnt_spec *spec, bool centre,
                                            tnt_read_callback read, void *context,
                                            tnt_target_reader **reader, tnt_message *error);

/** Accepts NULL. */
TNT_API void tnt_target_reader_free(tnt_target_reader *reader);

/** `*row` is NULL at the end, and otherwise the reader's until its next call. */
TNT_API tnt_status tnt_target_reader_next(tnt_target_reader *reader, const tnt_target_row **row,
                                          tnt_message *error);

typedef enum tnt_row_format { TNT_ROWS_CSV, TNT_ROWS_JSON_LINES } tnt_row_format;

/** Collects one row of text for each target of a list. */
typedef struct tnt_row_writer tnt_row_writer;

/** `spec` must outlive the writer. */
TNT_API tnt_status tnt_row_writer_create(const tnt_spec *spec, tnt_row_format format,
                                         tnt_row_writer **writer, tnt_message *error);

/** Accepts NULL. */
TNT_API void tnt_row_writer_free(tnt_row_writer *writer);

/** Adds the columns' names, if the format has them. */
TNT_API void tnt_row_writer_add_header(tnt_row_writer *writer);
TNT_API void tnt_row_writer_add_result(tnt_row_writer *writer, const char *name,
                                       const tnt_target *target, const tnt_result *result);
TNT_API void tnt_row_writer_add_error(tnt_row_writer *writer, const char *name,
                                      const tnt_message *error);

/** The rows added since the last take, valid until the next add. NULL if memory ran out. */
TNT_API const char *tnt_row_writer_take(tnt_row_writer *writer, size_t *length);

/* ---- Flying a design ------------------------------------------------------------------------ */

/** The projectile at the end of a tick. */
typedef struct tnt_state {
    int64_t tick;
    double position[3];
    double velocity[3];
} tnt_state;

typedef enum tnt_ending {
    TNT_STILL_GOING,
    TNT_EXPLODED,
    TNT_LANDED,  /**< A falling block came down. */
    TNT_HIT,     /**< A pearl struck something. */
    TNT_EXPIRED, /**< A falling block was in the air for too long. */
} tnt_ending;

/** Where shots land when priming gives each TNT its random kick. */
typedef struct tnt_spread {
    int64_t shots;
    double mean[3];
    double radius_95;  /**< 95% of the shots land within this distance of the mean. */
    double hit_chance; /**< From 0 to 1; NAN if there is no target. */
} tnt_spread;

typedef struct tnt_flight {
    const tnt_shot *shot; /**< NULL for a scene. */
    size_t state_count;
    const tnt_state *states; /**< From tick 1. This struct will not grow. */
    size_t warning_count;
    const tnt_message *warnings;
    int64_t last_tick;
    double last_position[3]; /**< The feet; for a pearl that hit, where its thrower arrives. */

    bool is_replay; /**< If not, the fields below are zero. */
    tnt_ending ending;
    double blast_centre[3];   /**< If it exploded. */
    const tnt_shot *formulas; /**< The same design in open air; NULL for a scene. */
    size_t cause_count;       /**< This many warnings, the first, say why the two differ. */
    const tnt_spread *spread; /**< NULL unless asked for. */
} tnt_flight;

/** Runs the formulas forward on a design: a spec whose quantities are all fixed or have a `now`.
 *  `spec` must outlive the flight. */
TNT_API tnt_status tnt_simulate(const tnt_spec *spec, tnt_flight **flight, tnt_message *error);

/** Fires a design among its blocks, tick by tick as the game does. `spec` must outlive the flight.
 */
TNT_API tnt_status tnt_replay(const tnt_spec *spec, tnt_flight **flight, tnt_message *error);

enum { TNT_MAX_SHOTS = 100000 };

/** The same, and then `shots` more with random kicks along the spec's loose axes. */
TNT_API tnt_status tnt_replay_spread(const tnt_spec *spec, int64_t shots, uint64_t seed,
                                     tnt_flight **flight, tnt_message *error);

/** Entities among blocks, with no cannon implied. docs/replay.md describes its keys. */
typedef struct tnt_scene tnt_scene;

/** Succeeds with `*scene` NULL if the text is JSON of another kind, such as a spec. */
TNT_API tnt_status tnt_scene_parse(const char *text, size_t length, tnt_scene **scene,
                                   tnt_message *error);

/** Accepts NULL. */
TNT_API void tnt_scene_free(tnt_scene *scene);

/** The flight is that of the scene's watched entity. */
TNT_API tnt_status tnt_scene_replay(const tnt_scene *scene, tnt_flight **flight,
                                    tnt_message *error);

/** Accepts NULL. */
TNT_API void tnt_flight_free(tnt_flight *flight);

/** NULL if memory ran out; free with tnt_text_free. */
TNT_API char *tnt_flight_json(const tnt_flight *flight);

#ifdef __cplusplus
}
#endif

#endif
