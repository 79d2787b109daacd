/* Option structs start with their own size, so that a caller's may be an older, shorter one. */
#ifndef TNT_OPTIONS_H
#define TNT_OPTIONS_H

#include "base/message.h"

/* A field that was later added in the padding would leave the size as it was, and be read from an
 * older caller's padding. */
#define ENDS_WITH(type, field)                                                                     \
    _Static_assert(offsetof(type, field) + sizeof(((type *)0)->field) == sizeof(type),             \
                   #type " must end with " #field ", and no padding")

ENDS_WITH(tnt_options, work_limit);
ENDS_WITH(tnt_optimize_options, work_limit);
ENDS_WITH(tnt_import_options, press);
ENDS_WITH(tnt_plot_options, translate_context);

/* `taken` holds the defaults, and `given` may be NULL. */
tnt_status tnt_take_options(void *taken, size_t size, const void *given, tnt_message *error);

#endif
