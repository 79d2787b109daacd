/* Why no mount hits. */
#ifndef TNT_MOUNT_EXPLAIN_H
#define TNT_MOUNT_EXPLAIN_H

#include "mount/hunt.h"

/* Searches again with one limit lifted at a time. `asked` has its nearest misses ranked. */
tnt_status tnt_explain_hunt(const hunt *asked, bool ran_out, tnt_message *reason,
                            tnt_message *error);

#endif
