/* The cells that a shot needs empty, whatever the world has in them. None holds a listed block. */
#ifndef TNT_LANES_H
#define TNT_LANES_H

#include "base/text.h"
#include "format/export/rehearsal.h"

/* No lane is outside these cells. */
box3 tnt_lane_bounds(const rehearsal *shot);

/* Writes the commands that clear them. */
void tnt_clear_lanes(const rehearsal *shot, text_buffer *out);

#endif
