/* Lines that the game and its map mods write: F3+C, F3+I, the F3 screen, Xaero and VoxelMap. */
#ifndef TNT_GAME_LINES_H
#define TNT_GAME_LINES_H

#include "format/lists/entry.h"

/* Whether it starts as the lines of latest.log do, with the time in brackets. */
bool tnt_is_log_line(slice line);

/* Returns false for a line of any other kind. `*kind` is ENTRY_NONE for one that holds no target,
 * such as the rest of a log or a waypoint file's preamble. */
bool tnt_read_game_line(slice line, vec3 origin, list_entry *entry, entry_kind *kind);

/* Whether the text is one such line, with a place in it. */
bool tnt_read_pasted_place(slice line, vec3 origin, tnt_target *place);

#endif
