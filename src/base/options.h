/* Option structs start with their own size, so that a caller's may be an older, shorter one. */
#ifndef TNT_OPTIONS_H
#define TNT_OPTIONS_H

#include "base/message.h"

/* `taken` holds the defaults, and `given` may be NULL. */
tnt_status tnt_take_options(void *taken, size_t size, const void *given, tnt_message *error);

#endif
