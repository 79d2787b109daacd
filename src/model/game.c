#include "model/game.h"

const char *const TNT_PROJECTILE_NAMES[PROJECTILE_COUNT + 1] = {"tnt", "falling_block",
                                                                "ender_pearl"};

/* A constant with an F is a float in the game, and its rounding shows in the flight. */
body_physics tnt_game_physics(game_release release, tnt_projectile body)
{
    if (body == TNT_ENDER_PEARL)
        return (body_physics){
            .gravity = release >= RELEASE(1, 20, 5) ? 0.03 : (double)0.03F,
            .drag = (double)0.99F,
            .order = release >= RELEASE(1, 21, 2) ? GRAVITY_DRAG_MOVE : MOVE_DRAG_GRAVITY,
            .eye_height = (double)(0.25F * 0.85F),
        };
    bool doubles = release >= RELEASE(1, 14, 0);
    return (body_physics){
        .gravity = doubles ? 0.04 : (double)0.04F,
        .drag = doubles && release < RELEASE(26, 2, 0) ? 0.98 : (double)0.98F,
        .order = GRAVITY_MOVE_DRAG,
        .eye_height = body == TNT_FALLING_BLOCK ? (double)(0.98F * 0.85F) : 0,
    };
}
