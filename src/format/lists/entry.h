/* What reading one row of a target list gives. */
#ifndef TNT_ENTRY_H
#define TNT_ENTRY_H

#include "base/text.h"
#include "format/lists/other_columns.h"

typedef enum { ENTRY_NONE, ENTRY_TARGET, ENTRY_BAD } entry_kind;

typedef struct {
    text_buffer name;
    tnt_target target;
    tnt_message error;     /* For ENTRY_BAD. */
    bool is_unfinished;    /* Too long. Its line, which may never end, is yet to be skipped. */
    other_columns *others; /* NULL in a list of targets. */
} list_entry;

static inline void entry_set_axis(list_entry *entry, int axis, span range)
{
    entry->target.min[axis] = range.lo;
    entry->target.max[axis] = range.hi;
}

static inline entry_kind entry_kind_of(tnt_status status)
{
    return status == TNT_OK ? ENTRY_TARGET : ENTRY_BAD;
}

/* Waypoints name blocks. Two of the mods store the Nether's x and z multiplied by 8. */
static inline void entry_aim_at_block(list_entry *entry, bool scaled_for_nether)
{
    for (int axis = AXIS_X; scaled_for_nether && axis < AXES; axis += 2) {
        entry->target.min[axis] /= 8;
        entry->target.max[axis] /= 8;
    }
    tnt_target_centre(&entry->target);
}

#endif
