/* The formats that a design is exported in, and what their writers share. */
#ifndef TNT_FORMATS_H
#define TNT_FORMATS_H

#include "format/export/setup/setup.h"

/* A row gives the name, the first release that takes it, whether it is text, and what it sets up.
 * NAME.c holds its writer, tnt_write_NAME. Block states came in 1.13 and forceload in 1.13.2, but a
 * function may use that only from 1.14.4. */
#define EXPORT_FORMATS(FORMAT)                                                                     \
    FORMAT(scene, 0, true, SETUP_ENTITIES)                                                         \
    FORMAT(commands, RELEASE(1, 13, 2), true, SETUP_WORLD)                                         \
    FORMAT(datapack, RELEASE(1, 14, 4), false, SETUP_WORLD)                                        \
    FORMAT(schem, RELEASE(1, 13, 0), false, SETUP_CANNON)                                          \
    FORMAT(litematic, RELEASE(1, 13, 0), false, SETUP_CANNON)

/* A failed allocation may show only in `out`. */
typedef tnt_status export_writer(const shot_setup *setup, text_buffer *out, tnt_message *error);

#define DECLARE_WRITER(name, ...) export_writer tnt_write_##name;
EXPORT_FORMATS(DECLARE_WRITER)

/* From this release, a block state in NBT has "id" and "properties" for "Name" and "Properties". */
enum { STATES_HAVE_ID = RELEASE(26, 3, 0) };

/* script.c: the game's commands. */

enum {
    /* From this release a command can test a chunk, end a function and freeze the game. */
    CAN_WAIT_FOR_CHUNKS = RELEASE(1, 20, 3),
    BLIND_WAIT_TICKS = 200,
};

/* Each writes a line for every chunk. `action` is "add" or "remove". */
void tnt_script_forceload(const shot_setup *setup, const char *action, text_buffer *out);
void tnt_script_unless_loaded(const shot_setup *setup, const char *command, text_buffer *out);

void tnt_script_build(const shot_setup *setup, text_buffer *out);

/* These have to run in one tick. */
void tnt_script_summon(const shot_setup *setup, text_buffer *out);

/* placing.c: those for a machine. Unless it is placed quietly, it is placed empty and is loaded
 * once its redstone has settled. */

enum { SETTLING_TICKS = 200 };

void tnt_script_place(const shot_setup *setup, text_buffer *out);
void tnt_script_load(const shot_setup *setup, text_buffer *out);

/* pressing.c: those that work its buttons and levers. They do nothing if the switch is not there.
 */

typedef struct {
    cell_name cell;
    short_text name, face, facing;
    int held_ticks; /* 0 for a lever. */
} placed_switch;

bool tnt_find_switch(const shot_setup *setup, vec3 cell, placed_switch *found);

/* A button schedules the function named `letting_go`, which is to hold the other's commands. */
void tnt_script_press(const placed_switch *s, const char *letting_go, text_buffer *out);
void tnt_script_let_go(const placed_switch *s, text_buffer *out);

/* grid.c: the cannon as every schematic holds it. */

typedef struct {
    const shot_setup *setup;
    const schematic_region *region; /* Of the original, if this is written in its place. */
    box3 box;
    size_t volume;
    uint16_t *cells; /* Indices into the palette; x runs fastest, then z. */
    size_t palette_size;
    const char **palette; /* Air is first; or else the region's states are, and are NULL here. */
} grid;

static inline size_t kept_states(const grid *g)
{
    return g->region ? g->region->state_count : 0;
}

typedef struct {
    schematic_format format;
    void (*put_file)(text_buffer *nbt, const grid *g);
    void (*put_region)(text_buffer *nbt, const grid *g); /* The members of the region's `tag`. */
} grid_format;

tnt_status tnt_write_grid(const grid_format *format, const shot_setup *setup, text_buffer *out,
                          tnt_message *error);

/* For its `box`, with room for a state for each block. Release it even on failure. */
tnt_status tnt_grid_allocate(grid *g, tnt_message *error);
void tnt_grid_release(grid *g);

/* rewrite.c */

/* Whether the machine came from a file of this format, and has no block outside its regions. */
bool tnt_can_rewrite(const grid_format *format, const shot_setup *setup);
tnt_status tnt_rewrite(const grid_format *format, const shot_setup *setup, text_buffer *nbt,
                       tnt_message *error);

/* NULL outside the original's regions. */
const char *tnt_original_state(const shot_setup *setup, vec3 cell);

/* block_entities.c */

enum { MAX_STACKS_HELD = 9 };

typedef struct {
    const char *id; /* Safe in a command. */
    int count;
} item_stack;

/* Slot by slot. Returns how many there are. */
size_t tnt_load_of(const block *b, item_stack stacks[MAX_STACKS_HELD]);

typedef enum { BY_XYZ, BY_POS, BY_POS_WITH_DATA } entity_layout;

void tnt_put_block_entities(text_buffer *nbt, const char *name, entity_layout layout,
                            const grid *g);

/* archive.c: gzip and zip files that record neither the time nor the system. Each function empties
 * the `content` that it is given, and passes a failed allocation on to the output. */

void tnt_gzip(text_buffer *out, text_buffer *content);

typedef struct {
    text_buffer *out; /* Empty at first. */
    text_buffer directory;
    size_t count;
} zip_writer;

void tnt_zip_add(zip_writer *zip, const char *path, text_buffer *content);
void tnt_zip_finish(zip_writer *zip);

/* datapack.c. These too empty the text that they are given. */

#define FIRING_FOLDER "fire/"
#define CLEARING_FUNCTION "steps/clear"

typedef struct {
    char text[96];
} function_name;

function_name tnt_function_name(const char *folder, const char *name);
void tnt_add_description(zip_writer *zip, game_release game, const char *title);
void tnt_add_function(zip_writer *zip, game_release game, const char *name, text_buffer *text);

/* Adds `name` to FIRING_FOLDER, to build the shot and fire it. With `clears` it first runs
 * CLEARING_FUNCTION. */
tnt_status tnt_add_listed_shot(zip_writer *zip, const shot_setup *placing, const char *name,
                               bool clears, tnt_message *error);

/* export.c */

/* Refuses a kind that there is not, or that the spec's game does not take. */
tnt_status tnt_check_export(const tnt_spec *spec, const char *kind, tnt_message *error);

/* Empties `bytes` into a file that is not text. */
tnt_status tnt_export_of_bytes(text_buffer *bytes, tnt_export **file, tnt_message *error);

#endif
