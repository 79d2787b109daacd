#include "machine/redstone/redstone.h"

#include "machine/redstone/parts.h"

#include <stdlib.h>

static const part *const PARTS[] = {
#define PART(name) &TNT_##name,
#include "machine/redstone/parts.def"
#undef PART
    NULL};

void tnt_redstone_adopt(level *l, cell at, const char *written)
{
    struct redstone *r = l->redstone;
    const state *s = state_at(l, at);
    r->knows_outputs = false;
    if (s->part == &TNT_DUST)
        tnt_dust_adopt(l, at, written);
    for (direction d = DOWN; s->part == &TNT_SCULK_SENSOR && d < DIRECTIONS; d++) {
        const state *other = state_at(l, beside(at, d));
        if (other->part->notified && !other->block.is_empty)
            tnt_refuse(l, at, WORDS("vibrations"));
    }
    if (s->part == &TNT_COMPARATOR && is_on(s) && HAS_ROOM(l, r->comparators))
        r->comparators.items[r->comparators.count++] = at;
}

static bool create(level *l)
{
    l->redstone = calloc(1, sizeof *l->redstone);
    for (size_t i = 0; l->redstone && i < l->blocks->count; i++)
        tnt_redstone_adopt(l, cell_of(l->blocks->blocks[i].cell), l->blocks->blocks[i].state);
    return l->redstone != NULL;
}

static void release(level *l)
{
    struct redstone *r = l->redstone;
    if (!r)
        return;
    free(r->wirings.items);
    free(r->comparators.items);
    free(r->dimmings.items);
    free(r->empty_firings.items);
    free(r);
}

static void reset(level *l)
{
    struct redstone *r = l->redstone;
    r->dimmings.count = r->empty_firings.count = 0;
    if (!r->knows_outputs)
        tnt_comparators_recall(l);
    r->knows_outputs = true;
}

static void report(level *l, machine_run *run)
{
    run->empty_firing_count = l->redstone->empty_firings.count;
    run->empty_firings = l->redstone->empty_firings.items;
}

const mechanism TNT_REDSTONE = {
    .parts = PARTS, .create = create, .release = release, .reset = reset, .report = report};
