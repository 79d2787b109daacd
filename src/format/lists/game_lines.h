/* Targets from the lines that the game, its map mods and chat write. */
#ifndef TNT_GAME_LINES_H
#define TNT_GAME_LINES_H

#include "format/lists/entry.h"
#include "format/places/game_forms.h"

/* Returns false for a line of any other kind. `*kind` is ENTRY_NONE for one that holds no target,
 * such as a waypoint file's preamble. */
bool tnt_read_game_line(slice line, vec3 origin, list_entry *entry, entry_kind *kind);

/* Reads a cell that holds a whole position: one such line, or just the numbers. */
tnt_status tnt_read_position_cell(slice cell, bool ends_with_height, vec3 origin,
                                  list_entry *entry);

/* Turns the target as written into the one to aim at, in `dimension`, which may be NULL. */
void tnt_entry_aim(list_entry *entry, const char *dimension, bool centre);

/* Whether the text is one such line, with a place in it. */
bool tnt_read_pasted_place(slice line, vec3 origin, tnt_target *place);

#endif
