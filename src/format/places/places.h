/* Places as people, the game and its map mods write them: on a line, or in a tree of JSON. */
#ifndef TNT_PLACES_H
#define TNT_PLACES_H

#include "base/text.h"
#include "format/text/typed.h"
#include "spec/spec.h"

#include <cJSON.h>

/* The dimensions that a place is said to be in. Zeroed, it says nothing. A waypoint may show in
 * several. */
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

/* What a column's title, a key or a label says of its value. The axes come first, under their own
 * numbers. */
typedef enum {
    TITLE_POSITION = AXES, /* All the coordinates in one value. */
    TITLE_DIMENSION,
    TITLE_WORLD, /* A dimension, or else a server's world. */
    TITLE_NAME,
    TITLE_KINDS
} title_kind;

/* Of two titles of one kind, the higher rank wins. */
enum { RANK_NONE, RANK_LOOSE, RANK_EXACT };

typedef struct {
    int kind; /* An axis or a title_kind. */
    int rank;
} title_meaning;

title_meaning tnt_title_meaning(slice title);

static inline slice title_without_remark(slice title)
{
    return tnt_slice_trim(tnt_slice_take_until(&title, "("));
}

/* Whether a position's title, such as "Coords (X, Z, Y)", puts the height last. */
bool tnt_title_ends_with_height(slice title);

/* How a place's numbers are meant. */
typedef enum {
    PLACE_TYPED,   /* As they stand, unless --centre makes them a block's. */
    PLACE_EXACT,   /* The game's own, for an entity. */
    PLACE_BLOCK,   /* The target is the middle of that block's floor. */
    PLACE_WAYPOINT /* A block, with the Nether's x and z multiplied by 8. */
} place_form;

typedef struct {
    text_buffer name;
    tnt_target target; /* As written. */
    place_form form;
    dimension_set dimensions;
    tnt_message error; /* Why it could not be read. */
} named_place;

/* What a line or a row turns out to hold. After ROW_FATAL no later one can be read. */
typedef enum { ROW_NONE, ROW_TARGET, ROW_BAD, ROW_FATAL } row_kind;

static inline row_kind row_kind_of(tnt_status status)
{
    return status == TNT_OK ? ROW_TARGET : ROW_BAD;
}

/* Whether it starts as the lines of latest.log do, with the time in brackets. */
bool tnt_is_log_line(slice line);

/* Reads a line as the game, a map mod or chat writes it. Returns false for any other. `*kind` is
 * ROW_NONE for one that holds no target, such as a waypoint file's preamble. */
bool tnt_read_game_line(slice line, vec3 origin, named_place *place, row_kind *kind);

/* Reads a cell that holds a whole position: one such line, or just the numbers. */
tnt_status tnt_read_position_cell(slice cell, bool ends_with_height, vec3 origin,
                                  named_place *place);

/* Turns the target as written into the one to aim at, in `dimension`, which may be NULL. */
void tnt_place_aim(named_place *place, const char *dimension, bool centre);

/* Whether the text is one such line, with a place in it. */
bool tnt_read_pasted_place(slice line, vec3 origin, tnt_target *target);

typedef struct {
    const cJSON *item; /* A place, or what stands among places and so should be one. */
    const cJSON *parts[TITLE_POSITION + 1]; /* Its members that hold coordinates, or NULL. */
    const cJSON *name;                      /* May be NULL. */
    const char *key;                        /* Stands in for the name. May be NULL. */
    dimension_set dimensions;
    bool is_waypoint; /* JourneyMap's. */
} found_place;

/* Appends a found_place to `found` for each place at any depth; or, if there is none, one for
 * `root` itself. An object with coordinates is a place, and so is a row of values. Whatever holds
 * them gives those that lack it a name and a dimension. */
void tnt_find_places(const cJSON *root, bool are_waypoints, text_buffer *found);

#endif
