/* The dimensions that a place is said to be in, under the names that people and mods give them. */
#ifndef TNT_DIMENSIONS_H
#define TNT_DIMENSIONS_H

#include "format/text/typed.h"
#include "spec/spec.h"

/* Zeroed, it says nothing. A waypoint may show in several. */
typedef struct {
    unsigned known;   /* A bit for each world_dimension. */
    unsigned home;    /* The bit of the one that it was made in, if that is told. */
    bool is_numbered; /* As they were before 1.16. */
    char other[48];   /* A mod's, or empty. */
} dimension_set;

/* The dimension that a word or a heading names, if any. A number is no name. */
world_dimension tnt_dimension_named(slice text);

/* Adds one name or number, or VoxelMap's "overworld#the_nether#". */
void tnt_dimensions_add(dimension_set *set, slice names);

/* The same, for text that may as well be something else, which is passed over. */
void tnt_dimensions_notice(dimension_set *set, slice text);

/* The name of `wanted` if that is in the set, else of the likeliest; NULL if it is empty. */
const char *tnt_dimensions_choose(const dimension_set *set, world_dimension wanted);

#endif
