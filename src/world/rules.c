#include "world/rules.h"

game_rules tnt_game_rules(game_release release)
{
#define FROM(major, minor, patch) (release >= RELEASE(major, minor, patch))
    game_rules rules = {
        .release = release,
        .ground_friction = FROM(1, 14, 0) ? 0.7 : (double)0.7F,
        .fuse_grace = FROM(1, 9, 0) ? 0 : 1,
        .sand_needs_block = FROM(1, 9, 0) && !FROM(1, 14, 0),
        .exact_collision = !FROM(1, 13, 0),
        .sorts_axes = FROM(1, 14, 0),
        .drops_tiny_moves = FROM(1, 14, 0),
        .allows_tiny_free_moves = FROM(1, 21, 2),
        .has_one_axis_moves = FROM(1, 14, 0) && !FROM(1, 18, 0),
        .box_is_primary = !FROM(1, 17, 0),
        .forgives_tiny_stops = FROM(1, 18, 2),
        .corner_keeps_x = FROM(1, 14, 0) && !FROM(1, 18, 2),
        .walks_cells = FROM(1, 14, 0),
        .blasts_see_outlines = !FROM(1, 16, 0),
        .pearls_see_outlines = !FROM(1, 16, 2),
        .float_distances = !FROM(1, 17, 0),
        .float_fractions = !FROM(1, 18, 2),
        .pearl_margin_grows = FROM(1, 21, 6),
        .tracks_support = FROM(1, 20, 0),
        .sweeps_inside_blocks = FROM(1, 21, 2),
        .sand_start_height = FROM(1, 9, 0) && !FROM(1, 18, 2) ? (double)((1 - 0.98F) / 2) : 0,
        .least_push_length = FROM(1, 21, 9) ? (double)1e-5F : 0,
        .world_bottom = FROM(1, 18, 0) ? -64 : 0,
        .world_top = FROM(1, 18, 0) ? 320 : 256,
    };
#undef FROM
    for (int body = 0; body < PROJECTILE_COUNT; body++)
        rules.bodies[body] = tnt_game_physics(release, (tnt_projectile)body);
    return rules;
}
