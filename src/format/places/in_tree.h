/* Places at any depth of JSON or NBT. An object with coordinates is one, and so is a row of values.
 * Whatever holds them gives those that lack it a name and a dimension. */
#ifndef TNT_IN_TREE_H
#define TNT_IN_TREE_H

#include "format/nbt/read.h"
#include "format/places/dimensions.h"
#include "format/places/titles.h"

typedef struct {
    const cJSON *item; /* A place, or what stands among places and so should be one. */
    const cJSON *parts[TITLE_POSITION + 1]; /* Its members that hold coordinates, or NULL. */
    const cJSON *name;                      /* May be NULL. */
    const char *key;                        /* Stands in for the name. May be NULL. */
    dimension_set dimensions;
    bool is_waypoint; /* JourneyMap's. */
} found_place;

/* Appends a found_place for each to `found`; or, if there is none, one for `root` itself. */
void tnt_find_places(const cJSON *root, bool are_waypoints, text_buffer *found);

/* The tag's compounds, numbers and text, and the start of its lists. NULL if memory ran out. */
cJSON *tnt_tree_of_nbt(const nbt_tag *tag);

#endif
