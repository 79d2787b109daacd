#include "world/block.h"

#include <stdatomic.h>
#include <stdlib.h>

struct shared_block {
    atomic_size_t owners;
    block original;
};

bool tnt_block_share(block *b, block *twin)
{
    if (!b->shared) {
        shared_block *shared = malloc(sizeof *shared);
        if (!shared)
            return false;
        atomic_init(&shared->owners, 1);
        shared->original = *b;
        b->shared = shared;
    }
    atomic_fetch_add(&b->shared->owners, 1);
    *twin = *b;
    return true;
}

void tnt_block_release(block *b)
{
    shared_block *shared = b->shared;
    if (shared && atomic_fetch_sub(&shared->owners, 1) > 1)
        return;
    const block *owner = shared ? &shared->original : b;
    free(owner->state);
    free(owner->other_item);
    free(owner->collision.boxes);
    free(owner->outline.boxes);
    free(shared);
}
