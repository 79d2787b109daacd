/* Block states. A level makes each once, so two are the same if their addresses are. */
#ifndef TNT_STATES_H
#define TNT_STATES_H

#include "world/blocks.h"

/* In the game's order, so that opposites differ in the last bit. */
typedef enum { DOWN, UP, NORTH, SOUTH, WEST, EAST, DIRECTIONS } direction;

/* The properties that parts read. make_kinds.py takes their names from here. */
typedef enum {
    P_DOWN, /* The sides come first, so that a direction names its property. */
    P_UP,
    P_NORTH,
    P_SOUTH,
    P_WEST,
    P_EAST,
    P_ATTACHMENT,
    P_BITES,
    P_BOTTOM,
    P_DELAY,
    P_DISTANCE,
    P_ENABLED,
    P_EXTENDED,
    P_FACE,
    P_FACING,
    P_HALF,
    P_HANGING,
    P_IN_WALL,
    P_INSTRUMENT,
    P_LAYERS,
    P_LEVEL,
    P_LIT,
    P_LOCKED,
    P_MODE,
    P_OPEN,
    P_POWER,
    P_POWERED,
    P_SHAPE,
    P_SHORT,
    P_SNOWY,
    P_TRIGGERED,
    P_TYPE,
    P_WATERLOGGED,
    P_OTHER,
} property;

/* A value is a number, a truth, a direction, or one of these words. make_kinds.py numbers the rest.
 */
typedef enum {
    V_NONE = DIRECTIONS,
    V_SIDE,
    V_LOW,
    V_TALL,
    V_FLOOR,
    V_WALL,
    V_CEILING,
    V_SINGLE_WALL,
    V_DOUBLE_WALL,
    V_TOP,
    V_BOTTOM,
    V_DOUBLE,
    V_UPPER,
    V_LOWER,
    V_NORMAL,
    V_STICKY,
    V_COMPARE,
    V_SUBTRACT,
    V_STRAIGHT,
    V_INNER_LEFT,
    V_INNER_RIGHT,
    V_OUTER_LEFT,
    V_OUTER_RIGHT,
    V_HARP,
    V_OTHERS,
} property_word;

/* Bit numbers of a state's traits. The first six say which faces are sturdy all over. */
typedef enum {
    HOLDS_CENTRE_BELOW = DIRECTIONS, /* Enough of a face for a torch or a lantern. */
    HOLDS_CENTRE_ABOVE,
    HOLDS_RIM_ABOVE, /* Enough for a repeater or a rail. */
    CONDUCTS,
    IS_AIR,
    IS_SOLID, /* The game's rough sense, by which signs stand. */
    BLOCKS_MOTION,
    IS_FULL_CUBE,
    IS_REPLACEABLE,
    IS_UNBREAKABLE,
    HAS_BLOCK_ENTITY,
    IS_SIGNAL_SOURCE,
    HAS_READING,    /* For a comparator. */
    CONTAINS_WATER, /* Can be waterlogged, or is a plant that lives in water. */
    ADMITS_WATER, /* Water may enter its cell: to log it if it contains water, else to break it. */
    SHUNS_FENCES,
    RAISES_WALL_POST,
    SOUNDS_FROM_ABOVE, /* A head, which gives a note block under it its instrument. */
} trait;

typedef enum { PUSH_NORMAL, PUSH_DESTROY, PUSH_BLOCK, PUSH_IGNORE, PUSH_ONLY } push_reaction;

/* What all the states of one block share. */
typedef struct {
    const char *name;   /* Without "minecraft:". */
    const char *family; /* As in data/block-kinds.json. */
    push_reaction push;
    uint8_t instrument;
    uint16_t first_property, property_count; /* In the tables of kinds.c. */
    uint16_t first_traits;
} block_kind;

typedef struct {
    const block_kind *kind;
    const struct part *part; /* Never NULL. */
    uint32_t traits;
    uint8_t values[P_OTHER + 1]; /* By property; 0 for one that it lacks. */
    block block; /* Its shapes, and in `state` its full name. Its cell and items mean nothing. */
    struct kind_states *siblings;
    size_t index; /* Among them. */
} state;

static inline bool state_has(const state *s, trait t)
{
    return s->traits >> t & 1;
}

static inline direction opposite(direction d)
{
    return (direction)(d ^ 1);
}

static inline bool is_level_direction(direction d)
{
    return d > UP;
}

static inline int axis_of(direction d)
{
    return d <= UP ? AXIS_Y : d <= SOUTH ? AXIS_Z : AXIS_X;
}

/* Seen from above. */
static inline direction clockwise(direction d)
{
    return d == NORTH ? EAST : d == EAST ? SOUTH : d == SOUTH ? WEST : NORTH;
}

static inline direction facing_of(const state *s)
{
    return (direction)s->values[P_FACING];
}

#endif
