/* What the game does differently from one release to another, beyond its constants. */
#ifndef TNT_RULES_H
#define TNT_RULES_H

#include "model/game.h"

/* The margin in the game's geometry. */
#define EPSILON 1e-7

/* The ticks that a falling block lasts, within the world's height and outside it. */
enum { SAND_LIFE = 600, SAND_LIFE_OUTSIDE = 100 };

typedef struct {
    game_release release;
    body_physics bodies[PROJECTILE_COUNT];
    double ground_friction;

    int fuse_grace;        /* Ticks that TNT lives on after its fuse reads 0. */
    bool sand_needs_block; /* Sand on a fence's top, in an empty cell, does not land. */
    bool exact_collision;  /* No margin anywhere. */
    bool sorts_axes;       /* The faster level axis moves first. */
    bool drops_tiny_moves;
    bool allows_tiny_free_moves;
    bool has_one_axis_moves;  /* A move along one axis takes a path of its own. */
    bool box_is_primary;      /* The position follows the box, and not the other way. */
    bool forgives_tiny_stops; /* A stop that shortens a move by very little keeps the velocity. */
    bool corner_keeps_x;      /* Stopped on both level axes, only z loses its velocity. */
    bool walks_cells;         /* How a ray finds the cells that it crosses. */
    bool blasts_see_outlines; /* Rather than collision boxes. */
    bool pearls_see_outlines;
    bool float_distances;
    bool float_fractions;
    bool pearl_margin_grows;
    bool tracks_support; /* The floor is the block that holds it, not the one under its middle. */
    bool sweeps_inside_blocks; /* Cobwebs and the like act all along a move, not just at its end. */
    double sand_start_height;  /* Above its cell's floor. */
    double least_push_length;
    double world_bottom, world_top;
} game_rules;

game_rules tnt_game_rules(game_release release);

#endif
