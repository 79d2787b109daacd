/* What a column's title, a key or a label says of its value. */
#ifndef TNT_TITLES_H
#define TNT_TITLES_H

#include "format/text/typed.h"

/* The axes come first, under their own numbers. */
typedef enum {
    TITLE_POSITION = AXES, /* All the coordinates in one value. */
    TITLE_DIMENSION,
    TITLE_WORLD, /* A dimension, or else a server's world. */
    TITLE_NAME,
    TITLE_KINDS
} title_kind;

/* Of two titles of one kind, the higher rank wins. */
enum { RANK_NONE, RANK_LOOSE, RANK_EXACT };

typedef struct {
    int kind; /* An axis or a title_kind. */
    int rank;
} title_meaning;

title_meaning tnt_title_meaning(slice title);

/* Whether a position's title, such as "Coords (X, Z, Y)", puts the height last. */
bool tnt_title_ends_with_height(slice title);

#endif
