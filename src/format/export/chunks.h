/* The chunks that a shot needs loaded, and for how long. */
#ifndef TNT_CHUNKS_H
#define TNT_CHUNKS_H

#include "format/export/kinds.h"

enum { MAX_CHUNKS = 2048 };

typedef struct {
    int ticks; /* From the summons. */
    size_t count;
    struct {
        int32_t x, z; /* Of its lowest block. */
    } at[MAX_CHUNKS];
} chunk_list;

tnt_status tnt_find_chunks(chunk_list *chunks, const export_source *source, tnt_message *error);

#endif
