/* The spec in memory, with every default filled in. */
#ifndef TNT_SPEC_H
#define TNT_SPEC_H

#include "machine/machine.h"
#include "model/flight.h"
#include "model/turning.h"
#include "spec/limits.h"
#include "spec/quantity.h"
#include "spec/repeaters.h"
#include "world/blocks.h"

#define DEFAULT_TOLERANCE 0.5
/* Nearer than this, the charge is inside the block that the projectile sits on. */
#define DEFAULT_MIN_DISTANCE 1.5

typedef enum {
    MINIMIZE_CHARGES,
    MINIMIZE_MISS,
    MINIMIZE_TICKS,
    MINIMIZE_CHANGES,
    MINIMIZE_APEX,
    MINIMIZE_SENSITIVITY
} objective;
extern const char *const TNT_OBJECTIVE_NAMES[];

typedef enum {
    DIMENSION_UNSTATED = -1,
    DIMENSION_OVERWORLD,
    DIMENSION_NETHER,
    DIMENSION_END
} world_dimension;
extern const char *const TNT_DIMENSION_NAMES[];

typedef enum {
    VARY_COUNT = 1,
    VARY_TICKS = 2,
    VARY_OFFSET = 4,
    VARY_ALL = 7,
    VARY_MOUNT = 8,
    VARY_STAGES = 16 /* Goes with VARY_TICKS, until T is given a range of its own. */
} vary_set;

/* The level axes on which no wall takes out a TNT's priming kick. */
enum { LOOSE_X = 1, LOOSE_Z = 2 };
extern const char *const TNT_LOOSE_NAMES[];

enum { MAX_FIT_ERRORS = 64 };

/* What calibration left unknown of a stack's push. The errors are independent, each one standard
 * error in size, and every stack's errors[i] is part of the same one. */
typedef struct {
    vec3 offset; /* As fitted. */
    size_t error_count;
    vec3 errors[MAX_FIT_ERRORS];
} stack_fit;

typedef struct {
    char *name;
    quantity count;
    quantity tick; /* In which it explodes. Its place is as of tick 1. */
    /* The stack's "place" is its offset, or its feet if the spec gives a position instead. */
    bool by_position;
    quantity place[AXES];
    span distance;           /* An end that is not given is NAN. */
    double exposure;         /* NAN if not given, or if it is a range without a `now`. */
    quantity exposure_range; /* For calibration; its ends are equal if there is none. */
    unsigned loose;
    size_t switch_count;
    int32_t *switches;
    char *heading_switches; /* NULL if not given. */
    stack_fit *fit;         /* NULL unless it was calibrated. */
} stack_spec;

typedef struct {
    size_t stack_count;
    size_t *stacks; /* Indices into the spec's stacks. */
} firing_mode;

/* These come from settings alone. */
typedef struct {
    bool is_searched;
    bool has_site; /* The projectile's cell. Without one, the mount among the blocks is tuned. */
    box3 moves;    /* The range of sites, counted from that cell, which is its top centre. */
    bool is_wired;
    bool all_blocks;
    uint64_t forbidden; /* A bit for each kind of piece. */
    vec3 built_at;      /* The projectile's feet before the search was asked for. */
} mount_question;

/* A schematic's file as it came, which is saved with the spec. */
typedef struct {
    vec3 corner;    /* Where the file's lowest corner is. */
    turning turned; /* About that cell. Terrain never is. */
    size_t length;
    char *bytes; /* NULL if there is none. */
} placed_file;

/* Where a cell of the file is in the world. */
static inline vec3 placed_cell(const placed_file *file, vec3 cell)
{
    return vec3_add(file->corner, turned_vector(file->turned, cell));
}

/* How settings have turned a spec or a scene since it was read. */
typedef struct {
    turning mirror, turn; /* As each was last set. */
    turning how;          /* Both together. */
    bool has_pivot;
    vec3 pivot;       /* A cell. */
    bool is_on_trial; /* It is a copy, to see whether this facing hits. */
} cannon_stance;

struct tnt_spec {
    tnt_spec_info info;
    warning_list *warnings; /* NULL unless it was imported or turned. */
    char *name, *notes, *schema;
    game_release game;   /* 0 if not given. */
    double blast_height; /* NAN if not given. */
    world_dimension dimension;
    vec3 velocity;
    unsigned loose; /* The projectile's. */
    block_set blocks;
    machine_inputs machine;
    int most_played;       /* The ticks that a machine is run for at most; 0 if not given. */
    placed_file terrain;   /* That blocks.land was made from. */
    placed_file schematic; /* That the machine was imported from, for export to write back. */
    size_t stack_count;
    stack_spec *stacks;
    double fit_scatter; /* In each coordinate of the calibrating shots, beyond their rounding. */
    size_t mode_count;  /* 0 if all stacks fire together. */
    firing_mode *modes;
    double max_charges; /* This and the heights are infinite if not given. */
    double floor, ceiling, ground;
    quantity ticks;
    bool has_ticks;         /* Rather than the default. */
    repeater_row repeaters; /* As built, from a setting; empty if not given. */
    mount_question mount;
    cannon_stance stance;
    char encoding[40]; /* Of the lists read with it, from a setting; empty if not given. */
    objective minimize;
    unsigned held; /* The vary_set of quantities that are kept at their `now`. */
};

