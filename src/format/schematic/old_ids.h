/* The blocks of 1.12 and earlier, by their numeric ids. */
#ifndef TNT_OLD_IDS_H
#define TNT_OLD_IDS_H

#include "format/schematic/formats.h"

/* The rest are mods'. */
enum { OLD_IDS = 256 };

/* What a block is to its neighbours: one of these, and any of the flags. */
typedef enum {
    OLD_PLAIN,
    OLD_DUST,
    OLD_REPEATER,
    OLD_COMPARATOR,
    OLD_OBSERVER,
    OLD_PISTON,
    OLD_FENCE,
    OLD_BRICK_FENCE,
    OLD_PANE,
    OLD_WALL,
    OLD_GATE,
    OLD_STAIRS,
    OLD_SLAB,
    OLD_TRAPDOOR,
    OLD_HOPPER,
    OLD_CHEST,
    OLD_TWO_HIGH,
    OLD_KIND_MASK = 0x1F,

    OLD_CUBE = 0x20,
    OLD_CONDUCTS = 0x40,
    OLD_SOLID = OLD_CUBE | OLD_CONDUCTS,
    OLD_SIGNAL = 0x80,
    OLD_SHUNS_FENCES = 0x100,
    OLD_POST = 0x200, /* It makes a wall under it raise its post. */
    OLD_POWERED = 0x400,
} old_trait;

unsigned tnt_old_traits(unsigned id);

/* What the old formats leave to a block's neighbours: OLD_JOIN_BITS that old_ids.def explains. */
enum { OLD_JOIN_BITS = 9 };
unsigned tnt_old_joins(const schematic_region *r, const int cell[AXES]);

/* Sets `out` to the state that a code and its joins stand for. */
void tnt_old_state(unsigned code, unsigned joins, text_buffer *out);

/* The code of a state that is spelt as in 1.12, or -1. Writes over `scratch`. */
int tnt_old_code(const char *state, text_buffer *scratch);

#endif
