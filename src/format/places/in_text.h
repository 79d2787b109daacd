/* Coordinates amid other words, as chat has them. */
#ifndef TNT_IN_TEXT_H
#define TNT_IN_TEXT_H

#include "format/places/dimensions.h"

/* How a place's numbers are meant. */
typedef enum {
    PLACE_TYPED,   /* As they stand, unless --centre makes them a block's. */
    PLACE_EXACT,   /* The game's own, for an entity. */
    PLACE_BLOCK,   /* The target is the middle of that block's floor. */
    PLACE_WAYPOINT /* A block, with the Nether's x and z multiplied by 8. */
} place_form;

/* The parts of a line. An empty y is any height. */
typedef struct {
    slice name;
    slice axes[AXES];
    place_form form;
    dimension_set dimensions;
} written_place;

/* "Mill x: 240 y: 66 z: 90", "X=310 Z=-75", or the [name:"Mill", x:240, z:90, dim:0] that map mods
 * share. Without `words_are_name`, only a label gives the name. */
bool tnt_find_labelled_place(slice line, bool words_are_name, written_place *place);

/* The answer to /locate, in any language. */
bool tnt_find_located_place(slice line, written_place *place);

#endif
