#include "rank/ranking.h"

#include <stdlib.h>

tnt_status tnt_ranking_init(ranking *r, size_t top, size_t stack_count, bool counts_are_fixed,
                            size_t detail_size, tnt_message *error)
{
    *r = (ranking){.stack_count = stack_count,
                   .counts_are_fixed = counts_are_fixed,
                   .entries = calloc(top, sizeof *r->entries)};
    if (!r->entries)
        return OUT_OF_MEMORY(error);
    r->capacity = r->top = top;
    for (ranked_design *entry = r->entries; entry < r->entries + top; entry++) {
        TRY(tnt_design_init(&entry->plan, stack_count, error));
        entry->detail = detail_size ? calloc(1, detail_size) : NULL;
        if (detail_size && !entry->detail)
            return OUT_OF_MEMORY(error);
    }
    return TNT_OK;
}

void tnt_ranking_release(ranking *r)
{
    for (size_t i = 0; i < r->capacity; i++) {
        tnt_design_release(&r->entries[i].plan);
        free(r->entries[i].detail);
    }
    free(r->entries);
}

static int order(double a, double b)
{
    return (a > b) - (a < b);
}

int tnt_rank_order(const rank_key *a, const rank_key *b)
{
    if (a->missed != b->missed)
        return a->missed ? 1 : -1;
    if (a->cost != b->cost)
        return order(a->cost, b->cost);
    if (a->charges != b->charges)
        return order(a->charges, b->charges);
    if (a->moved != b->moved)
        return order(a->moved, b->moved);
    if (a->blocks != b->blocks)
        return order(a->blocks, b->blocks);
    if (a->kinds != b->kinds)
        return order(a->kinds, b->kinds);
    if (a->miss != b->miss)
        return order(a->miss, b->miss);
    return a->total != b->total ? order(a->total, b->total) : order(a->ticks, b->ticks);
}

static int count_order(const ranking *r, const design *a, const design *b)
{
    for (size_t k = 0; k < r->stack_count; k++)
        if (a->counts[k] != b->counts[k])
            return order(b->counts[k], a->counts[k]);
    return 0;
}

bool tnt_ranks_ahead(const ranking *r, const rank_key *key, const design *plan,
                     const ranked_design *other)
{
    int by_key = tnt_rank_order(key, &other->key);
    return (by_key ? by_key : count_order(r, plan, &other->plan)) < 0;
}

/* The entry that a design would displace: the same solution, else a free one, else the last. */
static size_t slot_for(const ranking *r, const design *plan)
{
    for (size_t i = 0; i < r->count; i++)
        if (count_order(r, plan, &r->entries[i].plan) == 0 &&
            (!r->counts_are_fixed || plan->ticks == r->entries[i].plan.ticks))
            return i;
    return r->count < r->top ? r->count : r->top - 1;
}

const ranked_design *tnt_ranking_rival(const ranking *r, const design *plan)
{
    size_t slot = slot_for(r, plan);
    return slot < r->count ? &r->entries[slot] : NULL;
}

bool tnt_ranking_would_keep(const ranking *r, const rank_key *key, const design *plan)
{
    if (key->missed && ranking_has_hit(r))
        return false;
    const ranked_design *rival = tnt_ranking_rival(r, plan);
    return !rival || tnt_ranks_ahead(r, key, plan, rival);
}

ranked_design *tnt_ranking_keep(ranking *r, const rank_key *key, double miss, const design *plan)
{
    if (!key->missed && !ranking_has_hit(r))
        r->count = 0;
    size_t slot = slot_for(r, plan);
    r->count += slot == r->count;
    ranked_design entry = {*key, miss, r->entries[slot].plan, r->entries[slot].detail};
    tnt_design_copy(&entry.plan, plan, r->stack_count);
    for (; slot > 0 && tnt_ranks_ahead(r, key, plan, &r->entries[slot - 1]); slot--)
        r->entries[slot] = r->entries[slot - 1];
    r->entries[slot] = entry;
    r->revision++;
    return &r->entries[slot];
}
