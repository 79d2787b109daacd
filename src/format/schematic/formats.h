/* The reader of each format, and what they share. */
#ifndef TNT_SCHEMATIC_FORMATS_H
#define TNT_SCHEMATIC_FORMATS_H

#include "format/schematic/schematic.h"
#include "world/catalogue.h"

/* For formats that imply a release. */
enum { DATA_VERSION_1_12 = 1343, DATA_VERSION_1_13 = 1631 };

/* `key` is the file's name for what is wrong. */
#define DAMAGED(error, key) FAIL(error, damaged_schematic, NULL, key)

tnt_status tnt_read_litematic(schematic *s, tnt_message *error);
tnt_status tnt_read_sponge(schematic *s, nbt_tag body, tnt_message *error);
tnt_status tnt_read_structure(schematic *s, tnt_message *error);
tnt_status tnt_read_mcedit(schematic *s, nbt_tag body, tnt_message *error);

/* unpack.c */
tnt_status tnt_schematic_unpack(slice file, text_buffer *nbt, tnt_message *error);

/* region.c */

static inline vec3 cell_of(const int at[AXES])
{
    return vec3_of(at[AXIS_X], at[AXIS_Y], at[AXIS_Z]);
}

/* A whole number that could be a coordinate or a version; else `otherwise`. */
int tnt_whole_member(nbt_tag compound, const char *name, int otherwise);

/* A list or an array of three numbers, or a compound with x, y and z; rounded down. */
bool tnt_read_triple(nbt_tag tag, int triple[AXES]);

/* Adds a region whose cells are all 0. */
tnt_status tnt_region_add(schematic *s, nbt_tag tag, const int size[AXES], schematic_region **added,
                          tnt_message *error);

/* The same for a compound with a Width, a Height and a Length. */
tnt_status tnt_region_add_measured(schematic *s, nbt_tag body, schematic_region **added,
                                   tnt_message *error);

/* contents.c. These come after the region's cells and palette. */

/* Notes a block entity, if it is a dispenser or holds items. `cell` is within the region. */
tnt_status tnt_read_container(schematic *s, schematic_region *r, nbt_tag cell, nbt_tag contents,
                              tnt_message *error);

/* Notes an entity, if it could touch a shot. Its `position` is measured from `origin`. */
void tnt_read_entity(schematic *s, nbt_tag id, nbt_tag position, vec3 origin);

/* Those of a WorldEdit file, which counts from the region or else from the world's origin. */
void tnt_read_worldedit_entities(schematic *s, nbt_tag list, const char *id_key,
                                 const int world_corner[AXES]);

/* palette.c */

/* Gives the region a palette of `count` states that are NULL. */
tnt_status tnt_palette_make(schematic *s, schematic_region *r, size_t count, tnt_message *error);
void tnt_palette_release(schematic_region *r);

/* Sets a state to an upgraded copy of `written`. */
tnt_status tnt_palette_set(const schematic *s, char **state, slice written, tnt_message *error);

/* Reads a list of compounds, and adds "air" if `adds_air`. */
tnt_status tnt_palette_read(schematic *s, schematic_region *r, nbt_tag list, bool adds_air,
                            tnt_message *error);

/* upgrade.c */
void tnt_upgrade_state(block_state *state, int data_version);

/* flatten.c */

/* A cell's code is its id, and then its data value. */
enum { OLD_DATA_BITS = 4, OLD_DATA_MASK = 15 };

/* Replaces cells that hold codes with indices into a new palette. */
tnt_status tnt_flatten_region(schematic *s, schematic_region *r, tnt_message *error);

/* The same for a region whose palette has the names of 1.12. Does nothing to a later one. */
tnt_status tnt_flatten_named_region(schematic *s, schematic_region *r, tnt_message *error);

#endif
