#include "model/game.h"

const char *const TNT_PROJECTILE_NAMES[PROJECTILE_COUNT + 1] = {
#define PROJECTILE(constant, name, ending, size, eye, flight) [constant] = (name),
#include "model/projectiles.def"
#undef PROJECTILE
};

/* A constant with an F is a float in the game, and its rounding shows in the flight. */
static body_physics falling(game_release release)
{
    bool doubles = release >= RELEASE(1, 14, 0);
    return (body_physics){
        .gravity = doubles ? 0.04 : (double)0.04F,
        .drag = doubles && release < RELEASE(26, 2, 0) ? 0.98 : (double)0.98F,
        .order = GRAVITY_MOVE_DRAG,
    };
}

static body_physics thrown(game_release release)
{
    return (body_physics){
        .gravity = release >= RELEASE(1, 20, 5) ? 0.03 : (double)0.03F,
        .drag = (double)0.99F,
        .order = release >= RELEASE(1, 21, 2) ? GRAVITY_DRAG_MOVE : MOVE_DRAG_GRAVITY,
    };
}

body_physics tnt_game_physics(game_release release, tnt_projectile body)
{
    static const struct {
        body_physics (*flight)(game_release release);
        float eye_height;
    } BODIES[] = {
#define PROJECTILE(constant, name, ending, size, eye, flight) [constant] = {flight, (size) * (eye)},
#include "model/projectiles.def"
#undef PROJECTILE
    };
    body_physics physics = BODIES[body].flight(release);
    physics.eye_height = (double)BODIES[body].eye_height;
    return physics;
}
