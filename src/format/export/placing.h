/* A design's blocks as its release spells them, in an order in which they can be set. */
#ifndef TNT_PLACING_H
#define TNT_PLACING_H

#include "base/text.h"
#include "spec/spec.h"

enum { MAX_SITE_SIDE = 256 };

typedef enum { SET_SUPPORT, SET_DRY, SET_WET } placing_turn;

typedef struct {
    vec3 cell;
    char *state; /* Only a name and properties, so it is safe in a command. */
    placing_turn turn;
} placed_block;

typedef struct {
    size_t count;
    placed_block *blocks; /* Without air. */
} placing;

/* Release `p` even if this fails. */
tnt_status tnt_placing_init(placing *p, const tnt_spec *spec, warning_list *warnings,
                            tnt_message *error);
void tnt_placing_release(placing *p);

/* `cells` holds the least and the greatest cell on each axis. */
tnt_status tnt_check_site_size(const box3 *cells, const char *path, tnt_message *error);

#endif
