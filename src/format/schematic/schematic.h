/* A schematic in memory, whatever format it came in. */
#ifndef TNT_SCHEMATIC_H
#define TNT_SCHEMATIC_H

#include "format/nbt/nbt.h"
#include "world/blocks.h"

enum {
    MAX_SCHEMATIC_BYTES = 64 << 20, /* Packed, and unpacked too. */
    MAX_SCHEMATIC_STATES = 65535,   /* Likewise. */
    MAX_SCHEMATIC_REGIONS = 256,
    MAX_SCHEMATIC_CONTAINERS = 100000,
    MAX_SCHEMATIC_VALUES = 1 << 23, /* Of NBT, where a list of numbers counts as one. */
    MOST_ENTITIES_NAMED = 5,
    FULL_DISPENSER = 9 * 64,
    FIRST_FLAT_DATA_VERSION = 1451, /* Just before 1.13, which renamed nearly every block. */
};
#define MAX_SCHEMATIC_CELLS (1 << 24) /* In all its regions. */

/* A byte beside a dispenser's `Items` that keeps it from being filled on import. The game ignores
 * it. */
#define STAYS_EMPTY_KEY "tntsolve:stays_empty"

typedef enum { LITEMATIC, SPONGE_SCHEM, STRUCTURE_NBT, MCEDIT_SCHEMATIC } schematic_format;

/* A dispenser, or a block with items, that has an entry in the file. */
typedef struct {
    size_t index; /* Of its cell in the region. */
    int tnt;
    char *other_item; /* The name of something else that it holds, or NULL. */
    bool stays_empty;
    nbt_tag tag; /* The compound that has its `Items`, or would. */
} schematic_container;

typedef struct {
    int corner[AXES]; /* The lowest, from the lowest of the whole schematic. */
    int size[AXES];   /* Above 0. */
    uint16_t *cells;  /* Indices into the palette, in the order of region_index. */
    /* In the file's order unless it has_old_names, and under the newest names. None is NULL or has
     * "minecraft:". A structure's has one more at its end, "air", for the cells that it omits. */
    size_t state_count;
    char **palette;
    size_t container_count;
    schematic_container *containers; /* By index. */
    nbt_tag tag;                     /* The compound that has its palette and its cells. */
} schematic_region;

typedef struct {
    short_text name; /* Without "minecraft:". */
    vec3 cell;       /* From the lowest corner. */
} schematic_entity;

typedef struct {
    schematic_format format;
    int version;      /* The format's own, or 0. */
    int data_version; /* 0 if neither the file nor its format says. */
    text_buffer nbt;  /* The whole file, unpacked. Every tag points into it. */
    nbt_tag root;
    int size[AXES]; /* Of the box around the regions. */
    size_t region_count;
    schematic_region *regions; /* Where they overlap, the last that is not air counts. */
    size_t container_count;
    size_t entity_count; /* Of those that could touch a shot, such as boats. */
    schematic_entity entities[MOST_ENTITIES_NAMED];
    bool has_pending_ticks; /* It was saved while its redstone ran. */
} schematic;

/* Reads a file, packed or not; `nbt` of one schematic reads as the same one again. Release it even
 * on failure. */
tnt_status tnt_schematic_read(slice file, schematic *s, tnt_message *error);
void tnt_schematic_release(schematic *s);

/* Reads to the end, or to a little past MAX_SCHEMATIC_BYTES, and adds that to `file`. */
tnt_status tnt_schematic_load(tnt_read_callback read, void *context, text_buffer *file,
                              tnt_message *error);

/* Gives `b` a copy of a palette's state, and describes it as tnt_catalogue_describe_part does. A
 * block that is not known becomes a full one, and sets `*is_unknown`. */
tnt_status tnt_schematic_describe(const char *state, block *b, bool *is_unknown,
                                  tnt_message *error);

/* Whether the file has the ids or names of 1.12 or earlier. */
static inline bool has_old_names(const schematic *s)
{
    return s->data_version > 0 && s->data_version < FIRST_FLAT_DATA_VERSION;
}

/* Whether a palette's state is one of that block's. */
static inline bool state_is(const char *state, const char *name)
{
    return strcspn(state, "[") == strlen(name) && slice_starts(slice_of(state), name);
}

static inline size_t region_volume(const schematic_region *r)
{
    return (size_t)r->size[AXIS_X] * (size_t)r->size[AXIS_Y] * (size_t)r->size[AXIS_Z];
}

/* From the region's own corner. */
static inline size_t region_index(const schematic_region *r, int x, int y, int z)
{
    return ((size_t)y * (size_t)r->size[AXIS_Z] + (size_t)z) * (size_t)r->size[AXIS_X] + (size_t)x;
}

/* The same for a cell that may lie outside it; false if it does. */
bool tnt_region_find(const schematic_region *r, const int cell[AXES], size_t *index);

/* The cell of an index, from the lowest corner of the whole schematic. */
static inline vec3 region_cell(const schematic_region *r, size_t index)
{
    int row = (int)index / r->size[AXIS_X];
    int layer = row / r->size[AXIS_Z];
    return vec3_of(r->corner[AXIS_X] + (int)index % r->size[AXIS_X], r->corner[AXIS_Y] + layer,
                   r->corner[AXIS_Z] + row % r->size[AXIS_Z]);
}

#endif
