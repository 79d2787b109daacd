/* The forms in which the game and its map mods write a place on one line. */
#ifndef TNT_GAME_FORMS_H
#define TNT_GAME_FORMS_H

#include "format/places/in_text.h"

/* Whether it starts as the lines of latest.log do, with the time in brackets. */
bool tnt_is_log_line(slice line);

/* Returns the name of the line's form, for a message, or NULL if it has none that is known. */
const char *tnt_find_place(slice line, written_place *place);

#endif
