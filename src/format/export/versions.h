/* The numbers by which the game's files name a release. Both are for 1.13 and later. */
#ifndef TNT_VERSIONS_H
#define TNT_VERSIONS_H

#include "model/game.h"

int tnt_data_version(game_release release);
int tnt_pack_format(game_release release);

#endif
