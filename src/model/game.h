/* Java Edition releases, and the constants that differ between them. */
#ifndef TNT_GAME_H
#define TNT_GAME_H

#include "base/message.h"

/* Later releases have larger numbers. */
typedef int game_release;
#define RELEASE(major, minor, patch) ((major)*10000 + (minor)*100 + (patch))

/* The release whose physics are the published formulas. */
enum { DEFAULT_RELEASE = RELEASE(1, 21, 10) };

/* The blast centre above a charge's feet: a sixteenth of its height. */
#define GAME_BLAST_HEIGHT ((double)0.98F / 16)

enum {
    FUSE_TICKS = 80,
    /* Primed TNT hops for nine ticks, and has had 80 - T when the charges push it. */
    LAST_SETTLED_TICK = 71,
};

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

/* The projectiles' names in files, in the order of tnt_projectile. */
extern const char *const TNT_PROJECTILE_NAMES[];

tnt_status tnt_game_parse(const char *name, const char *path, game_release *release,
                          tnt_message *error);
number_text tnt_game_name(game_release release);
body_physics tnt_game_physics(game_release release, tnt_projectile body);

#endif
