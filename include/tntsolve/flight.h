/* Flying a design, by the formulas or as the game does. */
#ifndef TNTSOLVE_FLIGHT_H
#define TNTSOLVE_FLIGHT_H

#include <tntsolve/shot.h>

TNT_BEGIN_DECLARATIONS

/** The projectile at the end of a tick. */
typedef struct tnt_state {
    int64_t tick;
    double position[3];
    double velocity[3];
} tnt_state;

typedef enum tnt_ending {
    TNT_STILL_GOING, /**< The ticks ran out first. */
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
    size_t sample_count;
    const double (*sample)[3]; /**< The landings of the first shots, 1,000 at most. */
    double hit_chance_error;   /**< Its standard error, for a machine; otherwise NAN. */
} tnt_spread;

/** Something that happened in a machine. This struct will not grow, and nor will the next. */
typedef struct tnt_event {
    int64_t tick;
    double position[3]; /**< A TNT's feet, a blast's centre, or a block's cell. */
    const char *block;  /**< That block's state, or NULL. */
} tnt_event;

typedef struct tnt_events {
    size_t count;
    const tnt_event *items; /**< In the game's order. */
} tnt_events;

/** What a machine did, from the press of its button. docs/machines.md describes it. */
typedef struct tnt_machine_log {
    tnt_events primed, explosions, landed;
    tnt_events changes; /**< Cells that end a tick otherwise than they began it. */
    tnt_events damage;  /**< For each blast that could break a block, the nearest. */
    bool has_target, is_hit;
    double miss; /**< NAN without a target or a projectile. */

    bool has_projectile; /**< If not, the fields below are zero, as is the flight's path. */
    tnt_projectile projectile;
    int64_t first_tick;    /**< In which it was lit, or began to fall. */
    double source[3];      /**< The cell of its dispenser, or of the block that it was. */
    double start[3];       /**< Its feet as the first blast pushed it. */
    int64_t total_charges; /**< The blasts that pushed it. */
    int64_t ticks;         /**< T: its moves from then on. */
    double range, apex;
} tnt_machine_log;

typedef struct tnt_flight {
    const tnt_shot *shot; /**< NULL for a scene or a machine. */
    size_t state_count;
    const tnt_state *states; /**< From tick 1. This struct will not grow. */
    size_t warning_count;
    const tnt_message *warnings;
    int64_t last_tick;       /**< Past the last state if sand or a pearl ended during a tick. */
    double last_position[3]; /**< The feet; for a pearl that hit, where its thrower arrives. */

    bool is_replay; /**< If not, the fields below are zero. */
    tnt_ending ending;
    double blast_centre[3];         /**< If it exploded. */
    const tnt_shot *formulas;       /**< What tnt_simulate says of it; NULL for a scene. */
    size_t cause_count;             /**< This many warnings, the first, say why the two differ. */
    const tnt_spread *spread;       /**< NULL unless asked for. */
    const tnt_machine_log *machine; /**< NULL unless it is one. The flight is its projectile's. */
} tnt_flight;

/** Runs the formulas forward on a design. `spec` must outlive the flight. */
TNT_API tnt_status tnt_simulate(const tnt_spec *spec, tnt_flight **flight, tnt_message *error);

/** Fires a design among its blocks, or a machine from its button, tick by tick as the game does.
 * `spec` must outlive the flight. */
TNT_API tnt_status tnt_replay(const tnt_spec *spec, tnt_flight **flight, tnt_message *error);

enum { TNT_MAX_SPREAD_SHOTS = 100000 };

/** As tnt_replay, and then `shots` more with random kicks along the spec's loose axes: from 1 to
 *  TNT_MAX_SPREAD_SHOTS, or fewer for a large design. The same `seed` gives the same spread.
 *  For a machine it also gives the kicks of the replay itself, and `shots` may be 0. */
TNT_API tnt_status tnt_replay_spread(const tnt_spec *spec, int64_t shots, uint64_t seed,
                                     tnt_flight **flight, tnt_message *error);

/** Entities among blocks, with no cannon implied. docs/replay.md describes its keys. */
typedef struct tnt_scene tnt_scene;

/** Takes text as tnt_spec_parse does. Succeeds with `*scene` NULL if the text is JSON of another
 *  kind, such as a spec. */
TNT_API tnt_status tnt_scene_parse(const char *text, size_t length, tnt_scene **scene,
                                   tnt_message *error);

/** Accepts NULL. */
TNT_API void tnt_scene_free(tnt_scene *scene);

/** As tnt_spec_set_terrain. */
TNT_API tnt_status tnt_scene_set_terrain(tnt_scene *scene, tnt_read_callback read, void *context,
                                         const char *at, tnt_message *error);

/** As tnt_spec_set, for "turn" and "mirror" alone: about the cell of the watched entity. */
TNT_API tnt_status tnt_scene_set(tnt_scene *scene, const char *setting, const char *value,
                                 tnt_message *error);

/** The flight is that of the scene's watched entity. */
TNT_API tnt_status tnt_scene_replay(const tnt_scene *scene, tnt_flight **flight,
                                    tnt_message *error);

/** Accepts NULL. */
TNT_API void tnt_flight_free(tnt_flight *flight);

/** The flight as JSON. NULL if memory ran out; free with tnt_text_free. */
TNT_API char *tnt_flight_json(const tnt_flight *flight);

TNT_END_DECLARATIONS

#endif
