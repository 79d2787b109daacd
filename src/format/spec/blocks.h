/* The `blocks` of a spec or a scene, to and from JSON. */
#ifndef TNT_BLOCKS_JSON_H
#define TNT_BLOCKS_JSON_H

#include "format/json/field.h"
#include "format/json/write.h"
#include "world/blocks.h"

/* `set` starts empty, and the caller releases it even on failure. */
tnt_status tnt_read_blocks(const json_field *root, block_set *set);
void tnt_write_blocks(json_writer *out, const block_set *set);

#endif
