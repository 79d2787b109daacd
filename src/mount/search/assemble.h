/* Finds blocks that hold two seats in their places, and leave a wanted exposure. */
#ifndef TNT_MOUNT_ASSEMBLE_H
#define TNT_MOUNT_ASSEMBLE_H

#include "mount/seats/seats.h"

/* The memory that assembling works in, which is too much for a small stack. `free` it; NULL if
 * memory ran out. */
typedef struct assembler assembler;
assembler *tnt_assembler_create(void);

typedef struct {
    assembler *assembler;
    const building_site *site;
    const game_rules *rules;
    double blast_height;
    size_t most_blocks; /* The caller may lower this at any time. */
    void (*take)(const layout *mount, void *context);
    void *context;
    int most_clear; /* Of the rays, no mount of the last seats leaves more; 0 if none fits. */
    uint64_t steps;
} assembly;

/* Calls `take` with each of the first few mounts that it finds. */
void tnt_assemble(assembly *job, const proposal *wanted);

#endif
