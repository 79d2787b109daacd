/* The blocks that hold a shot's TNT in place. docs/build.md says how a mount works. */
#ifndef TNTSOLVE_MOUNT_H
#define TNTSOLVE_MOUNT_H

#include <tntsolve/base.h>

TNT_BEGIN_DECLARATIONS

typedef enum tnt_block_role {
    TNT_ROLE_FLOOR,
    TNT_ROLE_WALL, /**< What the TNT is shoved against. */
    TNT_ROLE_PISTON,
    TNT_ROLE_CARRIED, /**< The full block on a piston's face. */
    TNT_ROLE_SUPPORT, /**< Holds another block up, or in its shape. */
    TNT_ROLE_WATER,
    TNT_ROLE_DAM,
    TNT_ROLE_SHIELD, /**< Lowers the exposure. */
    TNT_ROLE_SPARE,  /**< Left over from the mount before it was tuned. */
    /* The rest are in wired cannons only. */
    TNT_ROLE_DISPENSER,
    TNT_ROLE_GUIDE,  /**< Keeps falling TNT in its column. */
    TNT_ROLE_WIRING, /**< Dust, repeaters, comparators and the button, and what they stand on. */
    TNT_ROLE_DELAY,  /**< A repeater of the row that sets T. */
} tnt_block_role;

typedef struct tnt_block {
    int32_t cell[3];   /**< In the world. */
    const char *state; /**< As the game's commands write it. */
    tnt_block_role role;
    bool holds_projectile; /**< Rather than the charges. */
    int tnt;               /**< What a dispenser holds. */
} tnt_block;

/** The game ticks for which each of a seat's pistons is powered. */
enum { TNT_PISTON_PULSE = 4 };

/** A mount's exposure is a whole number of these. */
#define TNT_EXPOSURE_RAYS 27

/** How TNT gets to its place. */
typedef struct tnt_seat {
    int32_t primed[3];    /**< The cell in which it is lit. */
    int shove_x, shove_z; /**< Which way each piston pushes it, x first: 1 or -1. */
    /** Game ticks from lighting it to powering the first piston. The second follows as the
     *  first's TNT_PISTON_PULSE ends. */
    int first_shove;
} tnt_seat;

/** How a wired cannon is fired. Its times are in game ticks from the press. */
typedef struct tnt_wiring {
    int32_t button[3];
    int shots;       /**< That one filling of the dispensers lasts. */
    int launch_tick; /**< When the charges explode. */
    int ready_tick;  /**< From when it fires again. An earlier press does nothing but put that off.
                      */
} tnt_wiring;

typedef struct tnt_mount {
    size_t block_count;
    const tnt_block *const *blocks; /**< From the bottom up. */
    const tnt_seat *projectile;
    const tnt_seat *charges;
    double exposure; /**< What the blocks leave of the blast, from 0 to 1. */
    /** NULL unless it is wired. `blocks` are then the whole cannon. */
    const tnt_wiring *wiring;
    int32_t site[3];      /**< The cell that holds the projectile's feet. */
    bool site_was_chosen; /**< From a range. */
} tnt_mount;

enum { TNT_BLOCK_NAME_SIZE = 208 };

/** A block state for people to read: without "minecraft:", or the properties that are off or
 *  plain. */
TNT_API void tnt_block_name(const char *state, char name[TNT_BLOCK_NAME_SIZE]);

TNT_END_DECLARATIONS

#endif
