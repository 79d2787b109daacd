/* Entities among blocks, with no cannon implied. */
#ifndef TNT_SCENE_H
#define TNT_SCENE_H

#include "replay/firing.h"

enum { DEFAULT_SCENE_TICKS = 1000 };

typedef struct {
    tnt_projectile type;
    vec3 position, velocity;
    double count, fuse;
} scene_entity;

struct tnt_scene {
    game_release game; /* 0 if not given. */
    block_set blocks;
    placed_file terrain;
    double ground;
    double blast_height;
    size_t entity_count;
    scene_entity *entities;
    size_t watch;
    int ticks;
    cannon_stance stance;
};

#endif
