/* The method for a spec with a site: a mount in real blocks, or a whole wired cannon. */
#ifndef TNT_OPTIMIZE_MOUNTS_H
#define TNT_OPTIMIZE_MOUNTS_H

#include "optimize/method/method.h"

cannon_method tnt_choose_mount;

/* The cannon as it is to be built. */
const tnt_shot *tnt_built_shot(const built_mount *built);

/* Accepts NULL. */
void tnt_built_mount_free(built_mount *built);

#endif
