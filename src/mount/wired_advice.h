/* Why a wired cannon cannot be re-aimed, and what would hit. */
#ifndef TNT_MOUNT_WIRED_ADVICE_H
#define TNT_MOUNT_WIRED_ADVICE_H

#include "mount/tune/tune.h"

/* `asked` has its nearest misses ranked. */
tnt_status tnt_standing_explain(const standing_cannon *c, const mount_search *asked,
                                tnt_message *reason, tnt_message *error);

/* Only `tune` does. */
static inline bool may_swap_blocks(const tnt_spec *wired)
{
    return wired->minimize == MINIMIZE_CHANGES && !(wired->held & VARY_MOUNT);
}

#endif
