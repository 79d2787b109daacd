/* The game's constants, and how its projectiles fly in each release. */
#ifndef TNT_GAME_H
#define TNT_GAME_H

#include "model/releases.h"

/* The blast centre above a charge's feet: a sixteenth of its height. */
#define GAME_BLAST_HEIGHT ((double)0.98F / 16)

/* Primed TNT hops for nine ticks, and has had 80 - T when the charges push it. */
#define LAST_SETTLED_TICK 71
#define FUSE_TICKS 80

typedef enum {
    GRAVITY_MOVE_DRAG, /* TNT and sand */
    MOVE_DRAG_GRAVITY, /* pearls to 1.21.1 */
    GRAVITY_DRAG_MOVE, /* pearls from 1.21.2 */
} tick_order;

typedef struct {
    double gravity;
    double drag;
    tick_order order;
    double eye_height; /* A blast pushes towards the eye, which for TNT is the feet. */
} body_physics;

static const struct {
    tnt_ending ending;
    float size;
} PROJECTILES[] = {
#define PROJECTILE(constant, name, ending, size, eye, flight) [constant] = {ending, size},
#include "model/projectiles.def"
#undef PROJECTILE
};
enum { PROJECTILE_COUNT = sizeof PROJECTILES / sizeof *PROJECTILES };

/* Such a projectile is a point, and ends on the first thing that it strikes. */
static inline bool is_thrown(tnt_projectile type)
{
    return PROJECTILES[type].ending == TNT_HIT;
}

/* Their names in files, in the order of tnt_projectile, and then NULL. */
extern const char *const TNT_PROJECTILE_NAMES[PROJECTILE_COUNT + 1];

body_physics tnt_game_physics(game_release release, tnt_projectile body);

#endif
