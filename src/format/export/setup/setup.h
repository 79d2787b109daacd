/* What must be done to a world for a design to fire in it, given that a file can carry only blocks,
 * entities and commands. */
#ifndef TNT_SETUP_H
#define TNT_SETUP_H

#include "format/schematic/schematic.h"
#include "replay/record.h"
#include "replay/scene.h"

enum { MAX_CHUNKS = 2048 };
#define MAX_SITE_SIDE 256
#define NO_CELLS ((box3){{{INFINITY, INFINITY, INFINITY}}, {{-INFINITY, -INFINITY, -INFINITY}}})

/* From this release a command can set a block without its neighbours noticing. */
enum { PLACES_QUIETLY = RELEASE(1, 21, 5) };

/* How much a format sets up. */
typedef enum {
    SETUP_ENTITIES,
    SETUP_CANNON, /* Also the cannon's own blocks. */
    SETUP_WORLD,  /* Also the scenery, lanes and chunks, all within the limits of commands. */
} setup_scope;

typedef enum { SET_SUPPORT, SET_DRY, SET_WET } setting_turn;

typedef struct {
    vec3 cell;
    char *state; /* Only a name and properties, so it is safe in a command. */
    setting_turn turn;
    bool is_scenery; /* It stands for what the world has there, and must not replace that. */
    const block *listed;
} placed_block;

typedef struct {
    int32_t x, z; /* Of its lowest block. */
} chunk;

typedef struct {
    const tnt_spec *spec;
    warning_list *warnings;
    game_release game;
    int data_version;
    schematic original; /* That a machine was imported from; it has no regions if there is none. */
    char title[MAX_NAME_BYTES + 1]; /* One line, which Java's UTF-8 spells as everyone's does. */

    size_t entity_count;
    scene_entity *entities; /* The stacks that fire, and then the projectile. */
    vec3 *seats;            /* Where each is meant to be as the charges explode. */
    double charge_count;
    int ticks;             /* T, or the later tick in which sand lands or a pearl strikes. */
    flight_record *played; /* Up to T. */

    size_t block_count;
    placed_block *blocks; /* Without air, in an order in which they can be set. */
    box3 cells;           /* Around those that are not scenery. */

    size_t chunk_count;
    chunk chunks[MAX_CHUNKS];
    int loaded_ticks; /* From the summons. */
} shot_setup;

/* Warns if the shot will not go as the design says. Release `setup` even if this fails. */
tnt_status tnt_setup_init(shot_setup *setup, const tnt_spec *spec, setup_scope scope,
                          warning_list *warnings, tnt_message *error);
void tnt_setup_release(shot_setup *setup);

const char *tnt_cannon_name(const tnt_spec *spec);

/* As much of `name` as a setup's title can hold. */
void tnt_copy_title(char title[MAX_NAME_BYTES + 1], const char *name);

/* Its steps, in order. */
tnt_status tnt_choose_summons(shot_setup *setup, tnt_message *error);
tnt_status tnt_set_up_machine(shot_setup *setup, setup_scope scope,
                              tnt_message *error); /* Or this. */
tnt_status tnt_order_blocks(shot_setup *setup, setup_scope scope, tnt_message *error);
tnt_status tnt_find_chunks(shot_setup *setup, tnt_message *error);

/* Adds the chunks that a machine's shots fly through, and sets for how long they are needed. */
tnt_status tnt_follow_machine(shot_setup *setup, tnt_message *error);

/* Writes the commands that clear the lanes. */
void tnt_clear_lanes(const shot_setup *setup, text_buffer *out);

/* Each box below holds the least and the greatest cell on each axis, and is upside down if there is
 * none. */

/* Around the projectile and the charges as they explode, and the blocks that seat them. */
box3 tnt_mount_cells(const shot_setup *setup);

/* Around the mount's blocks, or else the nearest block, and those built on to them. */
box3 tnt_cannon_cells(const shot_setup *setup);

/* Around a wired design's TNT, and all the blocks that are built on to its mount. */
box3 tnt_wired_cells(const tnt_spec *spec);

/* No lane is outside these cells. */
box3 tnt_lane_bounds(const shot_setup *setup);

tnt_status tnt_check_site_size(const box3 *cells, const char *path, tnt_message *error);

static inline bool places_quietly(const shot_setup *setup)
{
    return setup->game >= PLACES_QUIETLY;
}

/* Whether it is known to be from 1.13 or later. */
static inline bool has_dated_original(const shot_setup *setup)
{
    return setup->original.data_version >= FIRST_FLAT_DATA_VERSION;
}

static inline bool cells_hold(const box3 *cells, vec3 cell)
{
    for (int axis = 0; axis < AXES; axis++)
        if (cell.axis[axis] < cells->lo.axis[axis] || cell.axis[axis] > cells->hi.axis[axis])
            return false;
    return true;
}

static inline vec3 cells_size(const box3 *cells)
{
    return vec3_add(vec3_sub(cells->hi, cells->lo), vec3_of(1, 1, 1));
}

/* x runs fastest, then z. */
static inline size_t cell_index(const box3 *cells, vec3 cell)
{
    vec3 size = cells_size(cells);
    vec3 at = vec3_sub(cell, cells->lo);
    return (size_t)(at.x + size.x * (at.z + size.z * at.y));
}

#endif
