/* The Java Edition releases that are known, and the numbers by which the game's files name them. */
#ifndef TNT_RELEASES_H
#define TNT_RELEASES_H

#include "base/message.h"

/* Later releases have larger numbers. */
typedef int game_release;
#define RELEASE(major, minor, patch) ((major)*10000 + (minor)*100 + (patch))

/* The release whose physics are the published formulas. */
enum { DEFAULT_RELEASE = RELEASE(1, 21, 10) };

tnt_status tnt_game_parse(const char *name, const char *path, game_release *release,
                          tnt_message *error);
number_text tnt_game_name(game_release release);

/* Both are for 1.13 and later. */
int tnt_data_version(game_release release);
int tnt_pack_format(game_release release);

/* The first release from 1.13 on whose data version is at least this; else the newest. */
game_release tnt_release_of_data(int data_version);

#endif
