/* Advice to build a mount of blocks that were not allowed. */
#ifndef TNT_OTHER_BLOCKS_H
#define TNT_OTHER_BLOCKS_H

#include "spec/spec.h"

/* Adds the remedy to the reason if a brief search with every block hits. */
tnt_status tnt_offer_other_blocks(const tnt_spec *spec, const tnt_options *given, const box3 *box,
                                  tnt_message *reason, tnt_message *error);

#endif