/* A key path, returned by value so that it can stand in an argument list. */
typedef struct {
    char text[64];
} key_path;

quantity tnt_default_count(void);
quantity tnt_default_stage(void);
quantity tnt_default_ticks(tnt_projectile projectile);
quantity tnt_default_place(const tnt_spec *spec, const stack_spec *stack, int axis);

/* `range`, widened to include `now`, with its steps falling on `now`. */
quantity tnt_range_around(quantity range, double now);

/* Takes the name with or without "minecraft:". */
tnt_status tnt_dimension_parse(const char *name, const char *path, world_dimension *dimension,
                               tnt_message *error);

/* Replaces the stacks with `count` that have every default. */
tnt_status tnt_spec_reset_stacks(tnt_spec *spec, size_t count, tnt_message *error);

/* May outlive `spec`, and leaves out its warnings. Free `*copy` even if this fails. */
tnt_status tnt_spec_copy(const tnt_spec *spec, tnt_spec **copy, tnt_message *error);

/* Keeps a copy of the file that a machine was imported from. */
tnt_status tnt_spec_keep_source(tnt_spec *spec, const char *bytes, size_t length, vec3 corner,
                                tnt_message *error);

/* A stack that may be anywhere is taken to have the terrain dug away between it and the projectile,
 * unless the spec lists blocks of its own. Call it whenever such a stack may have appeared. */
void tnt_spec_expose_free_stacks(tnt_spec *spec);

/* Sets what `info` says of the blocks, of calibration and of stages. */
void tnt_spec_update_info(tnt_spec *spec);

/* Fails if the spec is staged, for a job that knows only one blast. `job` is its command or key. */
tnt_status tnt_spec_refuse_stages(const tnt_spec *spec, const char *job, tnt_message *error);

key_path tnt_stack_path(size_t stack, const char *key);
key_path tnt_place_path(const tnt_spec *spec, size_t stack, int axis);

static inline key_path place_path(const tnt_spec *spec, size_t stack)
{
    return tnt_stack_path(stack, spec->stacks[stack].by_position ? "position" : "offset");
}

static inline vec3 spec_start(const tnt_spec *spec)
{
    return vec3_load(spec->info.position);
}

static inline game_release spec_release(const tnt_spec *spec)
{
    return spec->game ? spec->game : DEFAULT_RELEASE;
}

static inline double spec_blast_height(const tnt_spec *spec)
{
    return isnan(spec->blast_height) ? GAME_BLAST_HEIGHT : spec->blast_height;
}

static inline double stack_exposure(const stack_spec *stack)
{
    return isnan(stack->exposure) ? 1 : stack->exposure;
}

static inline bool stack_is_continuous(const stack_spec *stack)
{
    return quantity_is_continuous(&stack->place[0]) || quantity_is_continuous(&stack->place[1]) ||
           quantity_is_continuous(&stack->place[2]);
}

/* Whether its projectile, stacks and T mean anything. */
static inline bool spec_has_design(const tnt_spec *spec)
{
    return !spec->info.is_machine || spec->info.is_wired;
}

static inline bool spec_is_fitted(const tnt_spec *spec)
{
    return spec->info.is_fitted;
}

static inline bool spec_has_terrain(const tnt_spec *spec)
{
    return has_blocks(&spec->blocks) || isfinite(spec->ground);
}

/* Whether shots are judged by their replay rather than by the formulas. */
static inline bool spec_is_replayed(const tnt_spec *spec)
{
    return spec_has_terrain(spec) || spec->info.is_staged;
}

/* Sand and pearls have no fuse. Over ground or among blocks their shot ends where they land or
 * strike, and T is only the time allowed for that. */
static inline bool ends_on_impact(const tnt_spec *spec)
{
    return spec->info.projectile != TNT_PRIMED_TNT && spec_has_terrain(spec);
}

/* The projectile's physics. A pearl needs the game's release. */
tnt_status tnt_spec_physics(const tnt_spec *spec, body_physics *physics, tnt_message *error);

vec3 tnt_place_to_offset(const tnt_spec *spec, const stack_spec *stack, vec3 place);
vec3 tnt_offset_to_feet(const tnt_spec *spec, vec3 offset);

/* The stack's place in the cannon as built. False if a component has no one value. */
bool tnt_stack_place_now(const stack_spec *stack, vec3 *place);

/* The range that the stack's distance keeps to. `ranged` says whether a component is a range. */
span tnt_stack_distance(const tnt_spec *spec, const stack_spec *stack, bool ranged);

#endif
