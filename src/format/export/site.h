/* Which of a design's blocks are the cannon, and which the world around it. Each box holds the
 * least and the greatest cell on each axis, and is upside down if there is none. */
#ifndef TNT_SITE_H
#define TNT_SITE_H

#include "format/export/rehearsal.h"

#define MAX_SITE_SIDE 256

/* Around the projectile and the charges as they explode, and the blocks that seat them. */
box3 tnt_mount_cells(const rehearsal *shot);

/* Around the mount's blocks, or else the nearest block, and those built on to them. */
box3 tnt_cannon_cells(const rehearsal *shot);

tnt_status tnt_check_site_size(const box3 *cells, const char *path, tnt_message *error);

static inline bool cells_hold(const box3 *cells, vec3 cell)
{
    for (int axis = 0; axis < AXES; axis++)
        if (cell.axis[axis] < cells->lo.axis[axis] || cell.axis[axis] > cells->hi.axis[axis])
            return false;
    return true;
}

#endif
